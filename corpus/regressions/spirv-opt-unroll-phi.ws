warpsmith 1
blocks 1
threads 1
option spirv_passes = "loop-unroll-partial=2"
buffer in0: i32[1]
buffer out0: i32[1]

kernel {
    let v0 = 0i32
    let v1 = 0i32
    for k0 = 0i32 while lt 0i32 step 0i32 {
        for@unroll k1 = 0i32 while le 2i32 step 1i32 {
            v1 = 0i32
        }
        v0 = in0[cast<u32>(cast<bool>(v1))]
    }
    out0[0u32] = v0
}
