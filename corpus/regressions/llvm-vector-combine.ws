warpsmith 1
blocks 1
threads 1
buffer out0: u32x2[1]
param p0 = u32x2(1)

kernel {
    let v0 = dot2(u32x2(0, 1), p0, u32x2(0xffffffff))
    out0[0u32] = mul_exact@fused(v0, u32x2(0, 1))
}
