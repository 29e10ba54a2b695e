warpsmith 1
blocks 1
threads 1
buffer out0: u32[3]

kernel {
    out0[1u32] as u32x2 stride 1 = u32x2(0)
}
