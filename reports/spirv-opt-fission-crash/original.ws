warpsmith 1
blocks 1
threads 33
option spirv_passes = "eliminate-dead-functions,if-conversion,loop-fission=8,convert-local-access-chains,ssa-rewrite,redundancy-elimination,workaround-1209,eliminate-dead-inserts,remove-duplicates"
buffer in0: u32x4[64] = [
    0x6162a59f, 0x8000, 0x81cae007, 0xa73330a0, 0x6750c8ec, 1, 0xffffffff, 0xd884f5c6, 0xffffffff, 0x70d28cf8, 0x53bb7f59, 8, 3, 0, 0xfffffffc, 0xa9d972d3,
    0x80000000, 0xff000000, 0xffffffff, 0x52fc144b, 7, 0x854da3d6, 1, 512, 513, 0xfffffffe, 0xffffff00, 63, 0xe278c6b, 0x3a2029a9, 0,
]
buffer in1: u32[64] align 16 = [
    128, 0xfffffffc, 0x54e30b5d, 0xfffffffe, 0xffffffff, 0x5f87cdc1, 0x47af4242, 5, 7, 0xf12634ad, 0xfffffffe, 0xff0001, 0x1ffffff, 1, 0xffffff80, 5,
    1, 0xe4097a8f, 0xffffffff, 0x7fffffff, 0x807f0000, 0xffffffff, 0x80000001, 3, 0xfe1d85d5, 4, 0x7f7fffff, 0x1fffffff, 0xfffff000, 0xffffffff, 31,
]
buffer out32: u32[297] align 16
buffer out41: u32x4[33]
buffer out42: u64x4[198]
buffer out43: u64[33] align 16

fn@inline f2(a3: u64, a4: u32) -> u32 {
    local l5: u32x4[2]
    let v6 = reverse@expanded@fused(a4)
    for i7 = 0u32 while lt 2u32 step 1u32 {
        l5[add(0u32, i7)] = xor(add_exact@expanded(u32x4(0xce8248ff, 0xffff0000, 0x3fffffff, 0x80001), broadcast<4>(i7)), broadcast<4>(i7))
    }
    v6 = xor(v6, reverse@fused(thread))
    if@predicated gt(1u32, add@fused(8u32, popcount(0x382417e2u32))) {
        l5[1u32] = reverse@expanded@fused(u32x4(0x3ff, 0x80000000, 0xeb1b7013, 0xffffffff))
    }
    return add(add(when(lt(9u32, 1u32), 0x2000u32, 0x3cefd92du32), cast<u32>(a3)), v6)
}

kernel {
    local l8: u32x4[2]
    let v9 = broadcast<4>(thread)
    let v10 = extract(in0[add(gid, 1u32)], 3u32)
    let v11 = cast<u64>(in0[gid])
    let v12 = cast<u64>(blocks)
    for i13 = 0u32 while lt 2u32 step 1u32 {
        l8[add(0u32, i13)] = xor(broadcast<4>(in1[add(and(extract(in1[3u32] as u32x4, 0u32), 60u32), 3u32)]), broadcast<4>(i13))
    }
    v10 = xor(v10, add_exact@expanded@fused(and(0xaaba3914u32, 0x3fffffffu32), and(0xdd8a0844u32, 0x3fffffffu32)))
    let v14 = sub_exact(or(and(v10, 0x3fffffffu32), 0x40000000u32), and(0x3b90ebaau32, 0x3fffffffu32))
    let v15 = reverse@expanded@fused(u64x4(0xffffffffffff, 1, 0x2e27eb46a262fa6a, 0x1ff807f01007f7f))
    let v16 = f2(sub_exact(or(and(v12, 0x3fffffffffffffffu64), 0x4000000000000000u64), and(3u64, 0x3fffffffffffffffu64)), reverse@expanded@fused(v10))
    for@rotated i17 = and(in1[1u32], 3u32) while le 2u32 step add(and(add_exact(and(v10, 0x3fffffffu32), and(v16, 0x3fffffffu32)), 1u32), 1u32) {
        v16 = add@fused(popcount@fused(11u32), 0x89bf36f4u32)
        v10 = add(v10, i17)
    }
    v15 = reverse@expanded(v15)
    l8[1u32] = broadcast<4>(v16)
    l8[0u32] = when@predicated(lt(7u32, 2u32), broadcast<4>(in1[add(and(extract(u32x4(7, 0x8000, 0xfffffffd, 0xd279a9f1), 2u32), 60u32), 7u32)]), u32x4(256, 0xffffffff, 0x2d8fec52, 0x4da85e22))
    let v18 = reverse@expanded@fused(u64x4(1, 7, 0xdb83c5c7dca0bb4f, 11))
    let v19 = reverse(u64x4(0x9edb60a1f119ad75))
    let v20 = f2(add_exact@expanded@fused(0xffff808000010180u64, 8u64), sub@fused(0xdb23fdb0u32, v16))
    let v21 = cast<u64>(l8[0u32])
    v19 = sub_exact(or(and(reverse@fused(cast<u64>(in1[add(gid, 1u32)] as u32x4)), u64x4(0x3fffffffffffffff)), u64x4(0x4000000000000000)), and(v19, u64x4(0x3fffffffffffffff)))
    for i22 = and(add@fused(v10, popcount@expanded(0x3a80da5bu32)), 7u32) while gt 0u32 step 0xffffffffu32 {
        if@predicated ne(extract(in0[add(gid, 1u32)], 3u32), 0u32) {
            let v23 = f2(when(gt(gid, 0u32), 0xffffu64, 0xfffffffffffffffeu64), i22)
            l8[0u32] = sub_exact@expanded@fused(or(and(u32x4(0x80018000, 0xa30b67aa, 0x47f36488, 255), u32x4(0x3fffffff)), u32x4(0x40000000)), and(u32x4(0xe16ad77b, 0x7fffffff, 8, 0x80000000), u32x4(0x3fffffff)))
            let v24 = add@expanded@fused(popcount@fused(v9), v9)
            for@rotated i25 = and(0xffffffffu32, 3u32) while ne 0u32 step 0xffffffffu32 {
                v9 = sub_exact@expanded(or(and(u32x4(1, 0xb22d3d9, 0, 17), u32x4(0x3fffffff)), u32x4(0x40000000)), and(u32x4(7, 1, 7, 4), u32x4(0x3fffffff)))
                v14 = add(v14, i25)
            }
            v16 = add(v16, v23)
            v9 = add(v9, v24)
        } else {
            let v26 = reverse@expanded@fused(u32x4(0xffffffff, 0xffffff80, 1, 0xfffffffe))
            v9 = add(v9, v26)
        }
    }
    if false {
        for i27 = and(v20, 3u32) while ne 0u32 step 0xffffffffu32 {
            let v28 = f2(extract(u64x4(0x80000000, 0xffffffffffffffff, 3, 11), 1u32), 0x151a7eecu32)
            v12 = xor(reverse@fused(3u64), v12)
            v10 = add(v10, i27)
            v10 = add(v10, v28)
        }
        for i29 = and(block, 7u32) while ne 0u32 step 0xffffffffu32 {
            let v30 = f2(reverse@expanded(0xfffffffffffffffeu64), add@expanded@fused(popcount@expanded(v20), v10))
            let v31 = f2(when(lt(and(0xb5c3e337u32, 7u32), 4u32), cast<u64>(in1[add(and(v30, 60u32), and(0xb5c3e337u32, 7u32))]), 0x10000u64), i29)
            out32[gid] = v31
        }
    }
    l8[and(sub@expanded(blocks, 0xa14e868u32), 1u32)] = reverse@expanded@fused(u32x4(0x200000, 3, 0xffff0000, 1))
    let v33 = f2(reverse(0xffffffffffffffffu64), in1[add(gid, 1u32)])
    let v34 = f2(cast<u64>(v16), reverse@expanded@fused(v14))
    v16 = reverse@expanded@fused(0x1807fu32)
    v12 = xor(cast<u64>(extract(l8[0u32], 0u32)), v12)
    let v35 = f2(0xffffu64, extract(v9, 1u32))
    let v36 = f2(cast<u64>(extract(in0[and(0xffffe000u32, 62u32)], 1u32)), 0u32)
    let v37 = reverse@fused(u64x4(0xfffffffffffffffe, 0x1db3c67391adca1e, 0, 0x4000001))
    v14 = sub_exact@expanded@fused(v36, 3u32)
    let v38 = extract(u32x4(1), 2u32)
    if@predicated cast<bool>(and(in1[add(and(in1[3u32], 60u32), 2u32)], 1u32)) {
        let v39 = f2(extract(u64x4(0x3c11f4788908ff4b), 3u32), 0xffffffffu32)
        let v40 = f2(add_exact@expanded@fused(0xffff808000010180u64, 8u64), 6u32)
        out32[add(gid, 33u32)] = v39
        v34 = add(v34, v40)
    }
    v38 = sub@fused(v38, v35)
    out41[gid] = l8[and(0x5eea88a0u32, 1u32)]
    out42[gid] = v11
    out43[gid] = v12
    out32[add(gid, 66u32)] = v14
    out42[add(gid, 33u32)] = v15
    out32[add(gid, 99u32)] = v16
    out42[add(gid, 66u32)] = v18
    out42[add(gid, 99u32)] = v19
    out32[add(gid, 132u32)] = v20
    out42[add(gid, 132u32)] = v21
    out32[add(gid, 165u32)] = v33
    out32[add(gid, 198u32)] = v34
    out32[add(gid, 231u32)] = v35
    out42[add(gid, 165u32)] = v37
    out32[add(gid, 264u32)] = v38
}
