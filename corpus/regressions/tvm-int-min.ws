warpsmith 1
blocks 1
threads 1
buffer in0: i32[1]
buffer in1: i32[1]
buffer out0: i32[1]

kernel {
    out0[0u32] = max(add(in0[0u32], 0x80000000i32), in1[0u32])
}
