warpsmith 1
blocks 1
threads 16
option spirv_passes = "ssa-rewrite,redundancy-elimination,strip-debug,inline-entry-points-exhaustive,loop-invariant-code-motion,inline-entry-points-exhaustive,local-redundancy-elimination,simplify-instructions,loop-unroll-partial=2"
buffer in0: i32[32] align 16 = [0, 0xffff0000, 0x9d49ef80, 0xffffc000, 0x80000000, 10, 0xe218f150]
buffer io1: i32[64] align 16 = [
    0, 127, 8, -1, -2, -3, 0x7f007f, 0xed2e59ba, 0xf416ff7c, 0xff80ff00, 0x80000000, -64, 1, 0x6e204067, 0x100ff7f, 0xfcc22b7f,
    -1, 0x80000001, -1, 0x7f01ff, 0x7fffffff, 0, 0, 0xff01ff00, 0, 0x4fc1d6ab, 0, 11, 0x7ff, 0x699cdb89, 0x45822f21,
]
buffer out26: i32[160] align 16
buffer out43: i32x2[32] align 16
buffer out44: u32x2[16] align 16
buffer out45: u32[112] align 16
buffer out46: u32x4[16]
param p2 = u16x3(0x7f01, 128, 0xfffe)

kernel {
    let@memory v3 = in0[gid] as i32x2
    let@memory v4 = in0[add(gid, 2u32)]
    let@memory v5 = cast<u32>(in0[gid] as i32x2)
    let@memory v6 = gid
    let@memory v7 = cast<u32>(in0[add(gid, 3u32)] as i32x4)
    let@memory v8 = floor_div@expanded(v4, 5i32)
    let@memory v9 = warp_add<8>@expanded(max@expanded(add(cast<i32>(v6), v8), add@expanded(v8, v8)))
    let@memory v10 = warp_or<4>(bitcast<i32>(max@expanded(cast<i8>(broadcast<4>(v9)), cast<i8>(v7))))
    v5 = max(v5, min(add@expanded(cast<u32>(ge(u32x2(1), u32x2(2))), u32x2(1, 0xffffffff)), u32x2(0xfffffffe, 0x8423d7e7)))
    let@memory v11 = ramp<2>(v10, add@expanded(v8, in0[gid]))
    let@memory v12 = warp_shuffle<2>@expanded(0u32, 0u32)
    let@memory v13 = max@expanded(v6, add(max@expanded(min@expanded(v6, v12), v12), v6))
    for@memory i14 = 0u32 while le and(floor_div(cast<u32>(extract(p2, 0u32)), cast<u32>(extract(p2, 1u32))), 2u32) step 1u32 {
        let@memory v15 = warp_xor<8>(v8)
        io1[add(mul(gid, 4u32), and(7u32, 1u32))] = bitcast<i32>(floor_div@packed@expanded(cast<u8>(shuffle<0, 1, 2, 3>(v3, i32x2(0, 0x1000))), or(cast<u8>(broadcast<4>(v8)), u8x4(1))))
        v13 = add(v13, i14)
        v8 = add(v8, v15)
    }
    for@memory i16_ = and(floor_div(cast<i32>(extract(p2, 1u32)), 3i32), 3i32) while lt and(cast<i32>(extract(p2, 0u32)), 9i32) step add(and(max(5i32, cast<i32>(extract(p2, 0u32))), 1i32), 1i32) {
        let@memory v17 = and(i16_, 1i32)
        while xor(true, cast<bool>(sub(blocks, 1u32))) {
            if ne(v17, 0i32) {
            } else {
                break
            }
            v17 = sub(v17, 1i32)
            for@memory@unroll i18 = 0i32 while le 2i32 step 1i32 {
                v6 = add(bitcast<u32>(cast<u8>(in0[add(gid, 2u32)] as i32x4)), v6)
                v3 = floor_div(broadcast<2>(i18), i32x2(9, 0x9bcae365))
                v10 = max(floor_div@expanded(add(0x7ffffffei32, v8), bitcast<i32>(u16x2(0xff00))), v10)
            }
            io1[add(mul(gid, 4u32), 1u32)] as u8x4 = cast<u8>(broadcast<4>(v13))
            v10 = floor_div@expanded(floor_div(v10, v8), 7i32)
        }
        v4 = max(bitcast<i32>(floor_div@expanded(cast<u8>(broadcast<4>(i16_)), cast<u8>(in0[gid] as i32x4))), v4)
        let@memory v19 = warp_ballot<8>@expanded(or(eq@expanded(0x40000i32, v10), ge(v4, 10i32)))
        v9 = floor_div(max@expanded(min@expanded(in0[add(and(floor_div@expanded(v19, cast<u32>(extract(v11, 1u32))), 28u32), 2u32)], max@expanded(0x83d3b86i32, cast<i32>(v12))), 5i32), v9)
    }
    let@memory v20 = add(bitcast<i32x2>(cast<i64>(v9)), bitcast<i32x2>(u16x4(3, 128, 0xfffe, 0xffff)))
    for@memory@vectorize i21 = 0i32 while lt 4i32 step 1i32 {
        v10 = max(v10, cast<i32>(lt@expanded(v12, min@expanded(add@expanded(v13, 0u32), v6))))
        v8 = add(v8, i21)
    }
    v5 = floor_div(io1[mul(gid, 4u32)] as u32x2 align 8, v5)
    let@memory v22 = floor_div@expanded(cast<u32>(extract(p2, 2u32)), 5u32)
    while xor(true, cast<bool>(sub(blocks, 1u32))) {
        if and(ne(v22, 0u32), eq@expanded(min@expanded(max@expanded(cast<i32>(v22), 0x7fff017fi32), cast<i32>(extract(p2, 1u32))), max@expanded(-1i32, 0x8001ff00i32))) {
        } else {
            break
        }
        v22 = shr(v22, 8u32)
        v13 = max(v12, max(9u32, 0xffffffffu32))
        let@memory v23 = min@expanded(max@expanded(max(u32x2(0), v5), bitcast<u32x2>(cast<i64>(v9))), u32x2(0xada4cfb1))
        let@memory v24 = floor_div@expanded(floor_div@expanded(cast<u32>(extract(p2, 2u32)), 5u32), 15u32)
        while@unroll@irreducible xor(true, cast<bool>(sub(blocks, 1u32))) {
            if and(ne(v24, 0u32), ne@expanded(0x69ea4c03i32, 0i32)) {
            } else {
                break
            }
            v24 = shr(v24, 11u32)
            v5 = bitcast<u32x2>(cast<i64>(extract(v23, 0u32)))
            let@memory v25 = max(max(v10, min@expanded(max@expanded(cast<i32>(v22), 0x7fff017fi32), cast<i32>(extract(p2, 1u32)))), bitcast<i32>(cast<i8>(shuffle<0, 1, 2, 3>(v20, i32x2(11, 0xff7f01)))))
            out26[gid] = v25
        }
        let@memory v27 = warp_and<4>@expanded(bitcast<i32>(shuffle<1, 1>(cast<i16>(broadcast<2>(v24)), i16x2(0x8001))))
        out26[add(gid, 16u32)] = v27
    }
    let@memory v28 = warp_all<2>(lt(max@expanded(v9, v4), floor_div@expanded(v8, 1i32)))
    let@memory v29 = warp_max<8>(v12)
    let@memory v30 = warp_shuffle_up<8>(v10, 4u32)
    let@memory v31 = warp_all<8>@expanded(lt(floor_div(v30, -128i32), cast<i32>(threads)))
    v9 = floor_div@expanded(11i32, or(in0[gid], 1i32))
    let@memory v32 = warp_max<8>@expanded(max@expanded(floor_div@expanded(cast<i32>(v31), -3i32), v8))
    let@memory v33 = warp_and<8>(max@expanded(floor_div(0x80000000i32, 5i32), max@expanded(0x10100ffi32, in0[add(gid, 3u32)])))
    let@memory v34 = warp_xor<4>@expanded(cast<i32>(gt(v13, 2u32)))
    let@memory v35 = and(in0[3u32], 5i32)
    while@vectorize xor(true, cast<bool>(sub(blocks, 1u32))) {
        if and(ne(v35, 0i32), lt(v22, max(v22, add@expanded(11u32, v22)))) {
        } else {
            break
        }
        v35 = sub(v35, 1i32)
        for@memory@irreducible i36 = and(v22, 4u32) while ne 0u32 step 0xffffffffu32 {
            io1[mul(gid, 4u32)] as i32x2 = bitcast<i32x2>(cast<u64>(i36))
        }
        let@memory v37 = warp_add<8>@expanded(0x294d5634u32)
        v13 = add(v13, v37)
    }
    let@memory v38 = add@expanded(bitcast<i32x2>(0xfffffffffffffffeu64), floor_div@expanded(v11, i32x2(83, 10)))
    let@memory v39 = warp_shuffle_xor<8>(cast<i32>(le@expanded(bitcast<i32>(cast<u16>(broadcast<2>(v31))), min(max(extract(v38, 0u32), v34), 0xff7f7f80i32))), 5u32)
    let@memory v40 = warp_and<8>(cast<u32>(eq(0i32, min(max(floor_div@expanded(cast<i32>(v31), -3i32), v9), 9i32))))
    v31 = gt@expanded(max@expanded(min(max(floor_div@expanded(cast<i32>(v31), -3i32), v9), 9i32), v39), bitcast<i32>(v40))
    io1[add(mul(gid, 4u32), and(1u32, 1u32))] = v30
    let@memory v41 = warp_shuffle_up<8>(in0[and(bitcast<i32>(0x7ffffffu32), 7i32)], 4u32)
    v30 = max(add@expanded(0x3ffffffi32, v35), 127i32)
    let@memory v42 = warp_or<8>@expanded(in0[add(gid, 1u32)])
    out43[gid] = v3
    out44[gid] = v5
    out45[gid] = v6
    out46[gid] = v7
    out26[add(gid, 32u32)] = v8
    out43[add(gid, 16u32)] = v11
    out45[add(gid, 16u32)] = v12
    out45[add(gid, 32u32)] = v13
    out45[add(gid, 48u32)] = cast<u32>(v28)
    out45[add(gid, 64u32)] = v29
    out26[add(gid, 48u32)] = v30
    out45[add(gid, 80u32)] = cast<u32>(v31)
    out26[add(gid, 64u32)] = v32
    out26[add(gid, 80u32)] = v33
    out26[add(gid, 96u32)] = v34
    out26[add(gid, 112u32)] = v39
    out45[add(gid, 96u32)] = v40
    out26[add(gid, 128u32)] = v41
    out26[add(gid, 144u32)] = v42
}
