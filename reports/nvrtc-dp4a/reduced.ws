warpsmith 1
blocks 1
threads 1
buffer out0: i32[1]
param p0 = 1i32

kernel {
    out0[0u32] = dot4@expanded(p0, shr(p0, 1i32), 0i32)
}
