warpsmith 1
blocks 1
threads 64
option spirv_passes = "ccp,eliminate-dead-code-aggressive,ssa-rewrite,eliminate-dead-branches,eliminate-local-single-store,scalar-replacement=100,convert-local-access-chains,merge-blocks,private-to-local,ssa-rewrite,private-to-local,simplify-instructions,loop-fission=8,eliminate-dead-branches"
buffer in1: u32x4[128] = [0xadb86587, 0xffffffff, 0xffff, 65, 0xfffffffe, 12, 0xffffffff]
buffer out7: u32[128] align 16
buffer out8: u32x4[128]
buffer out14: u32x4[128]

kernel {
    let@memory v10 = max@expanded(and(thread, 0xff80007fu32), 0xffffffffu32)
    out7[add(gid, 64u32)] = v10
    let v3 = in1[add(gid, 1u32)]
    let@memory v11 = and(xor(u32x4(0x99478797, 0, 0xbe6b002f, 0xca756249), v3), broadcast<4>(v10))
    v3 = add(add_sat(v3, v11), v11)
    let v4 = extract(in1[gid], 1u32)
    let v5 = reverse(v3)
    let v6 = cast<u32>(cast<i16>(u32x4(0xffffffff, 0xffffffff, 0xc922f8b2, 0x10000)))
    v4 = cast<u32>(cast<i8>(v4))
    let@memory v9 = xor(and(v3, v3), xor(v3, u32x4(1)))
    let v16 = v6
    let v18 = v4
    let v19 = v11
    let v20 = v3
    let@memory v21 = xor(v16, u32x4(1))
    v20 = add(v20, v20)
    v20 = cast<u32>(cast<u16>(v20))
    v9 = min(v11, cast<u32>(ne(cast<u32>(cast<i16>(cast<u8>(v5))), v9)))
    out14[gid] = v19
    if ne(v4, floor_div(9u32, 0xffffffc0u32)) {
        out14[add(gid, 64u32)]@packed = v20
    }
    v6 = add(v6, v6)
    v4 = add(v4, v18)
    v6 = floor_mod(cast<u32>@packed(cast<u16>(v6)), u32x4(256, 0x34ffc340, 0x801, 1))
    out7[gid] = v4
    out8[gid] = reverse(v5)
    out8[add(gid, 64u32)]@packed = v6
}
