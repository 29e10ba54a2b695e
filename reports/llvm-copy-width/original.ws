warpsmith 1
blocks 3
threads 5
option arch = "sm_100"
buffer in0: u64[32] align 16 = [
    0x69cf89283c33d02f, 1, 0x52a732f6a9c68b59, 0xffffff, 0xfffffffffffffffe, 0x355a60d477ddf2fa, 0, 0x80ff807f01010001, 0xffffffffffff0000, 2, 0xcbd6bfdb8342a1a, 0xfffffffffffffffd, 0x49861003f5d0d429, 0xffffffffffffffff, 0x99375e4de968092, 0xfffffffffffffffe,
    0xfffffffffffffffc, 1, 0x11cb47c9da8c555d, 0xffff, 5, 0x21ed1e2754685f2e, 9, 0xfba24fa8d5f1d6d0, 0xb550f91513a79197, 0x9d50ccf11fa0f102, 0, 0xc3bc31451fc88b1a, 0x200000000000000, 12, 0xfffffffffffffffe, 0xffffffffffffffff,
]
buffer in1: u64[32] align 16 = [0xffff, 0xfffffffffffffffe, 1, 0x78d74e5e1cd220f2, 0x1007f0100000100, 0xffffffffffffffff, 1]
buffer io2: i64[30] align 16 = [-1, 0x8000000000000000, 12, 0xfff8000000000000, 11, 0xe4d532f1c9005f84, 9]
buffer io3: i64[2] align 16 = [127, 0x7dc1f775616660c4]
global g4: u64[8] align 16 = [0xfffffffffffffffe, 0xffffffffffffffff, 0xfffffffffffff, 0x6694fdb451960d7e, 0x7b6c000e5eb68561, 0xf4675cbe7d84c7bd, 0x1fffff]
shared s5: i64[10] align 16
buffer out38: u64[105] align 16

fn@noinline f6(a7: u64, a8: u8) -> u64x3 {
    local l9: u64[2] align 16
    let v10 = add@fused(reverse@fused(0x7f01ff00008080ffu64), 0x8ffb07b504c9cf97u64)
    for@memory@irreducible i11 = 0u32 while lt 2u32 step 1u32 {
        l9[add(0u32, i11)] = xor(select@predicated(eq(reverse@fused(0x7f01ff00008080ffu64), v10), v10, a7), cast<u64>(i11))
    }
    l9[0u32]@volatile = or@fused(and(extract(cast<u64>(broadcast<3>(a8)), 1u32), 0xfffffffffff00fffu64), and(shl(g4[and(or@fused(and(cast<u32>(g4[0u32]), 0xfff87fffu32), and(shl(cast<u32>(g4[1u32]), 15u32), 0x78000u32)), 6u32)]@volatile, 12u64), 0xff000u64))
    let@memory v12 = select@predicated(le(neg@fused(mul(reverse@fused(0x7f01ff00008080ffu64), 0x7fffu64)), or@fused(and(cast<u64>(a8), 0xfffc0000003fffffu64), and(shl(a7, 22u64), 0x3ffffffc00000u64))), cast<u64>(a8), select(cast<bool>(v10), v10, a7))
    v10 = add(v10, v12)
    return add(broadcast<3>(v10), broadcast<3>(v10))
}

fn@inline f13(a14: u64x3) -> u64 {
    local l15: u64[2] align 16
    let@memory v16 = or@fused(shl@fused(or(a14, a14), u64x3(0)), a14)
    for@rotated@vectorize i17 = 0u32 while lt 2u32 step 1u32 {
        l15[add(0u32, i17)] = xor(extract(v16, 0u32), cast<u64>(i17))
    }
    let v18 = select(cast<bool>(a14), select(gt(0u64, 0x8000u64), a14, a14), a14)
    let@memory v19 = broadcast<3>(l15[0u32]@volatile)
    v16 = add(v16, v18)
    v16 = add(v16, v19)
    return add(0x288b44c1e9b949f1u64, extract(v16, 1u32))
}

fn@inline f20(a21: u64x3) -> u64 {
    local l22: u64[2] align 16
    let v23 = cast<u64>(broadcast<3>(in_space<constant>(when(gt(0xffffffffffffffffu64, extract(a21, 2u32)), convert<generic>(offset(g4, 6u32)), convert<generic>(offset(g4, 6u32))))))
    for@irreducible i24 = 0u32 while lt 2u32 step 1u32 {
        l22[add(0u32, i24)] = xor(extract(v23, 1u32), cast<u64>(i24))
    }
    v23 = clz(broadcast<3>(g4[and(thread, 7u32)]))
    for@memory@rotated i25 = extract(v23, 1u32) while ne add(extract(v23, 1u32), mul(4u64, 0xfffffffffffffffbu64)) step 0xfffffffffffffffbu64 {
        if ne(shl(extract(a21, 1u32), i25), shr@fused(shl@fused(i25, 39u64), i25)) {
            break
        }
    }
    v23 = select(eq(select(cast<bool>(and(extract(a21, 2u32), 1u64)), extract(a21, 1u32), extract(v23, 1u32)), floor_mod(extract(v23, 1u32), 1u64)), broadcast<3>(l22[0u32]), broadcast<3>(l22[0u32]))
    v23 = select@predicated(gt(broadcast<3>(g4[add(and(select@predicated(ge(0x17f7f80ff80u64, extract(v23, 1u32)), cast<u32>(extract(v23, 2u32)), cast<u32>(extract(a21, 1u32))), 6u32), 1u32)]), broadcast<3>(convert<local>(convert<generic>(l22))[0u32])), select@predicated(eq(v23, broadcast<3>(g4[and(thread, 7u32)])), a21, v23), max@fused(min@fused(u64x3(2, 5, 0xffffffffffffffff), u64x3(1, 9, 0xc000000000000000)), u64x3(0xff7f018001018000, 0xfffffffffffffffd, 0x20000000)))
    return add(extract(v23, 2u32), extract(v23, 1u32))
}

kernel {
    local l26: u64[2] align 16
    let@memory v27 = broadcast<3>(g4[and(thread, 7u32)])
    let@memory v28 = in0[add(gid, 1u32)]
    for@rotated i29 = 0u32 while lt 2u32 step 1u32 {
        s5[add(mul(thread, 2u32), i29)] = xor(select@predicated(ne(v28, v28), 0x80007fff00807f00i64, cast<i64>(v28)), cast<i64>(i29))
    }
    for@memory@rotated i30 = 0u32 while lt 2u32 step 1u32 {
        l26[add(0u32, i30)] = xor(or@fused(and(v28, 0xc1ffffffffffffffu64), and(shl(v28, 57u64), 0x3e00000000000000u64)), cast<u64>(i30))
    }
    atomic and(io3, 1u32, 1i64)
    v28 = cast<u64>(le(v28, 4u64))
    l26[0u32] = when@predicated(cast<bool>(and(popcount(v28), 1u64)), popcount(v28), v28)
    atomic and(io3, 0u32, cast<i64>(extract(v27, 1u32)))
    atomic and(io3, 0u32, 0x7fffffffffffffffi64)
    v27 = insert(v27, 2u32, reverse(v28))
    for@irreducible i31 = and(cast<u32>(in1[0u32]), 7u32) while ne 0u32 step 0xffffffffu32 {
        v27 = xor(v27, select@predicated(lt(select@predicated(lt(v27, v27), v27, v27), broadcast<3>(g4[and(thread, 7u32)])), and(cast<u64>(broadcast<3>(i31)), v27), v27))
        v28 = shl(v28, and(when(or@fused(ne(1u64, 1u64), eq(0x240b280790ec4b6fu64, 1u64)), ctz@fused(v28), io2[add(mul(gid, 2u32), and(i31, 1u32))] as u64), 63u64))
    }
    for@irreducible i32_ = v28 while ne add(v28, mul(and(shl(in1[1u32], and(g4[1u32], 63u64)), 3u64), 1u64)) step 1u64 {
        let@memory v33 = select@predicated(ne(0u64, fshl(i32_, v28, 0x2b9f3b3d3144236bu64)), and@fused(v27, v27), add@fused(popcount(v27), v27))
        atomic and(io3, 0u32, min(cast<i64>(ne(v28, i32_)), cast<i64>(extract(v27, 1u32))))
        v33 = add(v33, fshr(u64x3(0xffffffff00000000), select@predicated(ge(v33, v33), v33, v33), or@fused(and(v27, u64x3(0x1fffffffffffff)), and(shl(add@fused(popcount(v27), v27), u64x3(53)), u64x3(0xffe0000000000000)))))
        s5[mul(thread, 2u32)] = 1i64
        v27 = add(v27, v33)
    }
    atomic and(convert<generic>(io3), 1u32, 1i64)
    barrier
    atomic and(io3, and(or@fused(and(cast<u32>(extract(v27, 0u32)), 0xffbfffffu32), and(shl(cast<u32>(extract(v27, 0u32)), 22u32), 0x400000u32)), 1u32), cast<i64>(lt(ctz(cast<u64>(gid)), convert<global>(convert<generic>(io2))[add(mul(gid, 2u32), 1u32)] as u64)))
    io2[add(mul(gid, 2u32), 1u32)] = add_exact@fused(cast<i64>(extract(v27, 2u32)), or@fused(and(0xffffi64, 0xff80000000000000i64), and(shl(cast<i64>(g4[and(thread, 7u32)]), 0i64), 0x7fffffffffffffi64)))
    io2[add(mul(gid, 2u32), and(0x8e909de1u32, 1u32))] = cast<i64>(extract(v27, 0u32))
    atomic and(io3, 1u32, cast<i64>(extract(in0[add(and(cast<u32>(g4[and(thread, 7u32)]), 30u32), and(cast<u32>(extract(v27, 2u32)), 1u32))] as u8x2, 0u32)))
    let v34 = broadcast<3>(in0[min@fused(0u64, max@fused(v28, v28))])
    l26[0u32] = clz(0u64)
    v34 = or@fused(and(select(ne(12u64, g4[and(thread, 7u32)]), v34, v27), u64x3(0x7fffffffffff)), and(shl(v27, u64x3(47)), u64x3(0xffff800000000000)))
    for i35 = and(and@fused(shr(in0[1u32], 14u64), in0[1u32]), 3u64) while lt and(select(eq(g4[0u32], in0[0u32]), g4[0u32], in0[0u32]), 3u64) step add(and(in0[0u32], 1u64), 1u64) {
        atomic and(io3, 1u32, 0x951ca2bf877cd023i64)
        v28 = add(v28, i35)
    }
    for@memory@rotated i36 = 1u32 while ne 0u32 step 0xffffffffu32 {
        v28 = xor(in0[add(30u32, 1u32)], v28)
        l26[0u32] = clz@fused(min@fused(0u64, max@fused(v28, v28)))
        let@memory q37 = convert<generic>(offset(in0, 30u32))
        out38[gid] = cast<u64>(i36)
        v28 = add(v28, q37[1u64])
    }
    v34 = select(le(cast<u64>(eq(u64x3(0xffffffffffffffff), v34)), u64x3(0)), broadcast<3>(g4[6u32]), cast<u64>(eq(u64x3(0xffffffffffffffff), v34)))
    let@memory v39 = or@fused(and(v28, 0xfe00000000007fffu64), and(shl(fshl(0u64, v28, 6u64), 15u64), 0x1ffffffffff8000u64))
    let@memory v40 = broadcast<3>(in0[add(and(or@fused(and(fshl@fused(threads, 0x7fffffffu32, block), 0xffff8001u32), and(shl(cast<u32>(v39), 1u32), 0x7ffeu32)), 30u32), 1u32)])
    let v41 = f6(min@fused(0u64, max@fused(v28, v28)), cast<u8>(g4[and(thread, 7u32)]))
    let@memory v42 = and(v41, when(lt(and(cast<u32>(extract(in1[and(12u32, 30u32)] as u64x2 stride 1, 1u32)), 3u32), 1u32), broadcast<3>(convert<local>(convert<generic>(l26))[and(cast<u32>(extract(in1[and(12u32, 30u32)] as u64x2 stride 1, 1u32)), 3u32)]), v40))
    io2[mul(gid, 2u32)] = cast<i64>(extract(v42, 1u32))
    for@memory@rotated i43 = and(select(le(in0[1u32], in0[0u32]), in1[0u32], 0x8000001u64), 5u64) while gt 0u64 step 0xffffffffffffffffu64 {
        l26[and(select(ge(v28, i43), cast<u32>(i43), cast<u32>(v39)), 1u32)] = and@fused(shr@fused(cast<u64>(ge(0u64, i43)), and(or@fused(and(v28, 0xffffffffe001ffffu64), and(shl(v28, 17u64), 0x1ffe0000u64)), 63u64)), i43)
    }
    let@memory v44 = select(lt(u64x3(1), ctz@fused(broadcast<3>(v39))), u64x3(128), add@fused(popcount@fused(v34), cast<u64>(eq(u64x3(0xffffffffffffffff), v34))))
    let@memory q45 = when(cast<bool>(and(v28, 1u64)), l26, offset(l26, and(when(in_space<global>(offset(convert<generic>(offset(in1, 30u32)), and(or@fused(and(v28, 0xfffffffffffc07ffu64), and(shl(v39, 11u64), 0x3f800u64)), 1u64))), convert<global>(offset(convert<generic>(offset(in1, 30u32)), and(or@fused(and(v28, 0xfffffffffffc07ffu64), and(shl(v39, 11u64), 0x3f800u64)), 1u64)))[0u64], v39), 1u64)))
    barrier
    out38[add(gid, 15u32)] = cast<u64>(cast<i64>(extract(s5[add(mul(rem(and(thread, cast<u32>(extract(v44, 0u32))), 5u32), 2u32), and(cast<u32>(extract(v44, 2u32)), 1u32))] as i8x8, 5u32)))
    out38[add(gid, 30u32)] = l26[1u32]
    out38[add(mul(gid, 3u32), 45u32)] as u64x3 = v27
    out38[add(gid, 90u32)] = v28
}
