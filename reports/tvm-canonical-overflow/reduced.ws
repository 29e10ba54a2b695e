warpsmith 1
blocks 1
threads 1
buffer out0: i32[1]

kernel {
    let v0 = 0i32
    while false {
        v0 = mul_exact(0x80000001i32, v0)
    }
    out0[0u32] = v0
}
