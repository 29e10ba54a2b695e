warpsmith 1
blocks 1
threads 1
buffer out0: i64x2[1]

kernel {
    out0[0u32] = floor_div(i64x2(0x8000000000000000), i64x2(11, 1))
}
