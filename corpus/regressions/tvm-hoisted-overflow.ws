warpsmith 1
blocks 1
threads 1
buffer in0: i32[1] = [0x7ffffffe]
buffer in1: i32[1] = [-1]
buffer out0: i32[1]

kernel {
    let v0 = in0[0u32]
    let v1 = in1[0u32]
    v0 = when(le(0i32, v1), add_exact(v0, v0), 0i32)
    out0[0u32] = v0
}
