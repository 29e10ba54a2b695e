warpsmith 1
blocks 1
threads 1
buffer out0: i32[1]
param p0 = 0u32

kernel {
    out0[0u32] = sub_exact(cast<i32>(cast<bool>(p0)), 1i32)
}
