warpsmith 1
blocks 1
threads 1
buffer out0: i16[1]

kernel {
    out0[0u32] = abs(-1i16)
}
