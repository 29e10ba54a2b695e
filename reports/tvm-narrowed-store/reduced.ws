warpsmith 1
blocks 1
threads 1
buffer out0: i64x2[1]

kernel {
    out0[0u32] = i64x2(1)
}
