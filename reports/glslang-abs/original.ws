warpsmith 1
blocks 2
threads 40
option glslang_spirv = "1.3"
buffer in0: i16x2[128] align 16 = [
    7, 0xc329, 0x807f, 128, 1, 0, 0xd31a, 0x8cd1, 0, 0xe0de, 0x4cbc, 0x33fe, 0xc844, 12, 0x644e, 0xc849,
    4, 0x1b71, 1, 0x7f80, 590, 256, 0x8839, 0xde19, 0x55c7, 7, 0x708, 0xf5a6, 0x4b15, 0x8bb0, 0xf167, 0xef3d,
    0x1fff, 0xa77c, -869, 0, 0x8001, 0x7ffe, 0x1370, 0x7fff, 10, 0xc6d1, 5, -1, 3, 5, -1, 0,
    0x8001, 0xef08, 0x8001, 0x4081, 0xa042, 127, 1, 0, 3, 7, 0x61ea, 0xcefd, 7,
]
buffer io1: i16x2[320] align 16 = [
    0x8000, 0x1001, 0, 12, -1, 0x8796, 0x7fff, 0x9b1c, 0x971a, 0x1fda, 0x5789, 0x807f, 0x7065, 64, 0x8000, 0,
    0x8868, 0x1001, 0, 0x5f85, 0x8001, 0x7fff, 0, 7, 0x7fff, 5, -4, 0x400, 0x8001, 12, -128,
]
buffer io2: u32[4] align 16 = [0x1000100, 0xff017f00, 0, 127]
constant c3: i16x2[16] align 16 = [
    0, 0x3fff, 0xb704, 0xc9fe, 0x8000, 0x6b4b, 0x7fff, 0x1b51, 3, 0xcfa8, 31, 0x8000, 0x7fff, 3, 0x8001, 6,
    0, 0, 0x6149, 0xf0f1, 7, -1, 0x8080, 0, -1, 0xb776, 1, 0, 10, -2, -256, 0x8001,
]
shared s4: i16x2[160] align 16
buffer out38: i16[320] align 16
buffer out43: i16x2[320] align 16
buffer out49: i8[80] align 16

fn@noinline f5(a6: i16x2, a7: i16x2, a8: i16, a9: i16) -> i16x2 {
    local l10: i16[8] align 16
    let v11 = when(cast<bool>(and(c3[add(and(fshl(0xe4e7a547u32, cast<u32>(extract(c3[2u32], 1u32)), 127u32), 12u32), 3u32)] as i16, 1i16)), fshr(-63i8, cast<i8>(a9), 1i8), neg(cast<i8>(a9)))
    for i12 = 0u32 while lt 8u32 step 1u32 {
        l10[add(0u32, i12)] = xor(bitcast<i16>(i8x2(0)), cast<i16>(i12))
    }
    v11 = cast<i8>(extract(c3[add(and(select(gt(a8, 0i16), cast<u32>(extract(a6, 0u32)), cast<u32>(v11)), 12u32), 1u32)]@packed, 1u32))
    v11 = add_exact(extract(cast<i8>(c3[0i16]), 0u32), v11)
    v11 = xor(v11, cast<i8>(extract(s4[mul(thread, 4u32)], 0u32)))
    return add(add(broadcast<2>(s4[add(mul(thread, 4u32), 1u32)].1@volatile), a7), cast<i16>(broadcast<2>(v11)))
}

fn@noinline f13(a14: i8, a15: u16x2) -> i16 {
    local l16: i16[8] align 16
    let@packed v17 = add_exact@packed(mul_exact@packed(abs@packed(i16x2(7, 0x8000)), mul(cast<i16>(u8x2(127, 3)), cast<i16>(cast<u8>(broadcast<2>(a14))))), i16x2(6, 7))
    for i18 = 0u32 while lt 8u32 step 1u32 {
        l16[add(0u32, i18)] = xor(0x7ffei16, cast<i16>(i18))
    }
    v17 = rem(v17, cast<i16>(cast<u8>(i16x2(2))))
    v17 = xor(fshr(fshr(i16x2(0xfd3, 0x2000), i16x2(0x5b01), i16x2(6, 0)), when(lt(and(0xfffffffeu32, 15u32), 2u32), broadcast<2>(l16[and(0xfffffffeu32, 15u32)]), cast<i16>(broadcast<2>(thread))), i16x2(15, 5)), v17)
    let v19 = f5(cast<i16>(i8x2(-99, 12)), abs(i16x2(-129)), when(lt(cast<i16>(extract(a15, 0u32)), 0i16), extract(v17, 1u32), cast<i16>(extract(a15, 1u32))), div(extract(c3[and(thread, 15u32)], 0u32), cast<i16>(extract(a15, 1u32))))
    v17 = add(v17, v19)
    return add(when(lt(257i16, cast<i16>(a14)), 1i16, extract(v17, 0u32)), extract(v17, 0u32))
}

fn f20(a21: i16, a22: i16x2, a23: u16x2, a24: i16) -> i16x2 {
    local l25: i16x2[4] align 16
    let v26 = neg(neg(a24))
    for i27 = 0u32 while lt 4u32 step 1u32 {
        l25[add(0u32, i27)] = xor(select(gt(u8x2(253, 1), u8x2(1, 99)), a22, a22), cast<i16>(broadcast<2>(i27)))
    }
    v26 = add_exact(v26, neg(mul(a21, abs(sub(0i16, 12i16)))))
    v26 = fshl(v26, 256i16, a21)
    return add(add(fshl@packed(i16x2(0xa6fa), c3[and(thread, 15u32)], i16x2(15, 1)), cast<i16>(a23)), broadcast<2>(v26))
}

kernel {
    local l28: i16[8] align 16
    let v29 = in0[add(gid, 1u32)]
    let v30 = extract(in0[add(gid, 2u32)], 1u32)
    let v31 = cast<i8>(blocks)
    for i32_ = 0u32 while lt 4u32 step 1u32 {
        s4[add(mul(thread, 4u32), i32_)] = xor(select(gt@packed(i16x2(0x1c86), v29), i16x2(256, 8), i16x2(0xcc6, 384)), cast<i16>(broadcast<2>(i32_)))
    }
    for i33 = 0u32 while lt 8u32 step 1u32 {
        l28[add(0u32, i33)] = xor(extract(in0[12i16], 1u32), cast<i16>(i33))
    }
    v30 = xor(v30, mul_exact(when(ge(cast<u32>(cast<i8>(0x1017fffu32)), 0u32), -1i16, -1i16), cast<i16>(s4[add(mul(thread, 4u32), and(cast<u32>(extract(c3[2u32], 0u32)), 2u32))] as u8)))
    v31 = xor(v31, cast<i8>(extract(s4[add(mul(thread, 4u32), 1u32)]@packed, 0u32)))
    for i34 = 4i16 while ne 0i16 step -1i16 {
        for i35 = 0i8 while le and(xor(v31, -4i8), 3i8) step 1i8 {
            for i36 = and(when(lt(and(when(ge(cast<u8>(i35), 252u8), 0xe14ed661u32, xor(31u32, 0xffff0000u32)), 7u32), 2u32), cast<u32>(extract(in0[add(and(xor(31u32, 0xffff0000u32), 124u32), and(when(ge(cast<u8>(i35), 252u8), 0xe14ed661u32, xor(31u32, 0xffff0000u32)), 7u32))], 1u32)), 0u32), 2u32) while ne 0u32 step 0xffffffffu32 {
                v30 = xor(extract@packed(i16x2(0xb8f1), 1u32), v30)
                let v37 = cast<i16>(cast<i8>(extract(l28[and(cast<u32>(cast<i16>(i36)), 2u32)] as i16x2 stride 3, 1u32)))
                out38[gid] = v37
            }
        }
        s4[add(mul(thread, 4u32), and(cast<u32>(extract(l28[0u32] as i16x2 stride 2, 0u32)), 2u32))] = when(or(ge(-128i16, 5i16), ne(cast<i16>(cast<u8>(cast<i16>(v31))), 674i16)), v29, fshr@packed(i16x2(-1), v29, i16x2(17)))
        v30 = add(v30, i34)
    }
    s4[add(mul(thread, 4u32), and(bitcast<u32>(cast<u16>(v29)), 1u32))]@volatile = v29
    let@packed v39 = abs@packed(i16x2(4))
    let v40 = and(0x7fffi16, 15i16)
    while true {
        if ne(v40, 0i16) {
        } else {
            break
        }
        v40 = sub(v40, 1i16)
        if gt(fshl(v40, v30, 17i16), when(ge(v40, 0x7f80i16), -1i16, 7i16)) {
            break
        }
        l28[4u32] = bitcast<i16>(add(abs(0xfffeu16), 0x8453u16))
    }
    v29 = select(lt@packed(select@packed(eq@packed(i16x2(-1, 0x15fb), cast<i16>(broadcast<2>(v31))), v29, v29), i16x2(0)), i16x2(12, -1), select(ne(v39, i16x2(0x59ca, 0x8000)), i16x2(11, 0x7fdd), cast<i16>(broadcast<2>(gid))))
    v39 = insert@packed(add_exact(v29, v39), 0u32, -3i16)
    if lt(rem(and(-1i8, 127i8), 1i8), 80i8) {
        v29 = when(gt(v40, cast<i16>(cast<u8>(0i16))), select(lt(i16x2(0x2b67, 11), i16x2(0)), i16x2(0x2b67, 11), i16x2(0)), i16x2(511, 10))
        let v41 = f5(when@packed(ne(11i16, v40), i16x2(0, 0xa52e), v39), v29, neg(extract(in0[add(gid, 2u32)], 1u32)), neg(0xfa5di16))
        let v42 = f20(abs(v30), when(lt(and(cast<u32>(extract(in0[1u32], 1u32)), 7u32), 3u32), s4[add(mul(thread, 4u32), and(cast<u32>(extract(in0[1u32], 1u32)), 7u32))], v39), u16x2(0x4760, 0xffff), fshl(v40, v40, 0x8001i16))
        v29 = fshl(i16x2(-3, -1), cast<i16>(cast<u8>(v42)), i16x2(8, 12))
        out43[gid] = v41
    } else {
        s4[add(mul(thread, 4u32), 1u32)] = add@packed(i16x2(0x8080, 0x5275), abs@packed(when(gt(0xa836i16, v40), i16x2(0), i16x2(0, 256))))
        v30 = cast<i16>(cast<u8>(neg(mul(v30, -3i16))))
    }
    atomic or(io2, 1u32, cast<u32>(v30))
    v39 = fshr@packed(fshl@packed(in0[add(gid, 1u32)], i16x2(0x8000, -4), i16x2(17, 1)), when@packed(eq(v30, 0i16), v29, i16x2(9)), i16x2(3))
    let v44 = fshl(extract@packed(i16x2(0x7f00, -1), 1u32), v40, 8i16)
    atomic or(io2, 2u32, add(abs(fshl(0xffffffffu32, 0x3ff1d3fcu32, 32u32)), 1u32))
    let v45 = 0xb7eeu16
    while and(ne(v45, 0u16), cast<bool>(v40)) {
        v45 = shr(v45, 4u16)
        v31 = xor(when(cast<bool>(v44), fshr(rem(and(-1i8, 127i8), 1i8), v31, v31), cast<i8>(s4[add(mul(thread, 4u32), 2u32)].0)), v31)
    }
    v44 = cast<i16>(cast<i64>(when(ge(-256i16, 0i16), 5i16, 0xeeb4i16)))
    v39 = fshr(neg@packed(mul@packed(i16x2(1), select@packed(eq@packed(i16x2(-1, 0x15fb), cast<i16>(broadcast<2>(v31))), v29, v29))), fshl@packed(v39, v29, v39), i16x2(4, 17))
    v31 = xor(cast<i8>(128u16), v31)
    v39 = xor@packed(v39, bitcast<i16x2>@packed(fshr(cast<u8>(broadcast<4>(v44)), cast<u8>(shuffle<0, 1, 2, 3>(c3[and(thread, 15u32)], i16x2(0))), u8x4(3, 5, 1, 5))))
    v29 = mul_exact@packed(bitcast<i16x2>(u16x2(1)), neg@packed(mul@packed(v39, v39)))
    v29 = div(bitcast<i16x2>(mul_exact(and(cast<u32>(v31), 0x7fffu32), and(0x3ffffffu32, 0x7fffu32))), v29)
    for i46 = 3u32 while le and(select(lt(0x9807i16, 1i16), cast<u32>(extract(v29, 0u32)), 127u32), 9u32) step add(and(cast<u32>(0i16), 1u32), 1u32) {
        let v47 = f20(fshr(0x7ffei16, v30, 0i16), when(lt(and(when(lt(cast<i16>(cast<i8>(extract(in0[0u32], 1u32))), extract(c3[1u32], 1u32)), cast<u32>(extract(c3[3u32], 1u32)), 0x30877eabu32), 7u32), 4u32), io1[add(mul(gid, 4u32), and(when(lt(cast<i16>(cast<i8>(extract(in0[0u32], 1u32))), extract(c3[1u32], 1u32)), cast<u32>(extract(c3[3u32], 1u32)), 0x30877eabu32), 7u32))], v39), select(le(0x7ffei16, extract(in0[add(gid, 3u32)], 1u32)), u16x2(0xffff), u16x2(0x7fff, 0xfffe)), mul_exact(v40, 8i16))
        out38[add(gid, 80u32)] = cast<i16>(i46)
        out43[add(gid, 80u32)] = v47
    }
    let v48 = abs@packed(i16x2(0xb87))
    v48 = fshr(fshr@packed(neg@packed(mul@packed(v39, v39)), i16x2(0x7ffe, 255), i16x2(0xf5b6, 128)), abs(v48), i16x2(4))
    out43[add(gid, 160u32)]@packed = s4[add(mul(thread, 4u32), 2u32)]
    out38[add(gid, 160u32)] = extract(l28[1u32] as i16x2 stride 4@packed, 1u32)
    out38[add(gid, 240u32)] = v30
    out49[gid] = v31
    out43[add(gid, 240u32)] = v48
}
