warpsmith 1
blocks 1
threads 1
buffer in0: u32[1]
shared s0: i32[1]

kernel {
    if cast<bool>(when(cast<bool>(in0[0u32]), s0[0u32], 0i32)) {
        s0[0u32] = 0i32
    }
}
