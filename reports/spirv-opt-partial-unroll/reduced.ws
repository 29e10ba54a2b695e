warpsmith 1
blocks 1
threads 1
option spirv_passes = "inline-entry-points-exhaustive,loop-unroll-partial=2"

fn f0() -> u32 {
    for@unroll k0 = 0u32 while lt 4u32 step 1u32 {
    }
    return 0u32
}

kernel {
    let v0 = f0()
    let v1 = f0()
}
