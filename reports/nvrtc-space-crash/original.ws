warpsmith 1
blocks 1
threads 16
buffer in0: u64[32] align 16 = [
    2, 0x101ff7f7f0001ff, 0xfffffffffffffffd, 0xb3c60bba3684fe4e, 3, 8, 8, 0x88e4fea792beabff, 1, 1, 12, 1, 0x33ec4a240a1e87d7, 0xffffffff, 7, 1,
    0xfffffffffffffffe, 0x2de1a1fd0abf4c3e, 1, 4, 4, 0xe5339fe479fe82b8, 0x20000001, 0x8000, 0xd96a65a1535e713e, 0x3ebbb8e928188032, 0xffffffffffffffff, 1, 9, 0xfffffffffffffffe, 0x101ff7f7f017f7f, 0xb7c5f1659f2dbe18,
]
buffer io1: u64[32] align 16 = [0xff80000000000000, 0xf400a64b8f647748, 0x7f0001007f00ff, 0xfffffffffffffffe, 0xfffffffffffffffd, 0xc7e696cb31bdc750, 0x7fff]
buffer io2: i64[2] align 16 = [0xfd0e793122c4dcf3, 9]
constant c3: u64[2] align 16 = [0, 0xb5dc76744af2cb8b]
shared s4: u64[32] align 16
buffer out41: u64[192] align 16
buffer out60: u64x2[16]
buffer out61: i8[16] align 16

fn@inline f5(a6: u64, a7: ptr<generic, u64>) {
    local l8: u64[2] align 16
    let v9 = insert(when(in_space<constant>(when(gt@expanded(a6, 0u64), a7, a7)), cast<u64>(shuffle<0, 1>(convert<constant>@expanded(when(gt@expanded(a6, 0u64), a7, a7))[0u64] as i8x4, i8x4(2, 10, 0, -1))), broadcast<2>(c3[and(thread, 1u32)])), 0u32, cast<u64>(extract(a7[0u64] as i8x8, 4u32)))
    for@unroll4 i10 = 0u32 while lt 2u32 step 1u32 {
        l8[add(0u32, i10)] = xor(popcount(11u64), cast<u64>(i10))
    }
    let q11 = offset(c3, and(fshr@expanded@fused(11u64, c3[0u32], c3[1u32]), 6u64))
    v9 = add(v9, when(in_space<local>(offset(convert<generic>(c3), and(clz@expanded@fused(c3[and(thread, 1u32)]), 6u64))), broadcast<2>(convert<local>@expanded(offset(convert<generic>(c3), and(clz@expanded@fused(c3[and(thread, 1u32)]), 6u64)))[1u64]), insert(u64x2(0xfc00000000000000), 0u32, a6)))
    let v12 = cast<u64>(broadcast<2>(in_space<local>(when(cast<bool>(and(cast<i8>(thread), 1i8)), convert<generic>(c3), convert<generic>(q11)))))
    if in_space<local>(select(lt@expanded(0xffffffffffffffffu64, a6), a7, a7)) {
        let q13 = convert<local>(select(lt@expanded(0xffffffffffffffffu64, a6), a7, a7))
        v9 = add(v9, cast<u64>(broadcast<2>(in_space<local>(select(gt@expanded(a6, a6), a7, convert<generic>(l8))))))
        for i14 = 0xd6c0ea871f0c5ad1u64 while le add(0xd6c0ea871f0c5ad1u64, mul(and(add@fused(popcount@expanded(1u64), c3[1u32]), 3u64), 2u64)) step 2u64 {
            for i15 = and(add(cast<u32>(i14), cast<u32>(extract(v12, 0u32))), 3u32) while lt and(0x80008080u32, 2u32) step add(and(10u32, 1u32), 1u32) {
                v12 = add@fused(popcount@expanded(when(in_space<shared>(convert<generic>(c3)), cast<u64>(broadcast<2>(convert<shared>@expanded(convert<generic>(c3))[0u64] as u8)), v9)), v9)
                v9 = add(v9, cast<u64>(broadcast<2>(i15)))
            }
        }
        q13 = when(in_space<local>(select(lt(0u64, a6), convert<generic>(q13), convert<generic>(l8))), convert<local>(select(lt(0u64, a6), convert<generic>(q13), convert<generic>(l8))), l8)
        v9 = div(v9, clz@expanded@fused(u64x2(0x8000ff00008001, 0xbdbaf4792e0e8997)))
        v9 = add(v9, broadcast<2>(cast<u64>(extract(q13[1u64] as u8x2, 1u32))))
    } else {
        v9 = xor(v9, fshr@expanded(u64x2(0, 0xffffffffffffffff), u64x2(0xffffffffffffffff, 0), u64x2(58, 54)))
        for i16_ = 3u32 while ne 0u32 step 0xffffffffu32 {
            for i17 = 0xdd2059efu32 while ne add(0xdd2059efu32, mul(and(cast<u32>(c3[1u32]), 3u32), 0xfffffffeu32)) step 0xfffffffeu32 {
                v12 = add@expanded(add@fused(u64x2(0xea4b460fd51c3222, 0x7682b462b34473e7), popcount(v12)), clz@expanded@fused(v9))
                v9 = add(v9, cast<u64>(broadcast<2>(i17)))
            }
            q11 = select(eq(a6, a6), q11, c3)
            q11 = c3
            v9 = add(v9, cast<u64>(broadcast<2>(i16_)))
        }
        q11 = select(le(a6, a6), c3, c3)
        v12 = when(in_space<shared>(when(eq@expanded(a6, a6), convert<generic>(q11), convert<generic>(c3))), cast<u64>(shuffle<0, 1>(convert<shared>@expanded(when(eq@expanded(a6, a6), convert<generic>(q11), convert<generic>(c3)))[1u64] as u8x4@packed, u8x4(110))), add@expanded@fused(popcount@fused(v12), u64x2(0xffffffffffffffff)))
    }
    v9 = add(v9, broadcast<2>(cast<u64>(extract(q11[0u64] as i16x3, 0u32))))
    v9 = add(v9, v12)
    convert<local>(convert<generic>(l8))[0u32] as u8x3@packed = cast<u8>(shuffle<0, 1, 2>(v9, u64x2(0x6b748ce2928696f5, 0xffffffffffffffff)))
}

fn f18(a19: u64, a20: i8x8, a21: ptr<constant, u64>) -> u64 {
    local l22: u64[2] align 16
    let v23 = when(in_space<global>(when(ge(a19, a19), convert<generic>(c3), convert<generic>(c3))), convert<global>@expanded(when(ge(a19, a19), convert<generic>(c3), convert<generic>(c3)))[0u64]@volatile, clz(a19))
    for i24 = 0u32 while lt 2u32 step 1u32 {
        l22[add(0u32, i24)] = xor(a21[0u64], cast<u64>(i24))
    }
    for i25 = and(threads, 3u32) while ne 0u32 step 0xffffffffu32 {
        if in_space<constant>(offset(convert<generic>(a21), and(v23, 3u64))) {
            let q26 = convert<constant>@expanded(offset(convert<generic>(a21), and(v23, 3u64)))
            for@nounroll i27 = 0u32 while ne and(extract(cast<u32>(broadcast<2>(a19)), 0u32), 1u32) step 1u32 {
                l22[1u32] as u8x3@packed = cast<u8>(broadcast<3>(gid))
                v23 = add(v23, cast<u64>(i27))
            }
            v23 = xor(v23, add@expanded@fused(0xffffffffffffffffu64, popcount@fused(0u64)))
            v23 = add(v23, cast<u64>(extract(q26[0u64] as i8x4@packed, 1u32)))
        } else {
            if in_space<constant>(convert<generic>(a21)) {
                let q28 = convert<constant>@expanded(convert<generic>(a21))
                v23 = xor(cast<u64>(in_space<local>(select(cast<bool>(i25), convert<generic>(c3), convert<generic>(a21)))), v23)
                v23 = add(v23, when(in_space<global>(convert<generic>(c3)), convert<global>(convert<generic>(c3))[0u64], cast<u64>(in_space<shared>(convert<generic>(l22)))))
                v23 = add(v23, q28[0u64])
            } else {
                v23 = xor(extract(broadcast<2>(v23), 1u32), v23)
                let q29 = convert<generic>(l22)
                v23 = add@fused(popcount@fused(v23), c3[and(thread, 1u32)])
                v23 = add(v23, cast<u64>(q29[0u64] as i16))
            }
            let q30 = select(lt@expanded(a19, v23), convert<generic>(c3), convert<generic>(a21))
            v23 = add(v23, q30[0u64])
        }
    }
    if in_space<global>(select(ne@expanded(1u64, v23), convert<generic>(c3), convert<generic>(c3))) {
        let q31 = convert<global>(select(ne@expanded(1u64, v23), convert<generic>(c3), convert<generic>(c3)))
        v23 = cast<u64>(in_space<constant>(convert<generic>(a21)))
        v23 = xor(v23, when(in_space<global>(convert<generic>(q31)), cast<u64>(extract(convert<global>@expanded(convert<generic>(q31))[0u64] as u8x8, 0u32)), add@fused(cast<u64>(gid), popcount@fused(a19))))
        v23 = add(v23, q31[0u64])
    } else {
        v23 = div(when(in_space<local>(convert<generic>(c3)), convert<local>@expanded(convert<generic>(c3))[0i8]@volatile, add@expanded@fused(a19, popcount(0xffffffff00000000u64))), v23)
        v23 = when(in_space<local>(when(le(0u64, 0x9016f66d9ffa4f4eu64), convert<generic>(a21), convert<generic>(c3))), cast<u64>(convert<local>(when(le(0u64, 0x9016f66d9ffa4f4eu64), convert<generic>(a21), convert<generic>(c3)))[0u64] as u8), popcount@expanded@fused(v23))
    }
    return add(add(add@expanded@fused(popcount@expanded@fused(v23), clz(a19)), cast<u64>(extract(a20, 0u32))), v23)
}

kernel {
    local l32: u64[2] align 16
    let v33 = cast<u64>(broadcast<2>(gid))
    let v34 = c3[and(thread, 1u32)]
    let v35 = cast<i8>(in0[gid])
    for i36 = 0u32 while lt 2u32 step 1u32 {
        s4[add(mul(thread, 2u32), i36)] = xor(0x10001017f8000u64, cast<u64>(i36))
    }
    for i37 = 0u32 while lt 2u32 step 1u32 {
        l32[add(0u32, i37)] = xor(when(in_space<global>(when(ge@expanded(cast<u64>(v35), extract(v33, 1u32)), convert<generic>(c3), convert<generic>(c3))), cast<u64>(extract(convert<global>@expanded(when(ge@expanded(cast<u64>(v35), extract(v33, 1u32)), convert<generic>(c3), convert<generic>(c3)))[1u64] as i16x4, 2u32)), v34), cast<u64>(i37))
    }
    l32[and(8u32, 1u32)] = add@expanded@fused(cast<u64>(v35), popcount(c3[and(v34, 1u64)]))
    if in_space<shared>(when(cast<bool>(and(v34, 1u64)), convert<generic>(c3), convert<generic>(offset(in0, and(add(cast<u32>(v35), 128u32), 30u32))))) {
        let q38 = convert<shared>(when(cast<bool>(and(v34, 1u64)), convert<generic>(c3), convert<generic>(offset(in0, and(add(cast<u32>(v35), 128u32), 30u32)))))
        if in_space<constant>(convert<generic>(offset(in0, and(add@expanded(cast<u32>(c3[0u32]), 256u32), 30u32)))) {
            let q39 = convert<constant>(convert<generic>(offset(in0, and(add@expanded(cast<u32>(c3[0u32]), 256u32), 30u32))))
            let v40 = atomic max(s4, mul(thread, 2u32), extract(clz@fused(broadcast<2>(v34)), 0u32))
            out41[gid] = cast<u64>(extract(q39[and(add@expanded@fused(popcount@expanded@fused(c3[0u32]), 0xe36197740ade692au64), 1u64)] as i8x4, 3u32))
            v34 = add(v34, v40)
        } else {
            if in_space<local>(offset(convert<generic>(c3), 6u64)) {
                let q42 = convert<local>@expanded(offset(convert<generic>(c3), 6u64))
                convert<generic>(s4)[add(mul(thread, 2u32), and(s4[mul(thread, 2u32)] as u32@volatile, 1u32))] as i16x2@packed = cast<i16>(broadcast<2>(v35))
                v34 = add(v34, cast<u64>(q42[1u64] as u16))
            } else {
                v35 = add@expanded(v35, cast<i8>(v34))
                v33 = when(in_space<shared>(when(le@expanded(0xffffffffffffffffu64, 4u64), convert<generic>(q38), convert<generic>(offset(in0, 30u32)))), cast<u64>(broadcast<2>(convert<shared>@expanded(when(le@expanded(0xffffffffffffffffu64, 4u64), convert<generic>(q38), convert<generic>(offset(in0, 30u32))))[0u64] as u8)), add@expanded@fused(cast<u64>(broadcast<2>(v35)), cast<u64>(broadcast<2>(v35))))
                v35 = when(in_space<constant>(when(ne@expanded(-1i8, cast<i8>(in0[gid])), convert<generic>(q38), convert<generic>(offset(in0, and(when(in_space<global>(convert<generic>(c3)), cast<u32>(extract(convert<global>@expanded(convert<generic>(c3))[1u64] as i8x8@packed, 3u32)), cast<u32>(extract(v33, 1u32))), 30u32))))), convert<constant>@expanded(when(ne@expanded(-1i8, cast<i8>(in0[gid])), convert<generic>(q38), convert<generic>(offset(in0, and(when(in_space<global>(convert<generic>(c3)), cast<u32>(extract(convert<global>@expanded(convert<generic>(c3))[1u64] as i8x8@packed, 3u32)), cast<u32>(extract(v33, 1u32))), 30u32)))))[0u64] as i8, when(in_space<global>(convert<generic>(q38)), cast<i8>(extract(convert<global>@expanded(convert<generic>(q38))[1u64] as u8x3@packed, 2u32)), 127i8))
                f5(cast<u64>(q38[1u64] as i8), convert<generic>(l32))
            }
        }
        for i43 = 0u64 while lt and(ctz@expanded@fused(in0[1u32]), 1u64) step 1u64 {
            let v44 = atomic and(convert<generic>(s4), mul(thread, 2u32), 1u64)
            v34 = add(v34, i43)
            v34 = add(v34, v44)
        }
        v35 = xor(v35, clz@expanded(q38[0u64] as i8))
        if in_space<shared>(when(ne(cast<i8>(in0[add(gid, 1u32)]), cast<i8>(c3[and(thread, 1u32)])), convert<generic>(offset(in0, 30u32)), convert<generic>(c3))) {
            let q45 = convert<shared>@expanded(when(ne(cast<i8>(in0[add(gid, 1u32)]), cast<i8>(c3[and(thread, 1u32)])), convert<generic>(offset(in0, 30u32)), convert<generic>(c3)))
            if in_space<global>(convert<generic>(offset(in0, and(cast<u32>(q45[and(fshr@fused(in0[0u32], c3[0u32], cast<u64>(block)), 1u64)]), 30u32)))) {
                let q46 = convert<global>@expanded(convert<generic>(offset(in0, and(cast<u32>(q45[and(fshr@fused(in0[0u32], c3[0u32], cast<u64>(block)), 1u64)]), 30u32))))
                v34 = add@expanded(v34, in0[add(gid, 1u32)])
                v34 = add(v34, cast<u64>(extract(q46[0u64] as i8x4, 2u32)))
            } else {
                v34 = fshr@fused(cast<u64>(v35), add@expanded@fused(popcount@expanded@fused(v34), v34), 28u64)
                let v47 = atomic xor(s4, mul(thread, 2u32), 0x68402ce424e791d1u64)
                io1[mul(gid, 2u32)] = v47
                v47 = s4[add(mul(thread, 2u32), and(cast<u32>(v34), 1u32))]
                v34 = add(v34, v47)
            }
            let v48 = atomic or(s4, add(mul(thread, 2u32), 1u32), 0xdbba7f682c2cfa04u64)
            for@unroll4 i49 = 0xffffffffu32 while le add(0xffffffffu32, mul(and(cast<u32>(extract(convert<generic>(io1)[mul(gid, 2u32)] as i8x8@packed, 1u32)), 3u32), 3u32)) step 3u32 {
                v35 = add(v35, q45[1u64] as i8)
                v34 = add(cast<u64>(in_space<shared>(convert<generic>(io2))), v34)
                let v50 = atomic and(convert<generic>(io1), mul(gid, 2u32), cast<u64>(v35))
                if cast<bool>(v50) {
                    continue
                }
                out41[add(gid, 16u32)] = cast<u64>(i49)
                v48 = add(v48, v50)
            }
            q45 = when(ne(-27i8, v35), q45, q45)
            out41[add(gid, 32u32)] = cast<u64>(extract(q45[1u64] as i8x4, 1u32))
            out41[add(gid, 48u32)] = v48
        } else {
            q38 = offset(q38, and(when(in_space<shared>(select(ne@expanded(12u64, v34), convert<generic>(q38), convert<generic>(c3))), convert<shared>(select(ne@expanded(12u64, v34), convert<generic>(q38), convert<generic>(c3)))[0u64], 1u64), 6u64))
            let v51 = atomic xor(io1, add(mul(gid, 2u32), and(add(0xffffffffu32, cast<u32>(in0[1u32])), 1u32)), when(in_space<constant>(select(gt@expanded(v34, 0u64), convert<generic>(c3), convert<generic>(offset(in0, and(when(in_space<shared>(convert<generic>(offset(in0, and(add@expanded@fused(7u32, cast<u32>(c3[1u32])), 30u32)))), cast<u32>(extract(convert<shared>(convert<generic>(offset(in0, and(add@expanded@fused(7u32, cast<u32>(c3[1u32])), 30u32))))[0u64] as u8x3, 1u32)), cast<u32>(v34)), 30u32))))), cast<u64>(extract(convert<constant>@expanded(select(gt@expanded(v34, 0u64), convert<generic>(c3), convert<generic>(offset(in0, and(when(in_space<shared>(convert<generic>(offset(in0, and(add@expanded@fused(7u32, cast<u32>(c3[1u32])), 30u32)))), cast<u32>(extract(convert<shared>(convert<generic>(offset(in0, and(add@expanded@fused(7u32, cast<u32>(c3[1u32])), 30u32))))[0u64] as u8x3, 1u32)), cast<u32>(v34)), 30u32)))))[0i8] as i8x4, 3u32)), cast<u64>(in_space<global>(convert<generic>(q38)))))
            v51 = div(q38[1u64], v51)
            let v52 = atomic add(io1, add(mul(gid, 2u32), 1u32), when(in_space<shared>(select(gt(v35, v35), convert<generic>(offset(in0, and(cast<u32>(v51), 30u32))), convert<generic>(q38))), convert<shared>(select(gt(v35, v35), convert<generic>(offset(in0, and(cast<u32>(v51), 30u32))), convert<generic>(q38)))[and(fshr@expanded(in0[0u32], cast<u64>(block), 48u64), 1u64)], div@expanded(v34, v34)))
            out41[add(gid, 64u32)] = v51
            v34 = add(v34, v52)
        }
        v34 = add(v34, cast<u64>(extract(q38[0u64] as i8x4@packed, 0u32)))
    } else {
        f5(v34, when(ge(v34, 0u64), convert<generic>(offset(io1, mul(gid, 2u32))), convert<generic>(offset(s4, mul(thread, 2u32)))))
    }
    v33 = ctz(v33)
    if in_space<constant>(when(cast<bool>(extract(v33, 0u32)), convert<generic>(c3), convert<generic>(c3))) {
        let q53 = convert<constant>@expanded(when(cast<bool>(extract(v33, 0u32)), convert<generic>(c3), convert<generic>(c3)))
        atomic or(io2, 1u32, when(in_space<constant>(when(eq@expanded(v34, 0u64), convert<generic>(q53), convert<generic>(q53))), cast<i64>(convert<constant>(when(eq@expanded(v34, 0u64), convert<generic>(q53), convert<generic>(q53)))[0u64]), 0xf000000000000000i64))
        v33 = cast<u64>(broadcast<2>(in_space<shared>(when(gt@expanded(v35, -1i8), convert<generic>(q53), convert<generic>(q53)))))
        v33 = when(in_space<shared>(convert<generic>(q53)), cast<u64>(shuffle<0, 1>(convert<shared>@expanded(convert<generic>(q53))[and(cast<u64>(extract(s4[add(mul(thread, 2u32), 1u32)] as i8x4, 3u32)), 1u64)] as i8x4, i8x4(-8))), fshr@fused(v33, cast<u64>(broadcast<2>(v35)), v33))
        out41[add(gid, 80u32)] = q53[1u64]
    } else {
        if in_space<shared>(convert<generic>(offset(s4, mul(thread, 2u32)))) {
            let q54 = convert<shared>(convert<generic>(offset(s4, mul(thread, 2u32))))
            if in_space<global>(when(false, convert<generic>(offset(s4, mul(thread, 2u32))), convert<generic>(q54))) {
                let q55 = convert<global>@expanded(when(false, convert<generic>(offset(s4, mul(thread, 2u32))), convert<generic>(q54)))
                atomic or(io2, 0u32, clz@expanded@fused(cast<i64>(v34)))
                out41[add(gid, 96u32)] = cast<u64>(extract(q55[1u64] as u8x4, 2u32))
            } else {
                v33 = add@fused(v33, popcount@expanded(cast<u64>(broadcast<2>(in_space<local>(select(ne@expanded(v34, v34), convert<generic>(l32), convert<generic>(l32)))))))
            }
            atomic or(io2, 1u32, -2i64)
            if in_space<shared>(convert<generic>(q54)) {
                let q56 = convert<shared>@expanded(convert<generic>(q54))
                v34 = ctz@fused(popcount@fused(v34))
                v34 = add(v34, q56[1u64]@volatile)
            } else {
                v35 = cast<i8>(c3[and(popcount@expanded@fused(cast<u32>(v34)), 1u32)] as u8)
                v34 = cast<u64>(extract(convert<global>(convert<generic>(io1))[add(mul(gid, 2u32), 1u32)] as i16x2@packed, 0u32))
                v35 = when(in_space<constant>(convert<generic>(q54)), extract(convert<constant>(convert<generic>(q54))[1u64] as i8x4@packed, 3u32), v35)
            }
            if in_space<shared>(convert<generic>(q54)) {
                let q57 = convert<shared>(convert<generic>(q54))
                let v58 = f18(fshr@fused(v34, v34, 61u64), ctz@expanded(broadcast<8>(v35)), when(in_space<constant>(offset(convert<generic>(offset(in0, and(cast<u32>(extract(v33, 0u32)), 30u32))), and(add@fused(v34, v34), 1u64))), convert<constant>(offset(convert<generic>(offset(in0, and(cast<u32>(extract(v33, 0u32)), 30u32))), and(add@fused(v34, v34), 1u64))), c3))
                l32[0u32] as u8x8 = popcount@fused(cast<u8>(broadcast<8>(v58)))
                v58 = add@fused(popcount@expanded(clz@fused(0xfffffffffffffffeu64)), 0x7ffffffffffu64)
                v34 = add(v34, q57[1u64])
                v34 = add(v34, v58)
            } else {
                v34 = xor(v34, ctz@expanded(extract(v33, 1u32)))
            }
            out41[add(gid, 112u32)]@volatile = q54[0u64]
        } else {
            v35 = extract@packed(cast<i8>(broadcast<2>(v34)), 0u32)
            for i59 = 0u32 while ne and(div@fused(cast<u32>(in0[1u32]), cast<u32>(c3[0u32])), 2u32) step 1u32 {
                v33 = div@expanded@fused(fshr@expanded(u64x2(1, 0), u64x2(0xffffffffffffffff), v33), u64x2(127, 124))
                out41[add(gid, 128u32)] = cast<u64>(i59)
            }
        }
        v33 = add@expanded@fused(popcount@fused(add@expanded@fused(popcount(v33), v33)), v33)
        v33 = add(v33, in0[and(ctz(256u32), 30u32)] as u64x2 align 16)
    }
    out41[add(gid, 144u32)] = s4[mul(thread, 2u32)]
    out41[add(gid, 160u32)] = cast<u64>(extract(l32[0u32] as i8x3@packed, 2u32))
    out60[gid] = v33
    out41[add(gid, 176u32)]@volatile = v34
    out61[gid] = v35
}
