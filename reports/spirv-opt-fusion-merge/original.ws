warpsmith 1
blocks 1
threads 16
option spirv_passes = "private-to-local,ccp,compact-ids,ssa-rewrite,merge-blocks,reduce-load-size,local-redundancy-elimination,loop-fusion=64,simplify-instructions,eliminate-dead-code-aggressive"
buffer in0: i8[64] align 16 = [
    -22, -47, -105, 44, 57, -89, 0, 0, -127, 127, 17, -128, 127, -65, -3, 17,
    11, 2, 0, -3, -14, -71, -1, 0, -128, -90, 111, 127, -1, 6, 9,
]
buffer in1: i8[64] align 16 = [0, -1, -1, -127, -101, -128, 3]
buffer io2: i8[512] align 16 = [
    24, 3, 0, 4, 0, -107, 0, -1, -90, -7, 2, 127, 15, 0, 12, 126,
    -1, 0, 1, 127, 0, 127, -4, -3, 76, 31, 127, -109, -95, 2, -1, -91,
    6, 127, 1, 0, 2, 126, 1, -128, 10, 1, 9, -128, 0, 81, 127, 8,
    1, -127, -1, 126, 127, -1, 1, -3, -118, 0, 0, 80, 127,
]
buffer out23: i8[80] align 16
buffer out24: i8x4[16] align 16
buffer out25: u8x2[32] align 16
buffer out26: u8[16] align 16
param p3 = u8x4(1, 254, 111, 255)

kernel {
    shared s4: i8[512] align 16
    local l5: i8[32] align 16
    let@memory v6 = cast<i8>(broadcast<4>(gid))
    let@memory v7 = in0[add(gid, 28u32)]
    let@memory v8 = cast<u8>(in0[add(gid, 9u32)] as i8x2)
    let@memory v9 = cast<u8>(in1[add(gid, 30u32)])
    for@memory i10 = 0u32 while lt 32u32 step 1u32 {
        s4[add(mul(thread, 32u32), i10)] = xor(v7, cast<i8>(i10))
    }
    for@memory i11 = 0u32 while lt 32u32 step 1u32 {
        l5[add(0u32, i11)] = xor(shr(cast<i8>(v9), 1i8), cast<i8>(i11))
    }
    v7 = shr(v7, 2i8)
    v6 = shl(shr@fused(in0[add(gid, 22u32)] as i8x4, i8x4(7, 7, 2, 5)), and(v6, i8x4(7)))
    let@memory v12 = 1i8
    while true {
        if ne(v12, 0i8) {
        } else {
            break
        }
        v12 = sub(v12, 1i8)
        v8 = sub_sat(sub_sat@fused(cast<u8>(shuffle<0, 1>(v6, i8x4(7, 6, -34, 6))), v8), u8x2(45))
        v6 = sub@fused(cast<i8>(shuffle<0, 1, 2, 3>(v8, u8x2(252, 128))), v6)
        v7 = sub_sat@fused(in0[add(gid, 24u32)], sub_sat(v7, v7))
        if cast<bool>(and(sub_sat@fused(v7, v7), 1i8)) {
            break
        }
    }
    let@memory v13 = and(0u8, 5u8)
    while true {
        if ne(v13, 0u8) {
        } else {
            break
        }
        v13 = sub(v13, 1u8)
        v8 = mul_high(shr(sub_sat(v8, cast<u8>(in1[add(gid, 14u32)] as i8x2)), u8x2(7)), v8)
        v7 = sub@fused(cast<i8>(extract(v8, 1u32)), v7)
        s4[add(mul(thread, 32u32), and(cast<u32>(extract(p3, 0u32)), 22u32))] = v12
        if and(cast<bool>(v7), cast<bool>(and(v7, 1i8))) {
            break
        }
    }
    let@memory q14 = offset(io2, mul(gid, 32u32))
    v7 = q14[and(v12, 3i8)]
    q14 = offset(offset(io2, mul(gid, 32u32)), and(or@fused(v12, shl(-127i8, and(v7, 7i8))), 1i8))
    s4[add(mul(thread, 32u32), 15u32)] = sub@fused(add@fused(126i8, mul_high@fused(v12, v7)), fshr@fused(11i8, v7, 0i8))
    if ge(mul_high@fused(v12, -124i8), v7) {
        let@memory v15 = and(cast<i8>(shr(add(cast<u16>(12i8), cast<u16>(0i8)), 8u16)), 3i8)
        while true {
            if ne(v15, 0i8) {
            } else {
                break
            }
            v15 = sub(v15, 1i8)
            if ne(cast<u8>(2i8), fshl(v13, v13, 2u8)) {
                continue
            }
            q14 = select(ge(v7, v7), q14, q14)
            v8 = mul_high(v8, shr(sub_sat(v8, v8), u8x2(0)))
            if lt(sub_sat@fused(0i8, -1i8), cast<i8>(shr(add@fused(cast<i16>(extract(v6, 2u32)), mul(cast<i16>(v15), cast<i16>(sub_sat@fused(0i8, -1i8)))), 8i16))) {
                continue
            }
        }
    }
    switch and(fshr(v7, v12, v12), 7i8) {
        case 2, 7 {
            s4[add(mul(thread, 32u32), and(shr@fused(shl@fused(cast<u32>(extract(p3, 2u32)), cast<u32>(extract(p3, 0u32))), 16u32), 16u32))] = fshr@fused(in1[add(gid, 26u32)], q14[0i8], 5i8)
        }
        case 6 {
            q14 = offset(offset(io2, mul(gid, 32u32)), and(cast<i8>(cast<u8>(7i8)), 2i8))
        }
        case 8 {
            q14[11i8] = in1[gid]
        }
        default {
            v8 = shr(broadcast<2>(q14[12i8] as u8), and(or@fused(and(v8, u8x2(127)), and(shl(cast<u8>(in0[add(gid, 15u32)] as i8x2), u8x2(7)), u8x2(128))), u8x2(7)))
        }
    }
    v6 = sub_sat(i8x4(-97, -128, -101, 127), shl@fused(v6, and(v6, i8x4(7))))
    let@memory q16 = offset(s4, mul(thread, 32u32))
    let@memory v17 = shr@fused(shl(sub(v7, -128i8), 4i8), 6i8)
    let@memory v18 = shr@fused(shl@fused(q16[and(v17, 11i8)], 4i8), v12)
    v9 = shl(add@fused(25u8, shl(v13, v13)), 5u8)
    let@memory v19 = q16[2i8] as u8x2 align 2
    v7 = shr@fused(shl(6i8, 4i8), 2i8)
    q14[and(shl@fused(cast<i8>(extract(p3, 2u32)), cast<i8>(extract(p3, 0u32))), 5i8)] = mul_high@fused(cast<i8>(extract(q16[28i8] as u8x4 align 4, 1u32)), fshl(v18, cast<i8>(extract(v19, 1u32)), 2i8))
    let@memory v20 = v12
    v6 = shuffle<0, 6, 6, 5>(cast<i8>(l5[16u32] as u8x4 align 4), v6)
    v20 = xor(mul_high@fused(q16[4u8], v18), v20)
    q14 = offset(offset(io2, mul(gid, 32u32)), and(fshl(v18, cast<i8>(extract(v19, 1u32)), 2i8), 3i8))
    let@memory v21 = v9
    while true {
        if and(ne(v21, 0u8), ne(io2[add(mul(gid, 32u32), 20u32)], 1i8)) {
        } else {
            break
        }
        v21 = shr(v21, 2u8)
        v18 = shr@fused(shl@fused(shl@fused(cast<i8>(extract(p3, 2u32)), cast<i8>(extract(p3, 0u32))), 3i8), 2i8)
        let@memory v22 = cast<u8>(v20)
        while true {
            if ne(v22, 0u8) {
            } else {
                break
            }
            v22 = shr(v22, 4u8)
            v7 = xor(cast<i8>(cast<u8>(fshl@fused(fshl(v18, cast<i8>(extract(v19, 1u32)), 2i8), v18, v7))), v7)
            v6 = sub_sat(shl(i8x4(34, -128, 9, -128), i8x4(0)), fshl@fused(in1[add(gid, 25u32)] as i8x4, v6, v6))
        }
    }
    out23[gid] = s4[add(mul(thread, 32u32), 8u32)]
    out23[add(gid, 16u32)] = l5[24u32]
    out24[gid] = v6
    out23[add(gid, 32u32)] = v7
    out25[gid] = v8
    out26[gid] = v9
    out23[add(gid, 48u32)] = q14[7i8]
    out23[add(gid, 64u32)] = v18
    out25[add(gid, 16u32)] = v19
}
