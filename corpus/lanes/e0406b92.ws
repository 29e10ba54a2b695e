warpsmith 1
blocks 2
threads 32
option arch = "sm_89"
buffer in0: u8x2[128] align 16 = [
    9, 0, 1, 252, 109, 10, 30, 0, 255, 1, 0, 11, 0, 10, 12, 1,
    253, 12, 188, 0, 70, 0, 255, 4, 1, 0, 254, 7, 123, 1, 1,
]
buffer out15: u8x2[256] align 16
buffer out16: u8x4[64] align 16
buffer out17: u8[128] align 16

kernel {
    local l1: u8x2[2] align 8
    let v3 = cast<u8>(thread)
    let v4 = shuffle<0, 1, 2, 3>(in0[add(gid, 1u32)], u8x2(236, 8))
    for i5 = 0u32 while lt 2u32 step 1u32 {
        l1[add(0u32, i5)] = cast<u8>(cast<i16>(broadcast<2>(thread)))
    }
    v3 = sub_sat(extract@packed(abs@packed(shuffle<0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7>(v4, u8x4(126, 113, 11, 10))), 3u32), add(extract(v4, 3u32), 207u8))
    v4 = xor(v4, shuffle<0, 1, 2, 3>(neg@expanded@fused(add@fused(abs@expanded(shuffle<0, 1>(u8x4(4, 234, 7, 8), u8x4(1, 0, 255, 146))), cast<u8>(broadcast<2>(gid)))), u8x2(255)))
    let v6 = insert(cast<u8>(add_sat@fused(broadcast<2>(thread), cast<u32>(broadcast<2>(v3)))), 1u32, v3)
    let v7 = shr(v6, and(insert(cast<u8>(broadcast<2>(thread)), 1u32, v3), u8x2(7)))
    let v8 = min@fused(max(u8x2(0), cast<u8>(broadcast<2>(thread))), v7)
    let v9 = max@fused(add(255u8, extract(in0[gid], 0u32)), v3)
    let v18 = shuffle<0, 0>(neg(v7), vector(1u8, v9))
    v6 = add(v6, v18)
    let v10 = xor@fused(u8x2(255, 0), u8x2(255))
    let v11 = cast<u8>(extract(neg@fused(i16x2(-1, 0x8000)), 0u32))
    let v12 = xor@fused(cast<u8>(xor@fused(0x8000i16, cast<i16>(0u8))), xor@fused(0u8, v9))
    let v19 = neg@expanded@fused(add@fused(abs@expanded(v6), v7))
    l1[0u32] = v10
    let v13 = vector(1u8, extract(xor(broadcast<4>(v9), u8x4(4, 234, 7, 8)), 2u32))
    let v14 = sub@fused(in0[gid], v13)
    out15[gid] = reverse@packed(l1[0u32])
    out16[gid] = v4
    out15[add(gid, 64u32)] = v8
    out17[gid] = v11
    out15[add(gid, 192u32)] = v14
}
