warpsmith 1
blocks 1
threads 1
buffer in0: i8[4] align 16
buffer out0: i8x4[1]

kernel {
    out0[0u32] = in0[and(cast<u32>(cast<bool>(cast<u64>(in0[1u32]))), 2u32)] as i8x4 align 4
}
