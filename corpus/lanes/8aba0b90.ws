warpsmith 1
blocks 2
threads 32
option arch = "sm_89"
buffer in0: i16x2[128] align 16 = [-512, 0, 0x807f, 0x8000, 0xb0e8, 257, 1]
buffer out15: i16x2[256] align 16
buffer out16: i16x4[64] align 16
buffer out17: i16[128] align 16
buffer io21: i16x2[128] align 16 = [
    0, 5, 0xdd4, 0x8000, 0x7ffe, 0x5cfd, 0xa550, -4, 0x7ffe, 0x7f00, 0x8000, 11, 0, 383, 8, 256,
    12, -1, 0, -1, 0x7354, 0xadb, 0x859, 994, 0x43aa, -341, 1, 12, 0xd87d, 0xc3b2, 7, 0x7f00,
    0, 0x4523, 0xf04b, 1, 0xa145, -256, -256, 0xe593, 0xdaf4, 12, 15, -128, 0x8000, 0x8000, 0x17f2, 0,
    7, 0x8000, 2, 0x3cc5, 511, 0xf990, 4, 256, 256, -4, -1, 12, 0x1ef8,
]

kernel {
    local l1: i16x2[2] align 8
    let v3 = cast<i16>(thread)
    let v4 = shuffle<0, 1, 2, 3>(in0[add(gid, 1u32)], i16x2(-20, 8))
    for i5 = 0u32 while lt 2u32 step 1u32 {
        l1[add(0u32, i5)] = div(broadcast<2>(v3), clz(cast<i16>(broadcast<2>(i5))))
    }
    v4 = xor(v4, shuffle<0, 1, 2, 3>(insert(shuffle<0, 1>(v4, i16x4(0x2001)), 1u32, cast<i16>(thread)), i16x2(-1)))
    let v6 = insert(cast<i16>(broadcast<2>(thread)), 1u32, v3)
    let v7 = shr(v6, and(insert(cast<i16>(broadcast<2>(thread)), 1u32, v3), i16x2(7)))
    let v8 = min@fused(max(i16x2(0), cast<i16>(broadcast<2>(thread))), v7)
    let v9 = max@fused(add(0x7fffi16, extract(in0[gid], 0u32)), v3)
    let v18 = shuffle<0, 0>(neg(i16x2(8)), vector(1i16, shl(v9, 0i16)))
    v6 = add(v6, v18)
    let v10 = i16x2(-1, 0x8000)
    let v11 = xor@fused(0x8000i16, v9)
    let v12 = xor@fused(0i16, or(xor@fused(0x8000i16, v9), 5i16))
    let v19 = neg@expanded@fused(add@fused(abs@expanded(v6), v7))
    v8 = add(v8, i16x2(-1))
    l1[0u32] = v10
    let v14 = sub@fused(in0[gid], i16x2(-1))
    io21[mul(gid, 2u32)]@packed = broadcast<2>@packed(v12)
    v12 = clz@fused(v12)
    out15[gid] = l1[0u32]
    out16[gid] = v4
    out15[add(gid, 64u32)] = v8
    out17[gid] = v11
    out15[add(gid, 192u32)] = neg(v14)
    out15[add(gid, 128u32)] = v10
}
