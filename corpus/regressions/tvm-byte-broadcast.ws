warpsmith 1
blocks 1
threads 2
buffer out0: i8x4[2]

kernel {
    out0[gid] = cast<i8>(broadcast<4>(gid))
}
