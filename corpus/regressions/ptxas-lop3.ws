warpsmith 1
blocks 1
threads 1
buffer out0: u32[1]

kernel {
    let v0 = 1u32
    if eq(or@fused(0u32, and(0u32, 0u32)), 0u32) {
        v0 = 0u32
    }
    out0[0u32] = v0
}
