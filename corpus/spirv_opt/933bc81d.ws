warpsmith 1
blocks 1
threads 64
buffer in1: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]
buffer out7: u32[128] align 16
buffer out8: u32x4[128]
buffer out22: u32x4[64]
buffer out13: u32[128] align 16
buffer out14: u32x4[128]

kernel {
    let@memory v10 = not(and(thread, thread))
    out7[add(gid, 64u32)] = v10
    let v3 = in1[add(gid, 1u32)]
    let@memory v11 = and(xor(u32x4(0x99478797, 0, 0xbe6b002f, 0xca756249), mul@expanded(v3, u32x4(12, 0x915aae4f, 0xba18be8a, 0xffffffff))), broadcast<4>(v10))
    v3 = v3
    let v4 = extract@packed(in1[gid], cast<u32>(extract(cast<i16>(u32x4(0xffffffff, 0xffffffff, 0xc922f8b2, 0x10000)), 3u32)))
    let v5 = reverse(v3)
    let v6 = fshl@fused(v3, broadcast<4>(v4), cast<u32>(cast<i16>(u32x4(0xffffffff, 0xffffffff, 0xc922f8b2, 0x10000))))
    v4 = cast<u32>(cast<i8>(0x7fffu32))
    let@memory v9 = xor(and(v3, v3), xor(v3, u32x4(0x180ffff, 127, 5, 1)))
    let v16 = v6
    let v18 = v4
    let v19 = v11
    let@memory v21 = xor(and(v16, v16), xor(v16, u32x4(1)))
    out13[gid] = cast<u32>(cast<i8>(v18))
    out14[gid] = v19
    let i23 = extract(reverse(broadcast<4>(0u32)), 3u32)
    out14[add(gid, 64u32)] = v16
    v6 = sub(add(v6, v16), v16)
    v4 = add(v4, v18)
    v5 = add(v5, v19)
    v11 = add(v11, cast<u32>(eq(xor(broadcast<4>(cast<u8>(v18)), cast<u8>(v9)), cast<u8>(v9))))
    out22[gid] = cast<u32>(v21)
    v6 = add(v6, v9)
    v6 = cast<u32>(cast<u32>(v6))
    out7[gid]@volatile = v4
    out8[gid] = v5
    out8[add(gid, 64u32)] = v6
}
