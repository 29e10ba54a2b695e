warpsmith 1
blocks 1
threads 1
shared s0: u32x2[2]
buffer out0: u32[1]

kernel {
    let v0 = 1u32
    s0[v0].1 = 0u32
    out0[0u32] = s0[1u32].1
}
