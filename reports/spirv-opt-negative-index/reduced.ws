warpsmith 1
blocks 1
threads 1
constant c0: i32[1]
buffer out0: i32[1]
param p0 = 1u32

kernel {
    out0[0u32] = when(cast<bool>(p0), 0i32, c0[not(0i32)])
}
