warpsmith 1
blocks 2
threads 32
option arch = "sm_120"
buffer in0: u32[128] align 16 = [
    0xffffffff, 0xffff8276, 255, 7, 0, 16, 0xfffffffc, 0xffffff00, 0x7f00, 0xffffffff, 0xffffe000, 0, 0xffffeb5f, 2, 0xffff80ff, 0xffffff7f,
    0xffffe19c, 0xffffffff, 0x2d80, 0xfffff6eb, 0, 384, 0x6565, 2, 0xffffff00, 0, 0xffffffff, 0xfffffffe, 0xffff80ff, 1, 0, 0,
    10, 0xfffffffe, 2, 0x7f80, 0, 0xffffd911, 0x74b4, 4, 0xffffffff, 1, 0, 128, 0xffffa5b6, 7, 0, 0xffffffff,
    1, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffb687, 0xffff8001, 0, 0, 1, 0xffffe1c0, 0x7f00, 0xffffffff, 0xffff8bf2,
]
buffer io2: i32[4] align 16 = [0xe0a048a7, 0xecc75c70, 0, 0xcfdb81a9]
shared s3: u32[256] align 16
buffer out18: u32[256] align 16

kernel {
    local l12: u32[8] align 16
    let@memory v13 = in0[add(gid, 3u32)]
    for@memory i14 = 0u32 while lt 8u32 step 1u32 {
        s3[add(mul(thread, 8u32), i14)] = xor(or@expanded@fused(0x2c6bu32, 0xffff9423u32), cast<u32>(i14))
    }
    for i15 = 0u32 while lt 8u32 step 1u32 {
        l12[add(0u32, i15)] = xor(0u32, cast<u32>(i15))
    }
    v13 = or@fused(v13, 0u32)
    let q16 = convert<generic>(offset(in0, and(0xfffffffeu32, 120u32)))
    atomic xor(io2, and(cast<u32>(v13), 3u32), 0x1391ab8fi32)
    let@memory v17 = and@expanded@fused(not(cast<u16>(v13)), 0xff49u16)
    while@memory ne(v17, 0u16) {
        v17 = shr(v17, 6u16)
        v13 = add(not@expanded@fused(0u32), when@predicated(lt(cast<u32>(cast<u8>(0x77aeu32)), v13), v13, 0xffffffffu32))
        atomic xor(io2, 0u32, xor@expanded(0i32, when@predicated(ge(17u32, v13), 0x7ffffffei32, 0x2d658f5i32)))
        v13 = when(in_space<global>(when(gt(4u32, 0u32), convert<generic>(offset(in0, 120u32)), convert<generic>(offset(in0, 120u32)))), convert<global>@expanded(when(gt(4u32, 0u32), convert<generic>(offset(in0, 120u32)), convert<generic>(offset(in0, 120u32))))[and(xor@fused(not@expanded@fused(0u32), v13), 4u32)], v13)
    }
    out18[gid] = s3[add(mul(thread, 8u32), 7u32)]
    out18[add(gid, 64u32)] = l12[4u32]
    out18[add(gid, 128u32)] = v13
    out18[add(gid, 192u32)] = q16[and(in0[3u32], 6u32)]
}
