warpsmith 1
blocks 1
threads 2
buffer in0: i32[1]
buffer out0: i32[2]

kernel {
    let v0 = cast<i32>(eq(in0[0u32], floor_mod(1i32, floor_div(sub(cast<i32>(gid), 2i32), 106i32))))
    out0[gid] = v0
}
