warpsmith 1
blocks 1
threads 1
buffer out0: i32[1]

kernel {
    out0[0u32] = abs(cast<i32>(0xe92ec5fea6775275u64))
}
