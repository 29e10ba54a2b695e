warpsmith 1
blocks 1
threads 64
buffer in1: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]
buffer out7: u32[64] align 16
buffer out8: u32x4[128]

kernel {
    let v3 = in1[add(gid, 1u32)]
    let v4 = extract(in1[gid], 0u32)
    let v5 = reverse(v3)
    let v6 = cast<u32>(neg(cast<i16>(u32x4(0xffffffff, 0xffffffff, 0xc922f8b2, 0x10000))))
    v4 = cast<u32>(cast<i8>(v4))
    v6 = cast<u32>(cast<u16>(v6))
    out7[gid] = v4
    out8[gid] = v5
    out8[add(gid, 64u32)] = v6
}
