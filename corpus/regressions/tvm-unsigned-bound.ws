warpsmith 1
blocks 1
threads 1
buffer out0: u32[1]

kernel {
    let v0 = 0u32
    out0[0u32] = when(ge(v0, 1u32), 0u32, 0u32)
}
