warpsmith 1
blocks 1
threads 1
option spirv_passes = "loop-fusion=64"

fn f0() {
    for k0 = 0u32 while lt 0u32 step 0u32 {
    }
}

kernel {
}
