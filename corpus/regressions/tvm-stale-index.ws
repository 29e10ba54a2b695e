warpsmith 1
blocks 1
threads 1
buffer in0: u32[1]
buffer out0: u32[1]
buffer out1: u32[1]

kernel {
    let v0 = out0[0u32]
    out0[0u32] = 0xfffffff0u32
    out1[0u32] = in0[and(v0, 28u32)]
}
