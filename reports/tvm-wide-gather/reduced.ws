warpsmith 1
blocks 1
threads 1
buffer in0: u8[9]
buffer out0: u8x8[1]

kernel {
    out0[0u32] = in0[1u32] as u8x8
}
