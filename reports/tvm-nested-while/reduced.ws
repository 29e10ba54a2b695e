warpsmith 1
blocks 1
threads 1
option tvm_pipeline = "tirx"
option tvm_vectors = "loops"
buffer in0: i32[1]
buffer out0: u32x2[1]

kernel {
    let v0 = u32x2(0)
    for k0 = in0[0u32] while ne 0i32 step 0i32 {
        let v1 = u32x2(0)
        v0 = v1
    }
    out0[0u32] = v0
}
