warpsmith 1
blocks 2
threads 8
buffer in0: i16x2[32] align 16 = [0x9303, -1, 0x31c2, 0x9076, 2, -4, 992]
buffer in1: i16x2[32] align 16 = [0x9fa5, 0x1013, 0x1d98, 0, -128, -1, 2]
buffer io2: i64[64] align 16 = [
    0x292991a1fcc282f, 0x8c37aac5359e42, 0x7fffffffffffffff, 128, 0x5f60ae1834876e9a, 1, 1, 0x7cec5c91a35c626b, 0x501eb0c61d3cb8c5, 0, 65, 5, 0x7fff, 9, 0x83eb6b45709cc44f, -1,
    0xaf6a378e43a0cf35, 0x7ffffffffffffffe, 0x7ffffffffffffffe, 0x8000000000000001, 0x7fffffffffffffff, 12, 0, 0x7b5d2b2bae12d5fc, 0xbcac8c3f1a2131b6, 128, 0, 0x7c72180435239d3, 127, 0xbf70a54d332b267b, 0xfffff,
]
buffer io3: u64[4] align 16 = [0x42f50a9f3fb7b3a1, 0x100000000, 8, 128]
constant c4: i16x2[8] align 16 = [3, 0, 0x7fff, 4, 0xd204, 1, 3, 0xea6f, 0, 0x800, -128, 7, -1, 511, 0xb7f9, 0xa5de]
shared s5: u64[32] align 16
buffer out49: i16x2[48] align 16
buffer out53: u64[64] align 16
buffer out54: i32[32] align 16
buffer out55: u64x2[32]
buffer out56: i32x4[32]
buffer out57: i16[48] align 16

fn f6(a7: u64x2, a8: ptr<global, i16x2>, a9: ptr<global, i64>) -> u64x2 {
    let@memory v10 = add@expanded(cast<i32>(extract(a7, 0u32)), cast<i32>(extract(a7, 1u32)))
    let v11 = and@expanded@fused(a7, a7)
    v11 = and(v11, cast<u64>(c4[1u32]@packed))
    v10 = permute(cast<i32>(extract(c4[and(thread, 7u32)], 0u32)), v10, 0x5ba7i32)
    if@expanded gt@expanded(extract(c4[3u32], 0u32), 0i16) {
        a9[and(cast<i32>(extract(c4[and(thread, 7u32)], 0u32)), 2i32)] = cast<i64>(c4[6u32].1@volatile)
        a9[0i16]@volatile = cast<i64>(extract(v11, 1u32))
        barrier
        v11 = insert(a7, 0u32, cast<u64>(v10))
    } else {
        let@memory v12 = add@expanded@fused(mul_high@expanded(cast<i16>(extract(v11, 1u32)), cast<i16>(v10)), extract(c4[and(thread, 7u32)], 0u32))
        v10 = add(v10, cast<i32>(v12))
    }
    return add(a7, cast<u64>(broadcast<2>(v10)))
}

fn@noinline f13(a14: u64x2, a15: i16x4, a16: ptr<global, i64>) -> i16 {
    let@memory v17 = floor_div@expanded@fused(cast<i32>(a15), i32x4(48))
    v17 = shl(v17, and(broadcast<4>(cast<i32>(extract(a14, 0u32))), i32x4(31)))
    barrier
    v17 = xor(v17, add@fused(cast<i32>(shuffle<0, 1, 2, 3>(c4[and(thread, 7u32)], i16x2(0x7fff, 1))), cast<i32>(shuffle<0, 1, 2, 3>(a14, u64x2(0xfffffffffffffffe, 1)))))
    v17 = not(v17)
    return add(xor(cast<i16>(extract(v17, 3u32)), cast<i16>(extract(v17, 3u32))), cast<i16>(extract(v17, 1u32)))
}

fn f18(a19: i16x2) -> i32x4 {
    let v20 = cast<i32>(extract(c4[and(or@fused(and(0xfffffffeu32, 0xfe0000ffu32), and(shl(1u32, 8u32), 0x1ffff00u32)), 2u32)]@packed, 1u32))
    v20 = and@expanded(v20, v20)
    barrier
    return add(add(not(cast<i32>(shuffle<0, 1, 2, 3>(a19, i16x2(0x7f00)))), cast<i32>(shuffle<0, 1, 2, 3>(a19, i16x2(0)))), broadcast<4>(v20))
}

kernel {
    let v21 = in1[add(gid, 2u32)]
    let v22 = extract(in1[add(gid, 4u32)], 0u32)
    let v23 = cast<i32>(broadcast<4>(gid))
    let v24 = cast<i32>(extract(c4[and(thread, 7u32)], 1u32))
    let@memory v25 = cast<u64>(in0[add(gid, 5u32)])
    let@memory v26 = cast<u64>(gid)
    for@memory@nounroll i27 = 0u32 while lt 4u32 step 1u32 {
        s5[add(mul(thread, 4u32), i27)] = xor(xor@expanded@fused(v26, v26), cast<u64>(i27))
    }
    v24 = add@fused(v24, mul_high@expanded@fused(v24, v24))
    let@memory q28 = select(ge(2i16, v22), offset(in0, and(extract(u32x2(0x7eb8e096, 0x80000000), 0u32), 24u32)), offset(in1, and(add@expanded(cast<u32>(extract(v25, 0u32)), cast<u32>(v24)), 24u32)))
    v21 = floor_mod(and(v21, i16x2(0x7fff)), max(not@packed@expanded(i16x2(0x8001, 65)), i16x2(1)))
    atomic add(io3, 3u32, s5[mul(thread, 4u32)]@volatile)
    q28 = when(ge@expanded(0i16, v22), offset(in0, and(0x4000u32, 24u32)), q28)
    let@memory v29 = add@fused(mul_high@expanded@fused(v25, v25), v25)
    q28 = when(eq(v22, 0i16), offset(in1, 24u32), offset(in0, and(mul_high@fused(cast<u32>(extract(v29, 1u32)), cast<u32>(extract(v23, 0u32))), 24u32)))
    let q30 = offset(offset(in1, and(cast<u32>(extract(c4[0u32], 0u32)), 24u32)), and(floor_div@fused(v24, max(v24, 1i32)), 8i32))
    io2[add(mul(gid, 4u32), 1u32)]@volatile = cast<i64>(extract(q30[and(v22, 1i16)], 1u32))
    io2[add(mul(gid, 4u32), 2u32)] = cast<i64>(extract(v23, 1u32))
    barrier
    atomic min(s5, mul(rem(xor(thread, extract(u32x2(0x7eb8e096, 0x80000000), 0u32)), 8u32), 4u32), 0x85198ff59261682bu64)
    barrier
    barrier
    let@memory v31 = add@fused(v24, cast<i32>(v26))
    s5[add(mul(thread, 4u32), and(mul_high@fused(cast<u32>(extract(v29, 1u32)), cast<u32>(extract(v23, 0u32))), 1u32))] = floor_mod(v26, 104u64)
    s5[add(mul(thread, 4u32), 3u32)] = v26
    let@memory v32 = atomic or(s5, add(mul(thread, 4u32), 2u32), cast<u64>(q30[5i16].1@volatile))
    v21 = add@packed@expanded@fused(mul_high(not@packed@expanded(i16x2(0x8001, 65)), v21), in0[add(gid, 2u32)])
    v24 = add@expanded@fused(mul_high@fused(v31, v31), v24)
    barrier
    v25 = add@fused(mul_high@expanded(broadcast<2>(v32), v25), v25)
    s5[add(mul(rem(add(thread, 4u32), 8u32), 4u32), and(0xff01007fu32, 2u32))] = 0x17f7fff00800101u64
    v25 = xor(not@expanded@fused(v29), v25)
    let@memory v33 = floor_div@expanded(v29, v25)
    s5[add(mul(rem(add(thread, 4u32), 8u32), 4u32), and(cast<u32>(v32), 2u32))] = not@expanded(v32)
    let v34 = f13(cast<u64>(broadcast<2>(io2[add(mul(add(mul(block, 8u32), rem(and(thread, cast<u32>(extract(v33, 1u32))), 8u32)), 4u32), 1u32)]@volatile)), floor_div@packed@expanded@fused(cast<i16>(broadcast<4>(v24)), i16x4(1, 34, 111, 93)), offset(io2, mul(add(mul(block, 8u32), rem(and(thread, add@expanded(cast<u32>(extract(v25, 0u32)), cast<u32>(v24))), 8u32)), 4u32)))
    let v35 = floor_mod@expanded@fused(v26, max(v26, 1u64))
    s5[add(mul(rem(add(thread, 4u32), 8u32), 4u32), and(cast<u32>(extract(c4[7u32], 1u32)), 1u32))]@volatile = xor@fused(v35, v32)
    q30 = offset(q30, and(shl@expanded@fused(extract(c4[4u32], 0u32), cast<i16>(blocks)), 4i16))
    let@memory q36 = when(cast<bool>(extract(v21, 1u32)), q30, q30)
    let v37 = f18(v21)
    s5[add(mul(rem(add(thread, 4u32), 8u32), 4u32), and(and@expanded(cast<u32>(extract(c4[3u32], 0u32)), cast<u32>(extract(in1[4u32], 0u32))), 2u32))] = cast<u64>(extract(v37, 3u32))
    let@memory v38 = floor_div@expanded@fused(cast<i32>(broadcast<4>(v26)), i32x4(17, 6, 32, 120))
    let v39 = atomic and(s5, add(mul(rem(add(thread, 4u32), 8u32), 4u32), and(xor@expanded@fused(cast<u32>(extract(in0[0u32], 0u32)), threads), 1u32)), 0x8000u64)
    let@memory q40 = offset(io2, mul(add(mul(block, 8u32), rem(xor(thread, cast<u32>(v35)), 8u32)), 4u32))
    q30 = select(gt@expanded(0i16, v34), q30, offset(in1, and(thread, 24u32)))
    let q41 = select(le(v22, 2i16), offset(s5, mul(rem(add(thread, 4u32), 8u32), 4u32)), offset(s5, mul(rem(add(thread, 4u32), 8u32), 4u32)))
    v32 = and(v39, cast<u64>(extract(v38, 2u32)))
    v33 = cast<u64>(broadcast<2>(q36[1u64].1@volatile))
    s5[mul(rem(add(thread, 4u32), 8u32), 4u32)] = cast<u64>(io2[add(mul(add(mul(block, 8u32), rem(and(thread, cast<u32>(extract(v33, 1u32))), 8u32)), 4u32), and(block, 3u32))])
    let@packed v42 = floor_mod@packed@expanded@fused(and(v21, i16x2(0x7fff)), max(v21, i16x2(1)))
    barrier
    let v43 = floor_mod@expanded(cast<i16>(broadcast<2>(thread)), i16x2(8))
    q30 = offset(in0, 24u32)
    let q44 = offset(in1, and(cast<u32>(extract(v43, 0u32)), 24u32))
    let@packed@memory v45 = cast<i16>(broadcast<2>(s5[mul(thread, 4u32)]@volatile))
    v26 = add(v32, v39)
    q44 = when(ge@expanded(2i16, 0x8001i16), q30, q30)
    barrier
    let v46 = add@fused(shl@expanded@fused(extract(v45, 0u32), 1i16), v34)
    s5[mul(rem(add(thread, 3u32), 8u32), 4u32)] = v26
    v37 = cast<i32>(broadcast<4>(s5[add(mul(rem(add(thread, 3u32), 8u32), 4u32), 1u32)]))
    barrier
    if@expanded ne(0xe02f82bbi32, 1i32) {
        v34 = and(v46, v34)
    }
    v21 = and@packed(v21, v42)
    let@memory v47 = extract(q44[and(v34, 1i16)], 0u32)
    v22 = in0[add(24u32, and(permute@fused(cast<u32>(v47), cast<u32>(extract(v37, 0u32)), 0x1704u32), 7u32))].1@volatile
    v38 = mul_high(v38, broadcast<4>(v31))
    if ge@expanded(not@expanded@fused(cast<i32>(extract(v29, 0u32))), 4i32) {
        v33 = shr@expanded@fused(shl@expanded@fused(v33, u64x2(59, 2)), u64x2(0, 56))
    } else {
        v37 = shuffle<3, 0, 2, 2>(shuffle<0, 1>(v38, i32x4(0x200001)), cast<i32>(v33))
        if not(ge@expanded(v22, 1i16)) {
            let@packed@memory v48 = q30[5i32]
            out49[gid]@packed@volatile = v48
        } else {
            v46 = add@expanded(v34, v47)
            v21 = mul_high(broadcast<2>(q44[3i16].1@volatile), v21)
            v31 = floor_mod@fused(v24, v24)
            v42 = broadcast<2>(in1[add(and(fshl@fused(255u32, cast<u32>(extract(v45, 0u32)), 3u32), 24u32), and(cast<u32>(v46), 1u32))].0)
        }
        v38 = floor_div@expanded(v37, i32x4(44, 127, 19, 44))
    }
    let@memory q50 = offset(in1, and(cast<u32>(v22), 24u32))
    v46 = q44[0i16].0
    v46 = xor(v46, extract(q30[and(cast<u64>(v24), 7u64)], 1u32))
    barrier
    let v51 = f13(cast<u64>(q30[1i16]@packed), broadcast<4>(v46), select(eq@expanded(v26, v35), offset(io2, mul(add(mul(block, 8u32), rem(add(thread, cast<u32>(extract(v43, 1u32))), 8u32)), 4u32)), offset(io2, mul(add(mul(block, 8u32), rem(add(thread, cast<u32>(v32)), 8u32)), 4u32))))
    q50 = when(gt@expanded(0xf797i16, extract(in0[add(gid, 4u32)], 1u32)), q50, offset(in1, and(add@fused(cast<u32>(v51), cast<u32>(extract(v42, 1u32))), 24u32)))
    v21 = xor@packed@expanded@fused(and@packed(v21, v42), v21)
    barrier
    barrier
    q50 = offset(in0, and(or@expanded@fused(shl(cast<u32>(extract(v38, 3u32)), and(cast<u32>(extract(v45, 1u32)), 31u32)), cast<u32>(extract(v42, 1u32))), 24u32))
    let@memory q52 = select(ge@expanded(add@fused(v24, cast<i32>(v26)), v31), q50, when(eq(2i16, v34), q30, q30))
    barrier
    out53[gid] = s5[mul(rem(add(thread, cast<u32>(v46)), 8u32), 4u32)]@volatile
    out49[add(gid, 16u32)]@packed = v21
    out54[gid] = v24
    out55[gid]@volatile = v25
    out55[add(gid, 16u32)] = v29
    out49[add(gid, 32u32)]@volatile = broadcast<2>(q30[6i16].0)
    out54[add(gid, 16u32)] = v31
    out53[add(gid, 16u32)]@volatile = v32
    out53[add(gid, 32u32)] = v35
    out56[gid] = v37
    out56[add(gid, 16u32)]@volatile = v38
    out53[add(gid, 48u32)] = v39
    out57[gid]@volatile = v46
    out57[add(gid, 16u32)]@volatile = v47
    out57[add(gid, 32u32)] = v51
}
