warpsmith 1
blocks 1
threads 1
buffer out0: i8[1]

kernel {
    out0[0u32] = extract(i8x4(0), 0u32)
}
