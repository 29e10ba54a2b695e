warpsmith 1
blocks 2
threads 48
option arch = "sm_89"
buffer in0: u32[128] align 16 = [
    9, 0x7f7f0000, 1, 0xfffffffc, 0xac00b16d, 10, 0x568641e, 0x80000000, 0x3ffffff, 1, 0x7f7f0000, 0x1020140b, 0x10000, 0xa4e080a, 12, 1,
    0xfffffffd, 12, 0x604741bc, 0x80000000, 0xebe6c446, 0x400000, 0x7fffffff, 4, 1, 0, 0xfffffffe, 7, 0x4549f97b, 0x80010001, 0xffff7f01,
]
shared s2: u32[96] align 16
buffer out23: u32[384] align 16

kernel {
    shared s14: u32[96] align 16
    local l15: u32[2] align 16
    let v16 = gid
    for@nounroll i17 = 0u32 while lt 2u32 step 1u32 {
        v16 = xor(v16, sub(i17, fshl(max@fused(i17, i17), sub(i17, i17), 33u32)))
        s2[add(mul(thread, 2u32), i17)] = add_exact(sub(i17, 0xee9aec43u32), i17)
    }
    for i18 = 0u32 while lt 2u32 step 1u32 {
        s14[add(mul(thread, 2u32), i18)] = xor(v16, i18)
    }
    for@vectorize i19 = 0u32 while lt 2u32 step 1u32 {
        l15[add(0u32, i19)] = xor(in0[gid], i19)
    }
    out23[add(gid, 96u32)] = s14[add(mul(thread, 2u32), and(mul@fused(v16, in0[add(gid, 1u32)]), 1u32))] align 2
    v16 = max@fused(sub(fshl@fused(v16, v16, v16), max@fused(min@fused(v16, v16), v16)), sub@fused(fshl@fused(v16, v16, v16), v16))
    out23[add(gid, 192u32)] = add_sat@fused(l15[1u32], v16)
    out23[add(gid, 288u32)] = v16
}
