warpsmith 1
blocks 1
threads 2
buffer in0: u32[2] = [0, 4]
buffer in1: i32[1]
buffer out0: i32[6] = [7]
buffer out1: i32[2]

kernel {
    out0[in0[gid]] as i32x2 = i32x2(0)
    out1[gid] = when(cast<bool>(gid), out0[5u32], in1[0u32])
}
