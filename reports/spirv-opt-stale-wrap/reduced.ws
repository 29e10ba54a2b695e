warpsmith 1
blocks 1
threads 1
buffer out0: u32[1]
param p0 = 2u32

kernel {
    out0[0u32] = add_exact(sub_exact(p0, 2u32), 1u32)
}
