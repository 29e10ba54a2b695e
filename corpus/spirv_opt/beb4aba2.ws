warpsmith 1
blocks 1
threads 64
buffer in1: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]
buffer out7: u32[192] align 16
buffer out8: u32x4[512]
buffer in12: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]

kernel {
    let@memory v10 = not(and(thread, thread))
    out7[add(gid, 64u32)] = v10
    let v3 = in1[add(gid, 1u32)]
    let v15 = extract(v3, 1u32)
    let v16 = u32x4(0x5ef601c1, 0, 0xdca359da, 0xd6b98915)
    v16 = or(u32x4(0x2e708f2f, 0x10000001, 0xfffffffe, 0x8877ffc6), u32x4(1, 1, 0x3dc8c8d0, 2))
    let@memory v17 = and(xor(u32x4(0x99478797, 0, 0xbe6b002f, 0xca756249), v16), broadcast<4>(v15))
    v16 = popcount(v16)
    let v18 = extract(in12[gid], 0u32)
    let v19 = reverse(v16)
    v10 = add(v10, v15)
    out8[add(gid, 128u32)] = v16
    v3 = add(v3, u32x4(2))
    v10 = add(v10, v18)
    out8[add(gid, 192u32)] = v19
    let@memory v11 = and(xor(u32x4(0x99478797, 0, 0xbe6b002f, 0xca756249), v3), broadcast<4>(v10))
    v3 = add(v3, v11)
    let v4 = extract(clz(in1[gid]), 0u32)
    let v5 = reverse(v3)
    let v6 = cast<u32>(cast<i16>(u32x4(0xffffffff, 0xffffffff, 0xc922f8b2, 0x10000)))
    v4 = cast<u32>(cast<i8>(v4))
    let@memory v9 = abs(and(v3, v3))
    v6 = add(floor_div(v6, u32x4(1)), v9)
    let v28 = v6
    let v29 = v18
    let v30 = u32x4(0xf98f4acc, 0x7f46cf70, 0x4fb4f10c, 0x1007f01)
    let v31 = v16
    let v32 = v9
    let v33 = broadcast<4>(gid)
    let v34 = 3u32
    let v35 = v5
    v31 = add(v31, v33)
    v29 = add(v29, v34)
    v30 = add(v30, v35)
    v28 = add(v28, cast<u32>(eq(xor(broadcast<4>(cast<u8>(v34)), cast<u8>(v32)), cast<u8>(v32))))
    out8[add(gid, 256u32)] = v28
    out7[add(gid, 128u32)] = v29
    v17 = add(v17, v30)
    out8[add(gid, 320u32)] = v31
    out8[add(gid, 384u32)] = v32
    out8[add(gid, 448u32)] = v33
    v18 = add(v18, v34)
    v19 = add(v19, v35)
    v6 = cast<u32>(cast<u16>(v6))
    out7[gid]@packed = v4
    out8[gid] = v5
    out8[add(gid, 64u32)] = v6
}
