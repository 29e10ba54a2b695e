warpsmith 1
blocks 3
threads 5
option tvm_bindings = "inline"
option tvm_dialect = "early-tirx"
option tvm_tuning = "predicate"
buffer in0: i32[32] align 16 = [0x400000, 256, 0x80ff7f00, 0x80c40c86, 255, 0x80000001, 0xa738ad87]
buffer in1: i32[32] align 16 = [
    0x8b216fc8, 0, 1, -1, 0x4cc84542, 0x6d72fff, 2, 0x80000000, 1, 0x7fffffff, 0, -4, 0x80000001, 0x7ffff, 6, 0x2000001,
    0xbadf8330, 0x80000001, 0x1ffff, 0xff7f8001, 0x113934e9, 7, 0x27a0db56, 0, 0x800000, 11, -129, 0xf81017d6, 511, 6, 0xff7f0100, 0x17f0100,
]
buffer out15: i32[90] align 16

kernel {
    local l2: i32[8] align 16
    let v3 = in1[add(gid, 6u32)]
    let v4 = cast<i64>(in0[add(gid, 3u32)])
    for@rotated i5 = 0u32 while lt 8u32 step 1u32 {
        l2[add(0u32, i5)] = xor(add@fused(and(shl(and(v3, 0xffffi32), and(and(0x80000001i32, 31i32), 15i32)), 0x3fffffffi32), and(v3, 0x3fffffffi32)), cast<i32>(i5))
    }
    l2[3u32] = neg(or(or@expanded@fused(v3, and@expanded@fused(v3, select@predicated(ge@expanded(0xe7de2a3076046182i64, 0i64), v3, cast<i32>(v4)))), 1i32))
    v3 = and@expanded@fused(shr(v3, 0i32), 0xe5e2813di32)
    let v6 = select(ne@expanded(0i32, shr@expanded@fused(v3, 18i32)), v3, v3)
    v6 = not(and@expanded(neg@expanded(0x13420ba9i32), select(ge(cast<i64>(v6), v4), 0x100ffi32, v3)))
    let v7 = abs@expanded@fused(select(le@expanded(4i32, v6), not(neg@expanded(0x13420ba9i32)), l2[3u32]))
    let v8 = xor@fused(0i64, cast<i64>(v3))
    let v9 = shr@fused(or@fused(and(v7, 31i32), and(shl(and(select@predicated(lt@expanded(v8, 4i64), v6, 256i32), 0xffffi32), and(5i32, 15i32)), -32i32)), and(select(ne(and@expanded(255i64, 0x40000000i64), v8), or@fused(and(v3, 0x800001ffi32), and(shl(and(v7, 0xffffi32), and(9i32, 15i32)), 0x7ffffe00i32)), select(ge(0x7ffffffei32, v6), 0x7ffffffei32, v6)), 31i32))
    v8 = cast<i64>(l2[5u32])
    v3 = xor@expanded(v9, l2[7u32])
    if@expanded eq(cast<i32>(gt(cast<i64>(in1[add(gid, 4u32)]), v8)), or@expanded@fused(0x7ffffffei32, and@fused(-4i32, v3))) {
        v3 = or@expanded@fused(shl@expanded@fused(select@predicated(eq@expanded(and@expanded(255i64, 0x40000000i64), v4), v6, 0xb0b62262i32), 20i32), v3)
        v7 = shr(0x80000000i32, or@fused(and(0x1fffffffi32, 0xc03fffffi32), and(shl(v3, 22i32), 0x3fc00000i32)))
    }
    let v10 = cast<i32>(ne(or@expanded@fused(shl@fused(and(v8, 0xffffffffi64), and(and(not@expanded(v4), 63i64), 31i64)), v8), 0i64))
    let v11 = and@expanded(or@fused(and(select(le@expanded(v9, v6), v10, in0[add(gid, 5u32)]), 0xffffbfffi32), and(shl(xor@expanded@fused(select(ge(0x7ffffffei32, v6), 0x7ffffffei32, v6), or@expanded@fused(0x7ffffffei32, and@fused(-4i32, v3))), 14i32), 0x4000i32)), v7)
    for i12 = 0i32 while lt and(select(ge(0x7ffffffei32, v6), 0x7ffffffei32, v6), 7i32) step 1i32 {
        let v13 = or@fused(and(select@predicated(lt@expanded(0i32, 0x7ffffffei32), or@fused(and(v10, 0xf87fffffi32), and(shl(and(v6, 0xffffi32), and(23i32, 15i32)), 0x7800000i32)), 0x95b28875i32), 0xfffff01fi32), and(shl(and(xor(xor@expanded@fused(select(ge(0x7ffffffei32, v6), 0x7ffffffei32, v6), or@expanded@fused(0x7ffffffei32, and@fused(-4i32, v3))), and@expanded(v7, v7)), 0xffffi32), and(5i32, 15i32)), 0xfe0i32))
        let v14 = or@fused(and(256i64, 0xffffffc03fffffffi64), and(shl(and(0x8000000000000000i64, 0xffffffffi64), and(30i64, 31i64)), 0x3fc0000000i64))
        v7 = and(v7, or@fused(and(or@fused(and(shl@expanded@fused(and(0x54c5ef9bi32, 0xffffi32), and(26i32, 15i32)), -257i32), and(shl(shr@expanded(v13, 23i32), 8i32), 256i32)), 0x83ffffffi32), and(shl(and(or@fused(and(0x7fffffffi32, 0xfc0fffffi32), and(shl(and(select(gt(v14, 0x2000000000000i64), shr@expanded(v13, 23i32), and@expanded(v7, v7)), 0xffffi32), and(20i32, 15i32)), 0x3f00000i32)), 0xffffi32), and(26i32, 15i32)), 0x7c000000i32)))
        out15[gid] = i12
    }
    out15[add(gid, 15u32)] = l2[1u32]
    out15[add(gid, 30u32)] = v3
    out15[add(gid, 45u32)] = v7
    out15[add(gid, 60u32)] = v10
    out15[add(gid, 75u32)] = v11
}
