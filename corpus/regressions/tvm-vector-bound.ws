warpsmith 1
blocks 1
threads 1
buffer out0: i32x2[1]

kernel {
    out0[0u32] = abs(cast<i32>(ge(i32x2(0, -1), i32x2(0))))
}
