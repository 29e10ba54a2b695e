warpsmith 1
blocks 1
threads 1
option tvm_vectors = "loops"
buffer out0: i32x2[1]

kernel {
    let v0 = boolx2(false)
    out0[0u32] = cast<i32>(v0)
}
