warpsmith 1
blocks 1
threads 1
buffer out0: i16x2[1]
buffer out1: i16[1]

kernel {
    let v0 = i16x2(0)
    let v1 = 0i16
    for k0 = 7i16 while gt 0i16 step -1i16 {
        for k1 = 7i16 while gt add(1i16, and(k0, 1i16)) step -1i16 {
            for@rotated k2 = k1 while lt 19i16 step 2i16 {
                v1 = xor(rem(2i16, k2), v1)
                v0 = xor(i16x2(1), v0)
            }
        }
    }
    out0[0u32] = v0
    out1[0u32] = v1
}
