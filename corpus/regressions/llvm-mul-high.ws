warpsmith 1
blocks 1
threads 1
buffer out0: u32x2[1]
param p0 = u32x2(0)

kernel {
    out0[0u32] = mul_high(p0, u32x2(0x100000, 1))
}
