warpsmith 1
blocks 2
threads 8
option arch = "sm_120"
option clang_opt = "1"
option ptxas_opt = "2"
option ptxas_registers = "24"
buffer in0: u32x2[32] align 16 = [
    0x17f00, 0, 7, 8, 0x80ffff00, 1, 0xfffc0000, 0, 0x7fffffff, 0x7f00ff7f, 0xfff, 0x3a8beb02, 0x80000, 11, 257, 7,
    0xfffffffe, 0xffffffff, 1, 0x6db588bd, 0x80000000, 0x400000, 0xad499f39, 0x7f80017f, 1, 0x51f75852, 1, 0xfffffffe, 7, 0x8acb383c, 0, 10,
    0x530a6acd, 0x15fa4db2, 0x1071f418, 6, 0x82bb4d1f, 0, 0x8e2f842e, 0xfffffffe, 0x3ff, 0xc2e3b76, 0, 0x235895c0, 3, 0x55a9bec5, 0x6a0ed7ba, 2,
    128, 0xc895331f, 0xa78c729c, 0x7fff7f00, 0x979cbe8d, 0xb7011c01, 0x8783bc1f, 0x40000000, 0x10180ff, 6, 0x8000, 255, 0xffffffff,
]
buffer io1: u32x2[32] align 16 = [0x8f48e610, 0, 0xff000000, 0, 0x807f7f01, 0x6c5aabef, 1]
global g2: u32x2[2] align 16 = [0x1fffff, 0x61a911ed, 0xe1bb3c82, 0x800000ff]
constant c3: u32x2[2] align 16 = [0xfffffffe, 5, 0, 0x7ff]
shared s4: u32x2[16] align 16
buffer out29: u32x2[112] align 16
buffer out34: u32x8[32]
buffer out35: u32x4[48]
buffer out36: u32[32] align 16
param p5 = 0xff7a94d7u32
param p6 = 1u8

kernel {
    local l7: u32x2[2] align 16
    let v8 = broadcast<2>(gid)
    let v9 = gid
    let v10 = shuffle<0, 1, 2, 3, 0, 1, 2, 3>(in0[add(gid, 1u32)], u32x2(0xa1b09f34, 0xfffffffd))
    let v11 = broadcast<4>(thread)
    for i12 = 0u32 while lt 2u32 step 1u32 {
        s4[add(mul(thread, 2u32), i12)] = xor(cast<u32>(shr(add@fused(mul(cast<i64>(v8), cast<i64>(u32x2(1, 0xffffffff))), cast<i64>(g2[and(thread, 1u32)])), i64x2(31))), broadcast<2>(i12))
    }
    for@irreducible i13 = 0u32 while lt 2u32 step 1u32 {
        l7[add(0u32, i13)] = xor(convert<generic>(g2)[and(mul_exact@fused(and(p5, 0x7fffu32), and(0xffffffffu32, 0x7fffu32)), 1u32)], broadcast<2>(i13))
    }
    if gt(add_exact@expanded(v9, p5), cast<u32>(cast<i32>(cast<u16>(v9)))) {
        l7[1u32]@volatile = rem@expanded(l7[1u32], or(add_exact@fused(shuffle<0, 1>(v11, u32x4(0x67c02bb9, 2, 0x62ab8877, 9)), u32x2(0)), u32x2(1)))
    }
    let q14 = offset(s4, mul(thread, 2u32))
    let v15 = select(ge@expanded(cast<u32>(cast<u16>(v9)), extract(v10, 6u32)), when(gt@expanded(v9, p5), add_exact@fused(shuffle<0, 1>(v11, u32x4(0x67c02bb9, 2, 0x62ab8877, 9)), u32x2(0)), in0[gid]), mul_exact@fused(v8, v8))
    q14[0u32] = v15
    let v16 = shuffle<0, 1, 2, 3>(io1[mul(gid, 2u32)]@volatile, u32x2(0xffffffff))
    let v17 = div@expanded@fused(insert(mul_exact@fused(v8, v8), 0u32, v9), u32x2(8, 3))
    let v18 = ramp<2>(xor(0x1dff070fu32, 0u32), cast<u32>(cast<i8>(0xfffffffeu32)))
    v16 = rem(v16, or(vector(v9, p5, extract(v10, 2u32), extract(q14[0u32], 0u32)), u32x4(1)))
    let q19 = convert<generic>(offset(in0, and(p5, 30u32)))
    let v20 = dot2@expanded(q19[and(extract(c3[1u32], 0u32), 1u32)]@volatile, broadcast<2>(s4[add(mul(thread, 2u32), 1u32)].0), vector(xor(0x1dff070fu32, 0u32), thread))
    q14[0u32] = vector(1u32, mul_high@expanded(v9, extract(in0[gid], 0u32)))
    if@expanded ge@expanded(rem@fused(0u32, 3u32), when(eq@expanded(4u32, cast<u32>(cast<i8>(extract(c3[and(thread, 1u32)], 0u32)))), v9, extract(g2[and(thread, 1u32)], 0u32))) {
        l7[1u32] = v15
    }
    v20 = div@expanded@fused(v20, u32x2(1))
    v18 = add_exact(v18, q19[0u32])
    v10 = when(gt@expanded(extract(c3[and(thread, 1u32)], 0u32), v9), dot2@expanded(v10, v10, v10), xor@fused(u32x8(0, 1, 1, 1, 0, 0, 1, 0), v10))
    q19 = select(cast<bool>(and(0xffff0000u32, 1u32)), convert<generic>(c3), q19)
    let v21 = ramp<2>(when(le@expanded(v9, 4u32), extract(v10, 2u32), p5), extract(q19[and(v9, 3u32)], 1u32))
    let v22 = and(p5, 4u32)
    while ne(v22, 0u32) {
        v22 = sub(v22, 1u32)
        v8 = io1[add(mul(gid, 2u32), 1u32)]
        q14[0u32] = q14[0u32]
    }
    v21 = dot2(u32x2(0, 1), when(ge(p5, 0u32), v21, v20), u32x2(0xffffffff))
    let v23 = when(gt(cast<u32>(cast<u16>(cast<u8>(extract(v10, 3u32)))), xor(0u32, add_exact@expanded@fused(mul_exact@expanded@fused(0u32, v22), 0u32))), cast<u32>(cast<i8>(0xfffffffeu32)), add_exact@expanded@fused(mul_exact@expanded@fused(0u32, v22), 0u32))
    let v24 = select(lt(ramp<2>(v23, v23), u32x2(0)), dot2@fused(v21, broadcast<2>(v23), v18), cast<u32>(cast<i16>(v21)))
    let v25 = when(ge(cast<u64>(cast<i16>(extract(cast<u64>(shuffle<0, 1, 2, 3, 0, 1, 2, 3>(v24, u32x2(0, 12))), 3u32))), 0u64), xor@fused(u32x4(0), v11), add_exact@expanded@fused(mul_exact(shuffle<0, 1, 2, 3>(in0[gid], u32x2(0, 0x87a0779)), u32x4(1)), v16))
    let v26 = insert(xor@expanded(dot2@expanded(v10, v10, v10), v10), 0u32, add@fused(mul_high@expanded@fused(v22, v23), extract(v8, 1u32)))
    let v27 = when(lt(and(add_exact@expanded@fused(mul_exact(and(extract(c3[and(thread, 1u32)], 0u32), 0x7fffu32), and(8u32, 0x7fffu32)), 0u32), 3u32), 1u32), convert<generic>(in0)[add(and(v22, 30u32), and(add_exact@expanded@fused(mul_exact(and(extract(c3[and(thread, 1u32)], 0u32), 0x7fffu32), and(8u32, 0x7fffu32)), 0u32), 3u32))], when(lt(0u32, v9), dot2@fused(v21, broadcast<2>(v23), v18), v17))
    let v28 = and(add@expanded@fused(v9, mul_high(v22, 0u32)), 3u32)
    while@irreducible ne(v28, 0u32) {
        v28 = sub(v28, 1u32)
        v17 = rem(v17, add_exact@fused(and(when(ne@expanded(cast<u32>(cast<i16>(cast<u8>(v23))), extract(v27, 1u32)), v21, v8), u32x2(0x3fffffff)), and(u32x2(4), u32x2(0x3fffffff))))
        q14 = offset(offset(s4, mul(thread, 2u32)), 1u32)
    }
    q14 = offset(s4, mul(thread, 2u32))
    if eq(le@expanded(0xffffffffu32, v23), lt@expanded(v9, extract(g2[and(thread, 1u32)], 1u32))) {
        s4[add(mul(thread, 2u32), and(when(eq(v22, v28), v23, 1u32), 1u32))] = v17
    }
    if eq@expanded(cast<u32>(cast<i16>(cast<i8>(extract(cast<u32>(broadcast<8>(p6)), 0u32)))), p5) {
        out29[gid] = select(cast<bool>(extract(v26, 1u32)), v21, div@expanded@fused(u32x2(0x8255923d, 8), v24))
        return
    }
    q19 = offset(q19, and(add_exact@fused(v22, 1u32), 4u32))
    if@expanded lt@expanded(extract(u32x4(1, 0, 0x400, 0x616af81a), 3u32), xor@expanded@fused(v22, 0u32)) {
        out29[add(gid, 16u32)] = when(eq(cast<u64>(cast<i8>(cast<u64>(extract(l7[0u32], 0u32)))), cast<u64>(extract(v25, 0u32))), g2[0u32], cast<u32>(shr(sub@fused(cast<i64>(u32x2(0x1018001, 0xffffffff)), cast<i64>(v15)), i64x2(31))))
        return
    }
    s4[mul(thread, 2u32)] = sub_exact@expanded@fused(cast<u32>(cast<i16>(u32x2(0xffffffff))), u32x2(1, 2))
    v21 = rem(v24, add_exact@expanded@fused(v18, mul_exact@expanded@fused(v21, u32x2(0, 1))))
    if gt@expanded(cast<u32>(p6), cast<u32>(cast<u16>(cast<u8>(128u32)))) {
        q14[0u32] = when(lt(and(v23, 3u32), 2u32), io1[add(mul(gid, 2u32), and(v23, 3u32))], v21)
    }
    v24 = cast<u32>(select(gt(cast<u32>(cast<u8>(v20)), v17), cast<i64>(shuffle<0, 1>(v26, u32x8(0xffffffff))), cast<i64>(v21)))
    let v30 = extract(in0[add(30u32, and(v23, 1u32))]@volatile, 1u32)
    q14[0u32] as u32 = v9
    q14[0u32] = q19[1u32]
    let v31 = insert(v21, 1u32, when(ne@expanded(v30, v23), 0u32, 0xffffffffu32))
    v18 = add_exact@expanded@fused(mul_exact(select(le@expanded(cast<u64>(extract(v24, 0u32)), cast<u64>(cast<u16>(cast<u64>(extract(v31, 0u32))))), v20, v27), u32x2(2, 0)), v15)
    v23 = when(cast<bool>(extract(v18, 1u32)), cast<u32>(cast<i16>(p5)), v23)
    let q32 = convert<generic>(l7)
    q14[0u32] = when(lt(3u32, 2u32), q32[3u32], v20)
    s4[mul(thread, 2u32)] = when(lt(3u32, 2u32), s4[add(mul(thread, 2u32), 3u32)], v18)
    if lt(mul(cast<u64>(extract(g2[and(thread, 1u32)], 0u32)), cast<u64>(extract(v21, 1u32))), extract(u64x2(0xff7f8001007f00), 1u32)) {
        convert<generic>(s4)[mul(thread, 2u32)].1 = when(lt(and(div@fused(p5, 6u32), 1u32), 1u32), extract(q14[and(div@fused(p5, 6u32), 1u32)], 1u32), v9)
    }
    let v33 = xor(extract(g2[0u32], 1u32), 0u32)
    q14 = select(ge(v33, v33), offset(s4, mul(thread, 2u32)), offset(s4, mul(thread, 2u32)))
    v30 = when(lt(and(cast<u32>(cast<u16>(cast<i8>(p5))), 3u32), 2u32), extract(q32[and(cast<u32>(cast<u16>(cast<i8>(p5))), 3u32)], 0u32), extract(q14[0u32], 0u32))
    out29[add(gid, 32u32)]@volatile = s4[mul(thread, 2u32)]
    out29[add(gid, 48u32)] = l7[1u32]
    out29[add(gid, 64u32)] = v8
    out34[gid] = v10
    out35[gid] = v11
    out35[add(gid, 16u32)] = v16
    out36[gid] = v23
    out35[add(gid, 32u32)] = v25
    out34[add(gid, 16u32)] = v26
    out29[add(gid, 80u32)]@volatile = v27
    out36[add(gid, 16u32)]@volatile = v30
    out29[add(gid, 96u32)] = v31
}
