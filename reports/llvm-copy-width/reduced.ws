warpsmith 1
blocks 1
threads 1
buffer out0: u32x4[1]
param p0 = u64x3(0)

kernel {
    out0[0u32] as u32x3 = cast<u32>(lt(u64x3(1), ctz(p0)))
}
