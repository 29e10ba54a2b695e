warpsmith 1
blocks 1
threads 1
option spirv_passes = "ssa-rewrite,loop-fusion=64"
buffer out0: u32[1]

kernel {
    let@memory v0 = 1u32
    while cast<bool>(v0) {
        v0 = 0u32
        out0[0u32] = 0u32
    }
}
