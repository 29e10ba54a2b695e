warpsmith 1
blocks 1
threads 1
buffer out0: i64[1]

kernel {
    out0[0u32] = floor_mod(0x400000000000i64, 0x400000000000i64)
}
