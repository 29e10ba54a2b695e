warpsmith 1
blocks 1
threads 1
buffer out0: u32x2[1]
param p0 = 0u32

kernel {
    out0[0u32] = xor(u32x2(1), broadcast<2>(floor_mod(p0, 1u32)))
}
