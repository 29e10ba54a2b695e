warpsmith 1
blocks 1
threads 1
buffer out0: u64[1]

kernel {
    out0[0u32] = max@expanded(0u64, 0x80808001ff8000ffu64)
}
