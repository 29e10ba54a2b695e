warpsmith 1
blocks 2
threads 32
option arch = "sm_89"
buffer in0: i32x2[128] align 16 = [
    9, 0x7f7f0000, 1, -4, 0xac00b16d, 10, 0x568641e, 0x80000000, 0x3ffffff, 0x80000001, 0x7f7f0000, 0x1020140b, 0x10000, 0xa4e080a, 12, 1,
    -3, 12, 0x604741bc, 0x80000000, 0xebe6c446, 0x400000, 0x7fffffff, 4, 0x80000001, 0, 0x7ffffffe, 7, 0x4549f97b, 0x80010001, 0xffff7f01,
]
buffer out15: i32x2[256] align 16
buffer out16: i32x4[64]
buffer out17: i32[128] align 16
buffer out21: u32x8[64]

kernel {
    local l1: i32x2[2]
    let v3 = cast<i32>(thread)
    let v4 = shuffle<0, 1, 2, 3>(in0[add(gid, 1u32)], i32x2(0x458cb9ec, 8))
    let i5 = 0u32
    l1[add(0u32, i5)] = xor(broadcast<2>(v3), cast<i32>(broadcast<2>(i5)))
    v4 = xor(v4, i32x4(4, 0xee7e5aea, 0x29fa1a07, 8))
    v3 = extract(shuffle<0, 1, 2, 3, 4, 5, 6, 7>(v4, i32x4(11, 0xab200910, 0, 12)), 3u32)
    let v6 = insert(cast<i32>(broadcast<2>(thread)), 1u32, v3)
    let v7 = shr(v6, insert(cast<i32>(broadcast<2>(thread)), 1u32, v3))
    let v8 = min@fused(max(i32x2(0), cast<i32>(broadcast<2>(thread))), v7)
    let v9 = max@fused(add(0x180007fi32, extract(in0[gid], 0u32)), v3)
    let v18 = shuffle<0, 0>(neg(v7), vector(0x80000001i32, v9))
    v6 = add(v6, v18)
    let v10 = xor@fused(i32x2(0x7fff, 0x1010180), max@fused(v7, i32x2(0x7f7f8001)))
    let v11 = xor@fused(0x7f800180i32, v9)
    let v12 = xor@fused(0i32, xor@fused(0x7ffffffei32, 2i32))
    let v19 = neg@expanded@fused(abs@expanded(v6))
    v8 = add(v8, v19)
    l1[0u32] = v10
    let v13 = vector(1i32, v9)
    let v14 = sub@fused(in0[gid], v13)
    out15[gid] = l1[0u32] align 2
    out16[gid] = v4
    out15[add(gid, 64u32)] = v8
    out15[add(gid, 128u32)] = v10
    out17[gid] = v11
    out17[add(gid, 64u32)] = v12
    let v20 = ramp<8>(gid, cast<u32>(extract(v14, 0u32)))
    out21[gid] = v20
    out15[add(gid, 192u32)] = v14
}
