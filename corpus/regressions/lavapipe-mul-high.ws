warpsmith 1
blocks 1
threads 2
buffer in0: i16[2]
buffer out0: i16[2]

kernel {
    let v0 = cast<i32>(in0[gid])
    v0 = add(1i32, mul_high(v0, v0))
    out0[gid] = cast<i16>(v0)
}
