warpsmith 1
blocks 2
threads 48
option arch = "sm_89"
buffer in0: u32[128] align 16 = [
    0x63bf6ea0, 0x1fc321c8, 0xff00ff00, 2, 12, 256, 1, 0x1416cf40, 0xd4528dde, 0xdc99a45c, 1, 128, 0xe3dc5bf0, 0, 0, 0xffff8000,
    0x1ad772f1, 0x400000, 0xff01ff, 7, 0x843dbe79, 0x200000, 0x7bd2e596, 1, 10, 0, 0xcfa82874, 0xb56cf4ff, 0x46153aca, 0xffffffff, 0,
]
shared s2: u32[96] align 16
buffer out23: u32[384] align 16

kernel {
    shared s14: u32[96] align 16
    local l15: u32[2] align 16
    let v16 = gid
    for@nounroll i17 = 0u32 while lt 2u32 step 1u32 {
        if ne(sub(0xffffff00u32, 0xffffff00u32), abs@fused(v16)) {
            v16 = xor(v16, sub(i17, fshl(max@fused(0xfffffffcu32, 1u32), sub(i17, i17), 33u32)))
            s2[add(mul(thread, 2u32), i17)] = add_exact(sub(i17, 0xee9aec43u32), i17)
        }
    }
    for i18 = 0u32 while lt 2u32 step 1u32 {
        s14[add(mul(thread, 2u32), i18)] = xor(v16, i18)
    }
    for@vectorize i19 = 0u32 while lt 2u32 step 1u32 {
        l15[add(0u32, i19)] = div(popcount@fused(in0[gid]), 0x55af7f9cu32)
    }
    out23[add(gid, 96u32)] = s14[add(mul(thread, 2u32), and(mul@fused(v16, in0[add(gid, 1u32)]), 1u32))] align 2
    v16 = max@fused(sub(fshl@fused(abs@fused(v16), v16, v16), max@fused(min@fused(v16, v16), v16)), sub@fused(fshl@fused(v16, v16, v16), v16))
    out23[add(gid, 192u32)] = or@fused(l15[1u32], v16)
    v16 = shr@fused(mul_exact@fused(and(0xdd2ccc0fu32, 0x7fffu32), and(v16, 0x7fffu32)), 21u32)
    out23[add(gid, 288u32)] = v16
}
