warpsmith 1
blocks 1
threads 64
buffer in1: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]
buffer out7: u32[128] align 16
buffer out8: u32x4[128]

kernel {
    let@memory v10 = not(and(thread, thread))
    out7[add(gid, 64u32)] = v10
    let v3 = in1[add(gid, 1u32)]
    let@memory v11 = and(xor(u32x4(0x99478797, 0, 0xbe6b002f, 0xca756249), v3), broadcast<4>(v10))
    v3 = add(v3, v11)
    let v4 = extract(in1[gid], 0u32)
    let v5 = reverse(v3)
    let v6 = cast<u32>(cast<i16>(u32x4(0xffffffff, 0xffffffff, 0xc922f8b2, 0x10000)))
    v4 = cast<u32>(cast<i8>(v4))
    let@memory v9 = xor(and(v3, v3), xor(v3, u32x4(1)))
    v6 = add(v6, v9)
    v6 = cast<u32>(cast<u16>(v6))
    out7[gid]@packed = v4
    out8[gid] = v5
    out8[add(gid, 64u32)] = v6
}
