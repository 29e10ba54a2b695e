warpsmith 1
blocks 1
threads 64
option spirv_passes = "private-to-local,loop-fission=8,simplify-instructions,eliminate-dead-code-aggressive,eliminate-local-single-store,simplify-instructions,redundancy-elimination,ccp,merge-blocks,eliminate-dead-functions,eliminate-local-single-block"
buffer in1: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]
buffer out7: u32[128] align 16
buffer out8: u32x4[128]
buffer out22: u16x4[64] align 16
buffer out14: u32x4[128]

kernel {
    let@memory v10 = not(and(thread, thread))
    out7[add(gid, 64u32)] = v10
    let v3 = in1[add(gid, 1u32)]
    v3 = add(v3, v3)
    let v4 = extract@packed(in1[gid], 1u32)
    let v5 = reverse(v3)
    let v6 = cast<u32>(cast<i16>(u32x4(0xffffffff, 0xffffffff, 0xc922f8b2, 0x10000)))
    v4 = cast<u32>(cast<i8>(0xffffffffu32))
    let@memory v9 = xor(and(v3, v3), xor(v3, u32x4(1)))
    let v16 = v6
    let v18 = v4
    let v19 = v3
    let v20 = v3
    let@memory v21 = xor(and(v16, v16), xor(v16, u32x4(1)))
    v20 = add(v20, v21)
    v20 = cast<u32>(cast<u16>(v20))
    out14[gid] = v19
    out14[add(gid, 64u32)]@packed = v20
    v6 = add(v6, v6)
    v4 = add(v4, v18)
    out14[add(gid, 64u32)]@packed = v20
    v5 = add(v5, v19)
    out22[gid] = cast<u16>(v21)
    v6 = add(v6, v9)
    v6 = cast<u32>(cast<u16>(v6))
    out7[gid] = v4
    out8[gid] = reverse(v5)
    out8[add(gid, 64u32)] = v6
}
