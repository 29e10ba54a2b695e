warpsmith 1
blocks 1
threads 1
buffer in0: i32[1]
buffer out0: i64[1]

kernel {
    let v0 = cast<i64>(in0[0u32])
    out0[0u32] = and(not(v0), 0i64)
}
