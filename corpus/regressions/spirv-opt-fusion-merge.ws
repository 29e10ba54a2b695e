warpsmith 1
blocks 1
threads 1
option spirv_passes = "ssa-rewrite,merge-blocks,loop-fusion=64"
buffer out0: i32[1]
buffer out1: i32[1]

kernel {
    shared s0: i32[1]
    for@memory k0 = 0u32 while lt 32u32 step 1u32 {
        s0[0u32] = 0i32
    }
    for@memory k1 = 0u32 while lt 32u32 step 1u32 {
        out0[0u32] = 0i32
    }
    out1[0u32] = cast<i32>(s0[0i32] as u32 align 1)
}
