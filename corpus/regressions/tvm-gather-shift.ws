warpsmith 1
blocks 1
threads 1
buffer in0: i8[5] = [-1, -1, -1, -1, -1]
buffer out0: i8x4[1]

kernel {
    out0[0u32] = in0[1u32] as i8x4
}
