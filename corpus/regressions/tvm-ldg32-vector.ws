warpsmith 1
blocks 1
threads 1
option tvm_ldg32 = "on"
buffer in0: u32[1]
buffer in1: i32x2[1]
buffer out0: i32x2[1]

kernel {
    let v0 = i32x2(0)
    while false {
        out0[0u32] = v0
        v0 = when(cast<bool>(in0[0u32]), in1[0u32], i32x2(0))
    }
}
