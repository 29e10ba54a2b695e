warpsmith 1
blocks 2
threads 32
option arch = "sm_110"
buffer in0: u64x2[128] = [
    0xcf91753e0bfacc01, 0x8000000000000, 0xffffffffffffffff, 0, 0x60ede5949ee018fe, 7, 0, 0xd467882a73993b99, 0x800100000001ff80, 9, 0, 0x1ff7f80807fff80, 0, 0xfffffffffffffffe, 0x498930abaf76672d, 0x8000000000000001,
    0, 0x40000000000, 0x218e0b4e204f4ed, 0xff017fff0100ff, 0xc07d45dddc97d386, 0x7f80ff00807f0180, 0, 0x8c0b8e3301970c14, 9, 0xffffffffffffffff, 0xffffffffffff8000, 8, 10, 0xc6e46e3a7d3fedcf, 0,
]
buffer out15: u64x2[256]
buffer out16: u64x4[64]
buffer out17: u64[128] align 16

kernel {
    local l1: u64x2[2]
    let v2 = in0[add(gid, 1u32)]
    let v3 = cast<u64>(extract(xor(broadcast<4>(cast<i8>(cast<u64>(thread))), i8x4(4, -22, 7, 8)), 2u32))
    let v4 = shuffle<0, 1, 2, 3>(in0[add(gid, 1u32)], u64x2(236, 8))
    for i5 = 0u32 while lt 2u32 step 1u32 {
        l1[add(0u32, i5)] = xor(broadcast<2>(v3), cast<u64>(broadcast<2>(i5)))
    }
    let@memory v18 = extract(v4, and(v3, 3u64))
    v3 = add(v3, v18)
    v4 = xor(v4, u64x4(4, 234, 7, 8))
    let v6 = sub(v2, v2)
    let v7 = abs(max(v6, insert(v2, 1u32, v3)))
    v2 = clz@fused(v7)
    let v8 = min@fused(max(u64x2(0), v2), v7)
    let v9 = max@fused(add(sub(1u64, 1u64), 127u64), v3)
    let v10 = xor@fused(u64x2(0xffffffffffffffff, 128), max(u64x2(10, 0xaa0098257f583ec6), max@fused(v7, u64x2(1))))
    let v11 = and(extract(v2, 0u32), xor@fused(cast<u64>(126i8), v9))
    let v12 = xor@fused(0u64, xor@fused(128u64, v9))
    l1[0u32] = v10
    let v13 = vector(1u64, v9)
    let v14 = sub@fused(in0[gid], v13)
    out15[gid] = l1[0u32]@volatile
    out16[gid] = v4
    out15[add(gid, 64u32)] = cast<u64>(xor(broadcast<2>(cast<i8>(extract(v8, 0u32))), cast<i8>(broadcast<2>(cast<u32>(extract(v13, 0u32))))))
    out15[add(gid, 128u32)] = reverse(v7)
    out17[gid] = v11
    out17[add(gid, 64u32)] = v12
    out15[add(gid, 192u32)] = v14
}
