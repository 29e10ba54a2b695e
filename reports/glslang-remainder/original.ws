warpsmith 1
blocks 1
threads 12
buffer in0: u16[16] = [0xbd29, 0xfffe, 6, 1, 0xff7f, 0xd265, 0xb785, 0xfe00, 511, 0x8000, 0xfee7, 0xfffe, 12, 0x80ff, 0xffff, 128]
buffer io1: i64[24] = [
    0x357bd546d0fe4432, 0xc000000000000000, -1, 0xadcc88cc42bf03d5, 0x80807f7f7f7fff7f, 0x100000000, 0x1703519f8cc947ab, 0x2f20900ccc78eda, 0, 256, -1, 0x9a31ad006592a0f1, 0xff80ff7f7f017f7f, 0x44c9e6cf212f2cac, 0x800080807f807f7f, 4,
    0x200000000000001, 0xcb153eefbc635086, 11, 0, 3, 0x7fffffffffffffff, -2, 0x8000000000000001,
]
buffer io2: u64[2] = [0x451b429121d92171, 0x71b4dc918b4cd89a]
constant c3: u32[8] align 16 = [4, 0, 0xc9cdaf1a, 1, 0x4666c658, 6, 5]
shared s4: i64[24] align 16
buffer out14: u32[36] align 16
buffer out24: u64[72] align 16
buffer out25: u16[24] align 16
buffer out26: u32x2[12] align 16
buffer out27: u16x2[24] align 16

kernel {
    local l5: u16[4] align 16
    let v6 = cast<u32>(broadcast<2>(in0[add(gid, 1u32)]))
    let v7 = cast<u32>(in0[add(gid, 2u32)])
    let@packed@memory v8 = cast<u16>(broadcast<2>(thread))
    let@memory v9 = cast<u16>(c3[and(thread, 7u32)])
    for i10 = 0u32 while lt 2u32 step 1u32 {
        s4[add(mul(thread, 2u32), i10)] = xor(abs(xor(cast<i64>(v7), cast<i64>(sub(blocks, 1u32)))), cast<i64>(i10))
    }
    for i11 = 0u32 while lt 4u32 step 1u32 {
        l5[add(0u32, i11)] = xor(floor_mod(v9, 1u16), cast<u16>(i11))
    }
    l5[0u32] as u16x2 stride 2@packed@volatile = cast<u16>(broadcast<2>(c3[and(when(gt(v7, 2u32), v7, v7), 3u32)]))
    if lt(c3[and(v9, 3u16)], cast<u32>(cast<i8>(ctz(when(gt(v7, 2u32), v7, v7))))) {
        v9 = l5[0u32]@volatile
        io1[mul(gid, 2u32)] as i64x2 stride 1@volatile = cast<i64>(broadcast<2>(v7))
        v8 = add(cast<u16>(cast<i8>(gt(v8, u16x2(0xffff)))), cast<u16>(cast<i8>(v6)))
    }
    if lt(cast<i16>(c3[1u32]), cast<i16>(c3[1u32])) {
        io1[add(mul(gid, 2u32), 1u32)]@volatile = cast<i64>(ge(extract(v8, xor@fused(v7, cast<u32>(v9))), xor(extract(v8, xor@fused(v7, cast<u32>(v9))), cast<u16>(c3[and(thread, 7u32)]))))
    }
    for i12 = 0u32 while lt 7u32 step 1u32 {
        let@memory v13 = ne(0u32, xor@fused(v7, cast<u32>(v9)))
        v9 = sub_exact(or(and(v9, 0x3fffu16), 0x4000u16), and(cast<u16>(extract(s4[mul(thread, 2u32)] as i64x2 stride 1, 0u32)), 0x3fffu16))
        out14[gid] = i12
        out14[add(gid, 12u32)]@volatile = cast<u32>(v13)
    }
    let@memory v15 = atomic xor(s4, add(mul(thread, 2u32), 1u32), 0x7fffffffffffffffi64)
    v8 = add@packed@fused(mul@fused(cast<u16>(cast<u8>(broadcast<2>(v9))), cast<u16>(cast<u8>(broadcast<2>(v15)))), v8)
    io1[mul(gid, 2u32)] align 4@volatile = mul_exact@fused(floor_mod(0x400000000000i64, 0x400000000000i64), v15)
    v8 = xor(s4[mul(thread, 2u32)] as u16x2@volatile, v8)
    let v16 = atomic min(io1, add(mul(gid, 2u32), and(xor(v7, c3[and(thread, 7u32)]), 1u32)), sub_exact(abs(xor(v15, cast<i64>(sub(blocks, 1u32)))), 0x4ac78c140b7edd03i64))
    let@memory v17 = and(when(eq(v7, 0u32), v9, v9), 2u16)
    while@memory ne(v17, 0u16) {
        v17 = sub(v17, 1u16)
        if ge(when(lt(2u32, ctz(when(gt(v7, 2u32), v7, v7))), v9, v17), when(cast<bool>(and(v17, 1u16)), in0[add(gid, 3u32)], v9)) {
            continue
        }
        atomic max(io2, 0u32, sub_exact(or(and(cast<u64>(cast<i8>(cast<u64>(extract(v6, 1u32)))), 0x3fffffffffffffffu64), 0x4000000000000000u64), and(6u64, 0x3fffffffffffffffu64)))
    }
    v15 = sub_exact@fused(add_exact@fused(v15, 0x77ff58dab957015i64), when(gt(cast<u32>(cast<u16>(v7)), v7), v16, cast<i64>(in0[add(gid, 2u32)])))
    v7 = io1[add(mul(gid, 2u32), and(sub_sat@fused(c3[0u32], c3[0u32]), 1u32))] as u32
    let@memory v18 = when(lt(3u32, 1u32), cast<u16>(broadcast<2>(c3[add(6u32, 3u32)])), v8)
    s4[mul(thread, 2u32)] = floor_mod(0x400000000000i64, 0x400000000000i64)
    let@memory v19 = atomic max(io1, add(mul(gid, 2u32), 1u32), 7i64)
    if lt(c3[add(and(fshl(v7, when(gt(v7, 2u32), v7, v7), v7), 6u32), 1u32)], 0u32) {
        s4[mul(thread, 2u32)]@volatile = xor(v19, v15)
    }
    io1[mul(gid, 2u32)] as i64x2 stride 1@volatile = cast<i64>(v18)
    if eq(cast<u32>(cast<u16>(0x80000000u32)), when(cast<bool>(extract(v18, 0u32)), v7, cast<u32>(in0[add(gid, 3u32)]))) {
        let v20 = ctz(cast<u32>(le(cast<i16>(v19), cast<i16>(in0[add(gid, 3u32)]))))
        io1[mul(gid, 2u32)] as i64x2 stride 1@volatile = cast<i64>(broadcast<2>(v17))
        v8 = s4[add(mul(thread, 2u32), and(mul_exact@fused(c3[0u32], 8u32), 1u32))] as u16x2@packed
        let v21 = atomic min(io1, add(mul(gid, 2u32), 1u32), extract(abs@fused(xor(sub(cast<i64>(broadcast<2>(v20)), i64x2(0)), broadcast<2>(cast<i64>(sub(blocks, 1u32))))), 1u32))
        v7 = add(v7, v20)
        v15 = add(v15, v21)
    }
    let@memory v22 = atomic min(s4, add(mul(thread, 2u32), 1u32), cast<i64>(c3[and(thread, 7u32)]))
    io1[mul(gid, 2u32)]@volatile = v16
    v7 = select(ge(cast<u32>(shr(add@fused(1u64, mul@fused(cast<u64>(v7), cast<u64>(v7))), 1u64)), not(cast<u32>(extract(v8, 1u32)))), cast<u32>(shr(add@fused(1u64, mul@fused(cast<u64>(v7), cast<u64>(v7))), 1u64)), not(cast<u32>(extract(v8, 1u32))))
    v19 = extract(s4[mul(thread, 2u32)] as i64x2 stride 1@volatile, 0u32)
    s4[mul(thread, 2u32)] as u32x2 = s4[mul(thread, 2u32)] as u32x2 align 1
    let v23 = atomic min(s4, mul(thread, 2u32), sub_sat(cast<i64>(extract(in0[add(and(0xb4f2e95bu32, 12u32), 1u32)] as i8x2@packed@volatile, 0u32)), v22))
    v19 = add@fused(v19, add@fused(cast<i64>(4i32), cast<i64>(cast<i32>(v23))))
    out24[gid] = cast<u64>(extract(s4[mul(thread, 2u32)] as i64x2 stride 1@volatile, 0u32))
    out25[gid]@volatile = l5[0u32]@volatile
    out26[gid] = v6
    out14[add(gid, 24u32)] = v7
    out27[gid]@packed = v8
    out25[add(gid, 12u32)]@volatile = v9
    out24[add(gid, 12u32)] = cast<u64>(v15)
    out24[add(gid, 24u32)] = cast<u64>(v16)
    out27[add(gid, 12u32)]@packed = v18
    out24[add(gid, 36u32)] = cast<u64>(v19)
    out24[add(gid, 48u32)]@volatile = cast<u64>(v22)
    out24[add(gid, 60u32)]@volatile = cast<u64>(v23)
}
