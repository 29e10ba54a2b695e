warpsmith 1
blocks 1
threads 1
buffer out0: u32x2[1]

kernel {
    out0[0u32] = not(u32x2(0))
}
