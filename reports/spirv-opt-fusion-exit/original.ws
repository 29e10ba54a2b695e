warpsmith 1
blocks 1
threads 64
option spirv_passes = "scalar-replacement=100,simplify-instructions,loop-invariant-code-motion,simplify-instructions,merge-blocks,remove-duplicates,ssa-rewrite,local-redundancy-elimination,eliminate-dead-branches,combine-access-chains,vector-dce,loop-fusion=64"
buffer in0: i16[128] = [
    0x8001, -128, -4, 127, 7, 1, 0x5c72, -2, 10, 0, 0x8000, 0x4f55, 0xaaa2, 0x5e90, -1, 12,
    0x9fb6, 2, -2, 0x8000, 8, 0x1782, -255, -1, 0x95b1, 0, 4, 128, 0x8000, 0xa025, 1, 837,
    0xddf1, 1, 0x2daf, 2, 17, 0x7fff, 0x8000, 0x6459, 0x2bf2, 256, -128, 11, 0x525e, 0xf528, 0xf28f, 255,
    0x1bdd, 7, 0xf43e, 0x8001, 0x7fff, 0, 64, -128, 0x7fff, 7, -255, 0x8001, 0,
]
buffer io1: i16[512] align 16 = [
    0, 0x8000, 1, 0x7ffe, 0x7fff, 0x3068, 8, 0xab5, 127, 0x73d9, 128, 0x728f, 0, 0x7fff, -3, 1,
    -1, 0x4330, 0xca2a, 0x8001, 1, 0x6635, 0x8001, 0x3d87, 128, 0xa081, 2, 9, 0, 8, 0xba17, 384,
    -2, 0x4f78, 0x8000, 0x8585, 0x3ff, 0x8000, -224, 0x5d84, -256, -128, 0x7fff, 127, 0x8000, 927, 0x7ffe, 3,
    0x8001, -16, 0x8001, 0x8000, 0x8000, -4, 0xe8b2, 4, 128, 0x1001, 0xd5c3, 0, 0x7fff,
]
shared s2: i16[512]
buffer out20: i16[192] align 16
buffer out21: i32x2[128] align 16
buffer out22: i32[64] align 16
param p3 = 0x5be0d057i32

kernel {
    let v4 = cast<i32>(in0[add(gid, 5u32)] as i16x2)
    let v5 = cast<i32>(in0[add(gid, 2u32)])
    let v6 = in0[add(gid, 6u32)]
    for@rotated i7 = 0u32 while lt 8u32 step 1u32 {
        s2[add(mul(thread, 8u32), i7)] = xor(v6, cast<i16>(i7))
    }
    barrier
    v4 = add(s2[add(mul(rem(add(thread, cast<u32>(v6)), 64u32), 8u32), and(or@fused(cast<u32>(v5), 0x7f000000u32), 3u32))] as i32x2, v4)
    v6 = io1[add(mul(add(mul(block, 64u32), rem(and(thread, cast<u32>(p3)), 64u32)), 8u32), 7u32)]
    let q8 = offset(offset(s2, mul(rem(xor(thread, cast<u32>(v6)), 64u32), 8u32)), 1i32)
    let q9 = offset(offset(s2, mul(rem(add(thread, cast<u32>(p3)), 64u32), 8u32)), and(extract(v4, 1u32), 1i32))
    v6 = q8[2i32]
    barrier
    let v10 = not@fused(add@fused(popcount(v6), v6))
    let v11 = and(add@fused(v5, cast<i32>(v10)), 3i32)
    while ne(v11, 0i32) {
        v11 = sub(v11, 1i32)
        for@rotated i12 = 3i32 while le and(p3, 7i32) step add(and(cast<i32>(in0[6u32]), 1i32), 1i32) {
            v5 = cast<i32>(s2[add(mul(rem(add(thread, 31u32), 64u32), 8u32), and(cast<u32>(in0[3u32]), 2u32))] align 1)
            v5 = add(v5, i12)
        }
    }
    io1[add(mul(add(mul(block, 64u32), rem(add(thread, 29u32), 64u32)), 8u32), and(cast<u32>(shr(mul@fused(cast<i64>(cast<u32>(v11)), cast<i64>(1u32)), 31i64)), 5u32))]@volatile = add_exact@fused(6i16, mul_exact(and(v6, 127i16), and(extract(s2[mul(rem(add(thread, 31u32), 64u32), 8u32)] as i16x2 stride 4, 1u32), 127i16)))
    v4 = insert(shuffle<1, 1>(cast<i32>(broadcast<2>(gid)), v4), and(add@fused(v5, cast<i32>(v10)), 1i32), extract(v4, and(add(p3, v5), 1i32)))
    let v13 = 9i32
    while@rotated true {
        if ne(v13, 0i32) {
        } else {
            break
        }
        v13 = sub(v13, 1i32)
        let v14 = and(cast<i32>(cast<i16>(v13)), 2i32)
        while@rotated ne(v14, 0i32) {
            v14 = sub(v14, 1i32)
            v10 = xor(v10, ctz@fused(v10))
        }
    }
    let q15 = offset(io1, mul(add(mul(block, 64u32), rem(add(thread, 29u32), 64u32)), 8u32))
    v10 = sub(cast<i16>(block), v10)
    let v16 = and(cast<i32>(in0[6u32]), 2i32)
    while@rotated ne(v16, 0i32) {
        v16 = sub(v16, 1i32)
        v5 = or@fused(shl(extract(v4, 1u32), 9i32), p3)
        q15 = select(le(2i32, 0i32), q15, offset(io1, mul(add(mul(block, 64u32), rem(add(thread, 29u32), 64u32)), 8u32)))
        for@rotated i17 = and(cast<i32>(cast<u32>(v5)), 7i32) while ne 0i32 step -1i32 {
            let v18 = and(q15[0i32] as i32 align 4, 1i32)
            while true {
                if and(ne(v18, 0i32), lt(reverse@fused(v18), cast<i32>(q15[1i32]@volatile))) {
                } else {
                    break
                }
                v18 = sub(v18, 1i32)
                io1[mul(add(mul(block, 64u32), rem(add(thread, 29u32), 64u32)), 8u32)] as i16x2 stride 1 = i16x2(383)
                v4 = mul(v4, not(mul(cast<i32>(in0[add(gid, 7u32)] as i16x2), cast<i32>(cast<i16>(broadcast<2>(i17))))))
                v5 = mul_exact(and(v5, 0x7fffi32), and(bitcast<i32>(add(cast<u16>(broadcast<2>(p3)), cast<u16>(broadcast<2>(v10)))), 0x7fffi32))
                q15 = when(cast<bool>(v5), offset(io1, mul(add(mul(block, 64u32), rem(add(thread, 29u32), 64u32)), 8u32)), offset(io1, mul(add(mul(block, 64u32), rem(add(thread, 29u32), 64u32)), 8u32)))
            }
        }
    }
    s2[add(mul(rem(add(thread, 31u32), 64u32), 8u32), 4u32)] as i16x2 stride 2@volatile = i16x2(8, 0x7fff)
    let v19 = popcount@fused(q15[4i32] as i32x2 align 8)
    v19 = sub_exact(v19, cast<i32>(shuffle<0, 1>(q15[1i32] as u8x4, u8x4(127))))
    out20[gid] = extract(s2[add(mul(rem(add(thread, 31u32), 64u32), 8u32), 4u32)] as i16x2 stride 2, 0u32)
    out21[gid] = v4
    out22[gid] = v5
    out20[add(gid, 64u32)] = v6
    out20[add(gid, 128u32)] = q15[0i32]
    out21[add(gid, 64u32)] = v19
}
