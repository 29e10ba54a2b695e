warpsmith 1
blocks 2
threads 32
option arch = "sm_89"
option llc_opt = "0"
buffer in0: i16x2[128] align 16 = [
    9, 0, 1, -4, 109, 10, 30, 0x8000, -1, 1, 0, 11, 0, 10, 12, 1,
    -3, 12, -68, 0x8000, 70, 0, 0x7fff, 4, 1, 0, -2, 7, 123, 1, 1,
]
buffer out15: i16x2[256] align 16
buffer out16: i16x4[64] align 16
buffer out17: i16[192] align 16

kernel {
    local l1: i16x2[2] align 8
    let v3 = cast<i16>(thread)
    let v4 = shuffle<0, 1, 2, 3>(in0[add(gid, 1u32)], i16x2(-20, 8))
    for i5 = 0u32 while lt 2u32 step 1u32 {
        l1[add(0u32, i5)] = div(broadcast<2>(v3), max(cast<i16>(broadcast<2>(i5)), i16x2(1)))
    }
    v4 = xor(v4, shuffle<0, 1, 2, 3>(neg@expanded@fused(add@fused(abs@expanded(shuffle<0, 1>(i16x4(4, -22, 7, 8), i16x4(1, 0x8000, 0x7fff, -110))), cast<i16>(broadcast<2>(gid)))), i16x2(-1)))
    let v6 = insert(cast<i16>(broadcast<2>(thread)), 1u32, v3)
    let v7 = shr(v6, and(or(i16x2(0x9b7c, 0x1264), and(insert(cast<i16>(broadcast<2>(thread)), 1u32, v3), i16x2(7))), i16x2(15)))
    let v8 = min@fused(max(i16x2(0), cast<i16>(broadcast<2>(thread))), v7)
    let v9 = max@fused(add(0x7fffi16, extract(in0[gid], 0u32)), v3)
    let v18 = shuffle<0, 0>(neg(i16x2(8)), vector(1i16, v9))
    v6 = add(v6, v18)
    let v10 = neg@fused(i16x2(-1, 0x8000))
    let v11 = xor@fused(0x8000i16, v9)
    let v12 = xor@fused(0i16, or(xor@fused(0x8000i16, v9), 5i16))
    let v19 = neg@expanded@fused(add@fused(abs@expanded(v6), v7))
    v8 = add(v8, v19)
    l1[0u32] = v10
    let v20 = when(eq(v11, min@fused(max(cast<i16>(blocks), v11), v3)), v11, min(v9, v11))
    out17[add(gid, 128u32)] = v20
    let v13 = vector(1i16, extract(xor(broadcast<4>(v9), i16x4(4, -22, 7, 8)), 2u32))
    let v14 = sub@fused(in0[gid], v13)
    out15[gid] = l1[0u32]
    out16[gid] = v4
    out15[add(gid, 64u32)] = v8
    out15[add(gid, 128u32)] = v10
    out17[gid] = v11
    out15[add(gid, 192u32)] = v14
}
