warpsmith 1
blocks 1
threads 1
buffer in0: u8[1] = [128]
buffer out0: u8[1]

kernel {
    out0[0u32] = min(add(253u8, in0[0u32]), 247u8)
}
