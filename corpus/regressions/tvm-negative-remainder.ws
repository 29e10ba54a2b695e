warpsmith 1
blocks 1
threads 1
buffer in0: i32[1] = [1]
buffer out0: i32[1]

kernel {
    out0[0u32] = floor_div(-1i32, in0[0u32])
}
