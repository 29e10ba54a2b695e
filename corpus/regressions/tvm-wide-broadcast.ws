warpsmith 1
blocks 1
threads 1
buffer out0: i8x8[1]

kernel {
    out0[0u32] = i8x8(0)
}
