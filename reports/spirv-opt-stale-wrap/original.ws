warpsmith 1
blocks 2
threads 48
buffer in0: u64[128] align 16 = [0xfffffffffffffffe, 0x807f008000018080, 0xdce1b0c47f6be549, 0xffffffffffffffff, 0x400000000000001, 0x8ed656374540e543, 0x8639f71e15303a35]
buffer in1: u64[128] align 16 = [
    1, 0xffffffff00000000, 0x4000000, 0xffff, 0, 0x3fffffffffff, 0xffffffffffff0000, 0xffffffffffffffff, 0, 0xffffffffffffffff, 0xffffffffffffffff, 1, 0x657cc1e9785cffc8, 0xffffffffffffffff, 0xfffffffffffffffe, 0x10000,
    0x400, 0xce91f2f026abb0a9, 8, 0x40000000001, 10, 0x3c71e7b674d3b007, 0x7f00800101808080, 0xffff, 9, 0xffffffff, 0x800000000, 11, 0xffffffff, 12, 0x7f00007f00010001,
]
buffer out17: u64[576] align 16
param p2 = 0x10000u64
param p3 = 0x722814a175e8660u64

kernel {
    local l4: u64[2] align 16
    let v5 = cast<u64>(threads)
    for i6 = 0u32 while lt 2u32 step 1u32 {
        l4[add(0u32, i6)] = xor(p2, cast<u64>(i6))
    }
    let v7 = mul_high@expanded@fused(in0[add(and(0xfffffffdu32, 126u32), 1u32)], l4[1u32])
    let@memory v8 = reverse@expanded@fused(mul_high(0x70001862f50b31acu64, v5))
    l4[1u32] = add_exact(sub_exact(v8, 8u64), 6u64)
    v7 = ctz@expanded@fused(ctz@expanded@fused(v7))
    v7 = add_exact(v7, l4[0u32])
    v8 = add_exact@fused(v7, sub_exact@fused(or(and(in1[add(gid, 1u32)], 0x3fffffffffffffffu64), 0x4000000000000000u64), and(ctz@expanded@fused(v7), 0x3fffffffffffffffu64)))
    v7 = add_exact@expanded@fused(mul_exact@fused(and(reverse@expanded(v8), 0x7fffffffu64), and(sub_exact@expanded@fused(v8, 6u64), 0x7fffffffu64)), 0u64)
    let v9 = in0[and(sub_exact@expanded@fused(0xffffffffu32, cast<u32>(p3)), 126u32)]
    let v10 = add@expanded@fused(v9, mul_high@expanded@fused(in0[gid], reverse(in1[gid])))
    v9 = add_exact@expanded(mul_high@expanded(cast<u64>(thread), v10), 0u64)
    let v11 = l4[0u32]
    let v12 = and(v11, 3u64)
    while true {
        if ne(v12, 0u64) {
        } else {
            break
        }
        v12 = sub(v12, 1u64)
        v9 = xor(v9, add@fused(popcount@expanded@fused(in1[126u32]), 7u64))
    }
    let v13 = and(v9, 7u64)
    while@memory ne(v13, 0u64) {
        v13 = sub(v13, 1u64)
        v5 = ctz@expanded@fused(cast<u64>(lt(v7, in1[add(gid, 1u32)])))
    }
    for i14 = reverse@expanded(v8) while ne add(reverse@expanded(v8), mul(and(v5, 4u64), 0xfffffffffffffffbu64)) step 0xfffffffffffffffbu64 {
        l4[0u32] = in0[126u32]
        l4[0u32] = i14
        v8 = sub_exact(v11, 8u64)
        let@memory v15 = and(add_exact@fused(mul_exact@fused(v5, 5u64), 1u64), 3u64)
        while@memory true {
            if ne(v15, 0u64) {
            } else {
                break
            }
            v15 = sub(v15, 1u64)
            let@memory v16 = in1[add(and(mul_high@expanded(sub_exact@expanded@fused(0xffffffffu32, cast<u32>(p3)), cast<u32>(v8)), 126u32), and(cast<u32>(p2), 1u32))]
            out17[gid] = v16
        }
    }
    v11 = ctz@expanded@fused(mul_high(9u64, v10))
    v5 = reverse@expanded@fused(sub_exact@fused(in0[add(gid, 1u32)], 6u64))
    let@memory v18 = add@expanded@fused(v11, mul_high@expanded(ctz@expanded(in0[gid]), ctz@expanded(mul_high@expanded(cast<u64>(thread), v10))))
    v18 = xor(ctz@expanded@fused(ctz(v12)), v18)
    v7 = add@expanded@fused(p2, popcount@expanded@fused(mul_high@fused(v8, 0x1000000000000001u64)))
    let@memory v19 = reverse@fused(add_exact@fused(mul_exact@fused(p3, 1u64), 3u64))
    let@memory v20 = ctz@expanded(sub_exact@expanded@fused(v19, 6u64))
    let v21 = mul_high@fused(l4[0u32], v20)
    v18 = xor(v18, reverse@expanded@fused(add_exact@fused(and(in1[add(gid, 1u32)], 0x3fffffffffffffffu64), and(p3, 0x3fffffffffffffffu64))))
    v18 = mul_high@expanded@fused(v21, add@fused(p2, v18))
    let v22 = 7u64
    while ne(v22, 0u64) {
        v22 = sub(v22, 1u64)
        v7 = add_exact(v7, reverse(add@fused(mul_high@expanded@fused(v18, v7), 8u64)))
    }
    let v23 = cast<u64>(ne(cast<u64>(gid), 0u64))
    while@memory ne(v23, 0u64) {
        v23 = shr(v23, 32u64)
        if not(ne(in1[add(gid, 1u32)], v10)) {
            continue
        }
        v20 = mul_high(v20, mul_high@fused(v7, add_exact@fused(mul_exact@fused(p3, 1u64), 3u64)))
    }
    out17[add(gid, 96u32)] = l4[1u32]
    out17[add(gid, 192u32)] = v5
    out17[add(gid, 288u32)] = v7
    out17[add(gid, 384u32)] = v19
    out17[add(gid, 480u32)] = v20
}
