warpsmith 1
blocks 1
threads 1
option tvm_vectors = "loops"
buffer in0: u32[1]
buffer out0: i32x2[1]

kernel {
    out0[0u32] = select(cast<bool>(in0[0u32]), i32x2(0x7f01, 0), i32x2(0))
}
