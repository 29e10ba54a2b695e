warpsmith 1
blocks 1
threads 32
option spirv_passes = "ssa-rewrite,loop-fusion=64,ccp,simplify-instructions,scalar-replacement=100,ccp,ccp,eliminate-dead-branches,strength-reduction"
buffer in0: u32x2[64] = [0xffffffff, 0xcd1e38f7, 10, 0x20000000, 0x1000, 0xfffffffe, 0xffffffff]
buffer io1: u32x2[128] = [
    6, 0xfffffffe, 0xffffff00, 0, 0x6d9629d4, 9, 0x528df2f3, 0xe3263962, 0xffff0000, 128, 0x4fcd4564, 0xffffffff, 0xffffffff, 0xfffffffe, 0x80007f7f, 0x2d3bb1eb,
    0x6f9860c6, 0x5c18064f, 1, 0, 0xffffff80, 6, 3, 10, 0x400, 0x74ad3818, 0x29c1a2a9, 0xd67935d8, 0x508c403, 0xb8104615, 0, 0x8001ff7f,
    0x6934c584, 0x1807f00, 0, 1, 11, 0x85d2ebeb, 0x56d9ab1f, 0x70c2184b, 0xfd0dcfa6, 0x41837084, 6, 0x741844ed, 8, 0x87d1da7, 0xfffffffe, 5,
    0xec7d1d42, 0x7604e95a, 0xfffffffe, 0xc7d5be17, 10, 1, 0xfffffffe, 0xaf47e4c9, 0xaff8968b, 256, 0x10000, 5, 0xf8f2382d,
]
buffer io2: u32[8] align 16 = [0, 0xc03dc335, 0xffffffff, 1, 0xfffffffd, 0xffffffff, 9, 0xfffffffe]
buffer out15: u32x2[288] align 16
buffer out23: u32[128] align 16
param p3 = u32x2(0, 7)
param p4 = u32x2(0)

kernel {
    shared s5: i32[256] align 16
    local l6: u32x2[4]
    let@memory v7 = in0[add(gid, 1u32)]
    let v8 = gid
    for@memory@nounroll i9 = 0u32 while lt 8u32 step 1u32 {
        s5[add(mul(thread, 8u32), i9)] = xor(in0[add(60u32, and(add_exact(i9, mul_exact(i9, 8u32)), 2u32))] as i32, cast<i32>(i9))
    }
    for@memory@rotated i10 = 0u32 while lt 4u32 step 1u32 {
        l6[add(0u32, i10)] = xor(or(and(p4, u32x2(0, 0xffffffff)), u32x2(0xffffffff, 0x9c9b9c8e)), broadcast<2>(i10))
    }
    io1[add(mul(gid, 4u32), 2u32)] = u32x2(10, 0x28d600ac)
    l6[and(0xffffffffu32, 3u32)] align 1 = add_exact(and(in0[gid], u32x2(0x3fffffff)), and(in0[60u32], u32x2(0x3fffffff)))
    let@memory v11 = and(extract(in0[add(gid, 3u32)], 0u32), 3u32)
    while@memory@nounroll and(ne(v11, 0u32), lt(0x4f6175d2i32, add(mul(cast<i32>(cast<i16>(v8)), cast<i32>(cast<i16>(v8))), cast<i32>(extract(p3, 0u32))))) {
        v11 = sub(v11, 1u32)
        let v12 = extract(u32x2(0x7fff80ff, 1), cast<u32>(cast<i16>(v11)))
        while@memory and(ne(v12, 0u32), ne(cast<u32>(cast<i16>(add(add(cast<u32>(cast<u16>(extract(p3, 1u32))), cast<u32>(cast<u16>(extract(p4, 0u32)))), extract(p4, 1u32)))), extract(in0[0u32], 1u32))) {
            v12 = shr(v12, 7u32)
            v8 = xor(v8, mul_high(cast<u32>(cast<u16>(sub_sat(v12, v12))), 0u32))
        }
        l6[0u32] as i16x4@packed = i16x4(0xd2f4, 3, 0x2b62, -1)
        let v13 = sub(not(io1[mul(gid, 4u32)]), bitcast<u32x2>(cast<u64>(extract(io1[add(mul(gid, 4u32), and(add(cast<u32>(cast<i16>(extract(in0[2u32], 0u32))), cast<u32>(cast<i16>(extract(p3, 1u32)))), 3u32))], 1u32))))
        let@memory v14 = add(mul_high(add(mul_high(insert(v13, extract(p4, 1u32), extract(in0[add(gid, 1u32)], 0u32)), not(u32x2(0xffffffff))), not(u32x2(0xffffffff))), add(cast<u32>(mul_high@packed(cast<u16>(v7), cast<u16>(v13))), cast<u32>(mul_high@packed(cast<u16>(p3), cast<u16>(p4))))), u32x2(1))
        out15[gid] = v14
    }
    let v16 = cast<u32>(cast<i8>(u32x2(0, 0xc0000000)))
    v8 = add_exact(and(v8, 0x3fffffffu32), and(not(v11), 0x3fffffffu32))
    let@memory q17 = offset(s5, mul(thread, 8u32))
    io1[mul(gid, 4u32)] = v16
    s5[add(mul(thread, 8u32), and(v8, 5u32))] as u32x2 = p4
    v16 = mul_high(bitcast<u32x2>(mul_high@packed(cast<i16>(shuffle<0, 1, 2, 3>(p3, u32x2(9, 0x1e1135c7))), i16x4(0x8001, 0x9d86, -1, 0x1fe1))), v7)
    let@memory v18 = not(cast<u32>(q17[6u32]))
    v16 = mul_high(cast<u32>(broadcast<2>(q17[0u32])), v16)
    l6[0u32] = p4
    s5[add(mul(thread, 8u32), and(v18, 4u32))] as u32x2 align 8 = q17[and(add_exact(mul_exact(0u32, 8u32), 2u32), 1u32)] as u32x2 align 1
    io1[mul(gid, 4u32)] = cast<u32>(cast<u64>(add_exact(mul_exact(p4, mul_high(v16, v7)), in0[add(gid, 3u32)])))
    let@memory v19 = bitcast<u32>(cast<u8>(shuffle<0, 1, 2, 3>(in0[2u32], u32x2(7, 0x8b535e51))))
    while@rotated@unroll4 and(ne(v19, 0u32), le(mul_high(v19, 0xffffffffu32), v19)) {
        v19 = shr(v19, 16u32)
        let v20 = and(sub_exact(0xffffffffu32, 2u32), 7u32)
        while@memory and(ne(v20, 0u32), le(cast<u32>(cast<u8>(sub(2u32, v8))), 8u32)) {
            v20 = sub(v20, 1u32)
            io1[add(mul(gid, 4u32), 3u32)] as i16x4 align 4 = div(i16x4(0x2dd3, 6, -64, -256), or(bitcast<i16x4>(add_sat(cast<u16>(shuffle<0, 1, 2, 3>(v16, u32x2(0xab654df2))), cast<u16>(shuffle<0, 1, 2, 3>(v7, u32x2(4, 5))))), i16x4(1)))
        }
        let@memory v21 = add_exact(mul_exact(0u32, 8u32), 2u32)
        while@memory ne(v21, 0u32) {
            v21 = shr(v21, 31u32)
            v7 = div(v7, not(p3))
            let v22 = q17[and(cast<u32>(cast<u16>(v18)), 6u32)] as u32 align 1
            out23[gid] = v22
        }
        v18 = cast<u32>(cast<u64>(bitcast<u32>(cast<i8>(shuffle<0, 1, 2, 3>(v7, u32x2(0xd17c4a2d, 0x80ff0100))))))
    }
    v16 = cast<u32>(cast<u64>(insert(io1[add(mul(gid, 4u32), and(cast<u32>(cast<i16>(cast<u8>(v19))), 1u32))], 0u32, v18)))
    let v24 = permute(add(p3, mul_high(add_sat(mul_high(v16, v7), p4), sub_sat(v16, u32x2(0, 0xffffffff)))), q17[and(cast<u32>(cast<i16>(v8)), 6u32)] as u32x2, and(add(mul_high(in0[gid], mul_high(v16, v7)), v7), q17[0u32] as u32x2 align 8))
    let@memory v25 = 1u32
    while@memory ne(v25, 0u32) {
        v25 = sub(v25, 1u32)
        s5[add(mul(thread, 8u32), 7u32)] = q17[5u32]
        v7 = add(mul(cast<u32>(cast<u16>(v24)), cast<u32>(cast<u16>(add_sat(mul_high(v16, v7), p4)))), v7)
        io1[add(mul(gid, 4u32), 2u32)] = cast<u32>(cast<i8>(cast<u32>(cast<u64>(add(mul_high(p3, v7), u32x2(0x17fff7f, 0xfffffffe))))))
        s5[add(mul(thread, 8u32), 3u32)] = permute(0x7fffffffi32, mul_high(and(cast<i32>(v8), -3i32), cast<i32>(v8)), 0x248bi32)
    }
    let v26 = vector(extract(in0[gid], 0u32), mul_exact(mul_high(v18, 0x80000000u32), l6[and(mul_high(v25, v19), 2u32)] as u32))
    s5[add(mul(thread, 8u32), 7u32)] align 1 = 0xa29ebd9ai32
    v16 = cast<u32>(broadcast<2>(q17[and(extract(p3, 1u32), 6u32)]))
    v24 = insert(and(v16, not(mul_high(v26, v26))), 0u32, cast<u32>(extract(q17[1u32] as u8x4, 0u32)))
    v26 = sub_exact(sub_sat(v24, cast<u32>(broadcast<2>(q17[and(bitcast<u32>(i8x4(80)), 3u32)]))), u32x2(0))
    v8 = extract(io1[add(mul(gid, 4u32), 3u32)] align 2, 1u32)
    v26 = sub(insert(q17[2u32] as u32x2 align 8, and(extract(p3, 1u32), 1u32), cast<u32>(cast<u16>(extract(mul_high(v26, v26), and(v8, 1u32))))), v26)
    v8 = mul_high(q17[0u32] as u32, add(mul_high(v8, or(and(v19, v18), 12u32)), v18))
    let q27 = select(eq(v11, 0u32), offset(in0, and(cast<u32>(cast<i8>(0xffffffffu32)), 60u32)), select(eq(v18, v18), offset(in0, and(v19, 60u32)), offset(in0, and(or(threads, v19), 60u32))))
    let v28 = add(sub(cast<u32>(add(mul(cast<u16>(in0[add(and(v8, 60u32), 1u32)] as i8x2@packed), cast<u16>(q17[1u32] as i8x2@packed)), cast<u16>(v26))), cast<u32>(cast<u16>(q27[1u32] align 2))), v26)
    v8 = cast<u32>(cast<i32>(or(cast<u32>(shr(add(sub(cast<i64>(v18), cast<i64>(9u32)), cast<i64>(extract(v28, 0u32))), 32i64)), cast<u32>(shr(add(mul(cast<u64>(extract(p4, 0u32)), cast<u64>(extract(in0[add(gid, 2u32)], 0u32))), 0x8000ffff01ff0000u64), 32u64)))))
    barrier
    v24 = cast<u32>(cast<u64>(sub_sat(mul_high(v7, v28), permute(in0[add(gid, 1u32)], p4, u32x2(0x10b9, 0x7777)))))
    let@memory v29 = mul_high(div(add(u32x2(0xfffffffe, 0), mul_high(sub_sat(v16, u32x2(0, 0xffffffff)), p3)), u32x2(0x8000)), broadcast<2>(v19))
    out23[add(gid, 32u32)] = cast<u32>(s5[add(mul(rem(and(thread, 0x10000u32), 32u32), 8u32), 6u32)])
    out15[add(gid, 32u32)] = l6[2u32]
    out15[add(gid, 64u32)] = v7
    out23[add(gid, 64u32)] = v8
    out15[add(gid, 96u32)] = v16
    out23[add(gid, 96u32)] = v18
    out15[add(gid, 128u32)] = v24
    out15[add(gid, 160u32)] = v26
    out15[add(gid, 192u32)] = q27[3u32]
    out15[add(gid, 224u32)] = v28
    out15[add(gid, 256u32)] = v29
}
