warpsmith 1
blocks 2
threads 32
option arch = "sm_89"
option llvm_passes = "cgscc(argpromotion)"
buffer in0: i32x2[128] align 16 = [
    0, 8, 127, 0, 0x7fff7f, 1, 0xfd3693af, 1, -2, 0x7f7f0080, 0x7ffffffe, 0xffff0000, 0x80000001, 2, 0x647ebed7, -1,
    11, 0x7f017fff, -1, 0x80000000, -2, 0x8f0593cd, 0x2000, 12, -128, 1, 256, 0xff018001, 0xf7e493f7, 11, -4,
]
buffer out15: i32x2[256] align 16
buffer out16: i32x4[64]
buffer out17: i32[128] align 16

kernel {
    local l1: i32x2[2]
    let v3 = cast<i32>(thread)
    let v4 = shuffle<0, 1, 2, 3>(in0[add(gid, 1u32)], i32x2(0x458cb9ec, 8))
    for i5 = 0u32 while lt 2u32 step 1u32 {
        l1[add(0u32, i5)] = xor(broadcast<2>(v3), shuffle<0, 0>(broadcast<2>(sub_sat@fused(-3i32, cast<i32>(i5))), insert(permute@fused(cast<i32>(broadcast<2>(i5)), cast<i32>(broadcast<2>(i5)), i32x2(0x674f, 0x47bc)), 0u32, extract(i32x4(0x1007fff, 0x8000, 0xffff0080, 10), and(extract@packed(cast<u8>(broadcast<2>(gid)), and(cast<u8>(v3), 1u8)), 3u8)))))
    }
    v4 = xor(v4, i32x4(4, 0xee7e5aea, 0x29fa1a07, 8))
    let v6 = insert(cast<i32>(broadcast<2>(thread)), 1u32, v3)
    let v7 = shr(broadcast<2>(v3), insert(cast<i32>(broadcast<2>(thread)), 1u32, v3))
    let v9 = max@fused(add(0x180007fi32, extract(shr@fused(in0[gid], v6), 0u32)), v3)
    let v18 = shuffle<0, 0>(neg(v7), vector(0x80000001i32, v9))
    v6 = add(v6, v18)
    let v10 = xor@fused(i32x2(0x7fff, 0x1010180), max@fused(v7, i32x2(0x7f7f8001)))
    let v11 = xor@fused(0x7f800180i32, v9)
    let v12 = xor@fused(0i32, xor@fused(0x7f800180i32, v9))
    let v19 = neg@expanded@fused(add@fused(abs@expanded(v6), v7))
    l1[0u32] = v10
    let v13 = vector(1i32, v9)
    let v14 = sub@fused(in0[gid], v13)
    out15[gid] = l1[0u32] align 2
    out16[gid] = v4
    out15[add(gid, 128u32)] = v10
    out17[gid] = v11
    out17[add(gid, 64u32)] = v12
    out15[add(gid, 192u32)] = v14
}
