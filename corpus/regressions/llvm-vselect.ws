warpsmith 1
blocks 1
threads 1
buffer out0: i8x2[1]
param p0 = u32x2(0)

kernel {
    out0[0u32] = floor_div(cast<i8>(cast<bool>(p0)), i8x2(52, 1))
}
