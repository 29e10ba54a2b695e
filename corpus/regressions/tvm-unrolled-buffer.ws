warpsmith 1
blocks 1
threads 1
option tvm_tuning = "unroll"
buffer out0: i32x2[1]

kernel {
    for k0 = 0u32 while lt 2u32 step 1u32 {
        out0[0u32] = when(false, i32x2(0), i32x2(0x4adc, 0))
    }
}
