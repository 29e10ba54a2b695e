warpsmith 1
blocks 1
threads 1
buffer in0: u32[1]
buffer out0: u32x2[1]

kernel {
    out0[0u32] = ramp<2>(when(cast<bool>(in0[0u32]), 0u32, 0u32), 0u32)
}
