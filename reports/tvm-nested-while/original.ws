warpsmith 1
blocks 1
threads 33
option tvm_pipeline = "tirx"
option tvm_vectors = "loops"
option tvm_without = "VectorizeLoop"
buffer in0: i32x4[64] = [0x10000, 0xdc30e6d5, 0x6dd90d83, 1, 0, 0x80000001, 0x80000001]
buffer out10: u32x2[66] align 16
buffer out12: u32[33] align 16
buffer out13: i32x4[33]
buffer out14: i32[33] align 16

kernel {
    let v1 = cast<u32>(xor(shuffle<0, 1>(in0[add(gid, 1u32)], i32x4(0xb98454aa)), broadcast<2>(cast<i32>(sub(blocks, 1u32)))))
    let v2 = cast<u32>(xor(extract(in0[add(gid, 1u32)], 3u32), cast<i32>(sub(blocks, 1u32))))
    let v3 = cast<i32>(broadcast<4>(blocks))
    let v4 = cast<i32>(thread)
    let v5 = not@expanded(v2)
    v2 = sub@expanded(v5, mul@expanded(and(v5, 0x7fffu32), and(v5, 0x7fffu32)))
    for@unroll i6 = and(sub@expanded(-1i32, extract(in0[0u32], 2u32)), 2i32) while ne 0i32 step -1i32 {
        for i7 = 3u32 while le and(select(gt(cast<u32>(xor(extract(in0[1u32], 2u32), cast<i32>(sub(blocks, 1u32)))), blocks), 0u32, blocks), 5u32) step add(and(mul(cast<u32>(xor(extract(in0[0u32], 0u32), cast<i32>(sub(blocks, 1u32)))), cast<u32>(xor(extract(in0[0u32], 1u32), cast<i32>(sub(blocks, 1u32))))), 1u32), 1u32) {
            v3 = select(eq(broadcast<4>(i7), cast<u32>(xor(broadcast<4>(i6), broadcast<4>(cast<i32>(sub(blocks, 1u32)))))), v3, i32x4(0x78a26ed5, 0x8000, 0x80000000, 128))
            let v8 = add_exact@expanded(v1, u32x2(1, 3))
            let v9 = bitcast<i32>(v2)
            v4 = sub_exact(v4, sub@expanded(cast<i32>(threads), 0i32))
            out10[gid] = v8
            v4 = add(v4, v9)
        }
        let v11 = select(le(v1, v1), v1, v1)
        v1 = add(v1, v11)
    }
    out10[add(gid, 33u32)] = v1
    out12[gid] = v2
    out13[gid] = v3
    out14[gid] = v4
}
