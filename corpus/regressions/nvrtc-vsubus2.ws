warpsmith 1
blocks 1
threads 1
buffer out0: u16x2[1]
param p0 = u16x2(0)

kernel {
    let v0 = sub_sat@packed(u16x2(0xfffe), p0)
    out0[0u32]@packed = v0
}
