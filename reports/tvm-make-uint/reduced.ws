warpsmith 1
blocks 1
threads 1
buffer out0: u8x4[1]

kernel {
    out0[0u32] = u8x4(216, 0, 0, 0)
}
