warpsmith 1
blocks 1
threads 1
option spirv_passes = "loop-peeling"
buffer out0: u32[1]

kernel {
    for k0 = 0u32 while ne 0u32 step 0u32 {
        out0[0u32] = 0u32
    }
}
