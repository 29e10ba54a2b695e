warpsmith 1
blocks 2
threads 32
option arch = "sm_89"
option llvm_passes = "function(memcpyopt),function(aggressive-instcombine)"
buffer in0: i16x2[128] align 16 = [
    0xf50e, -1, 8, 127, -32, -1, 3, 0x7227, 1, 12, 0x2000, 0x9608, 0, 4, 0xf800, 0x7f7f,
    6, 0x6a9, 7, 0, 0xd5fb, 15, 0x51be, 0xea1b, 0x6488, 8, 1, 255, 0x52db, -129, 0x3b81,
]
buffer out15: i16x2[256] align 16
buffer out16: i16x4[64] align 16
buffer out17: i16[128] align 16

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
    let v10 = neg@fused(i16x2(-1, 0x8000))
    let v11 = xor@fused(0x8000i16, v9)
    let v12 = xor@fused(0i16, or(xor@fused(0x8000i16, v9), 5i16))
    let v19 = neg@expanded@fused(add@fused(abs@expanded(v6), v7))
    v8 = add(v8, v19)
    l1[0u32] = v10
    let v14 = sub@fused(in0[gid], i16x2(-1))
    out15[gid] = l1[0u32]
    out16[gid] = v4
    out15[add(gid, 64u32)]@volatile = v8
    out15[add(gid, 128u32)] = v10
    out17[gid] = v11
    out17[gid] = v11
    out15[add(gid, 192u32)] = v14
}
