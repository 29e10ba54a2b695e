warpsmith 1
blocks 1
threads 1
buffer out0: u8[1]

kernel {
    out0[0u32] = bitcast<u8>(0i8)
}
