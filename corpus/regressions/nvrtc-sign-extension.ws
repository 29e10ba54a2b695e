warpsmith 1
blocks 1
threads 1
buffer in0: i8x16[1] = [1]
buffer out0: i32[1]

kernel {
    let v0 = add(u8x2(1), cast<u8>(shuffle<0, 1>(in0[0u32], i8x16(0))))
    out0[0u32] = mul(cast<i32>(cast<i8>(extract(v0, 1u32))), cast<i32>(cast<i8>(extract(v0, 0u32))))
}
