warpsmith 1
blocks 1
threads 64
buffer in1: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]
buffer out7: u32[128] align 16
buffer out8: u32x4[256]
buffer in12: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]

kernel {
    let@memory v10 = not(and(thread, thread))
    out7[add(gid, 64u32)] = v10
    let v3 = in1[add(gid, 1u32)]
    let v15 = extract(v3, 1u32)
    let v16 = u32x4(0x5ef601c1, 0, 0xdca359da, 0xd6b98915)
    let@memory v17 = and(xor(u32x4(0x99478797, 0, 0xbe6b002f, 0xca756249), v16), u32x4(1, 0xfffffe00, 0xfffffffe, 0xffffffff))
    v16 = add(v16, v17)
    let v18 = extract(in12[gid], 0u32)
    let@memory v19 = reverse(v16)
    v10 = add(v10, v15)
    out8[add(gid, 128u32)] = v16
    v3 = mul_exact(and(add(v3, v17), u32x4(0x7fff)), and(u32x4(8), u32x4(0x7fff)))
    v10 = add(v10, v18)
    out8[add(gid, 192u32)] = v19
    let@memory v11 = and(xor(u32x4(0x99478797, 0, 0xbe6b002f, 0xca756249), v3), broadcast<4>(v10))
    v3 = add(v3, v11)
    let v4 = extract(in1[gid], 0u32)
    let v5 = reverse(v3)
    let v6 = cast<u32>(cast<i16>(u32x4(0xffffffff, 0xffffffff, 0xc922f8b2, 0x10000)))
    v4 = cast<u32>(cast<i8>(v4))
    let@memory v9 = xor@packed(and(v3, v3), xor(v3, u32x4(1)))
    v6 = add(v6, v9)
    v6 = cast<u32>(cast<u16>(v6))
    out7[gid]@packed = floor_mod(v4, 8u32)
    out8[gid] = v5
    out8[add(gid, 64u32)] = v6
}
