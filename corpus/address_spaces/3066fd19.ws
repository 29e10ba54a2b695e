warpsmith 1
blocks 2
threads 32
option arch = "sm_120"
buffer in0: i16[128] align 16 = [
    0x7fff, 0x8276, 255, 7, 0x8000, 16, -4, -256, 0x7f00, 0x7fff, 0xe000, 0x8000, 0xeb5f, 2, 0x80ff, -129,
    0xe19c, -1, 0x2d80, 0xf6eb, 0, 384, 0x6565, 2, -256, 0, -1, -2, 0x80ff, 1, 0, 0,
    10, -2, 2, 0x7f80, 0, 0xd911, 0x74b4, 4, 0x7fff, 1, 0x8000, 128, 0xa5b6, 7, 0, -1,
    1, -1, -1, -1, 0xb687, 0x8001, 0, 0, 1, 0xe1c0, 0x7f00, -1, 0x8bf2,
]
buffer io1: i16[512] align 16 = [
    0xc85b, -2, 65, 0xed74, 0xebfd, 2, 0x45c8, 0x7f01, -1, 0xc4f6, 4, 0x9332, 3, 0x8000, 2, 0xf33b,
    -1, 9, -128, 0xcd8, 0x1001, -1, 255, 0x685f, 0x991f, 511, 0x7b02, 0x807f, 0x7f01, 11, 0x7ffe,
]
buffer io2: i32[4] align 16 = [0xe0a048a7, 0xecc75c70, 0, 0xcfdb81a9]
shared s3: i16[256] align 16
buffer out18: i16[256] align 16

fn f4(a5: i16, a6: ptr<generic, i16>, a7: ptr<global, i16>) -> i16 {
    local l8: i16[8] align 16
    let v9 = when@predicated(eq(add_exact@fused(mul_exact@expanded@fused(a5, 1i16), 5i16), 0i16), a5, add@expanded(a5, 0i16))
    for@memory@nounroll i10 = 0u32 while lt 8u32 step 1u32 {
        l8[add(0u32, i10)] = xor(and(0x7ffei16, v9), cast<i16>(i10))
    }
    v9 = mul(cast<i16>(sub_exact@expanded@fused(cast<i8>(a5), 8i8)), cast<i16>(and@expanded(cast<i8>(a5), -117i8)))
    let q11 = select(cast<bool>(and(0xd4b7i16, 1i16)), convert<generic>(l8), convert<generic>(l8))
    v9 = add(v9, q11[4i16])
    return add(v9, v9)
}

kernel {
    local l12: i16[8] align 16
    let@memory v13 = in0[add(gid, 3u32)]
    for@memory i14 = 0u32 while lt 8u32 step 1u32 {
        s3[add(mul(thread, 8u32), i14)] = xor(or@expanded@fused(0x2c6bi16, 0x9423i16), cast<i16>(i14))
    }
    for i15 = 0u32 while lt 8u32 step 1u32 {
        l12[add(0u32, i15)] = xor(0x8000i16, cast<i16>(i15))
    }
    v13 = or@fused(v13, 0i16)
    let q16 = convert<generic>(offset(in0, and(0xfffffffeu32, 120u32)))
    atomic xor(io2, and(cast<u32>(v13), 3u32), 0x1391ab8fi32)
    let@memory v17 = and@expanded@fused(not(cast<u16>(v13)), 0xff49u16)
    while@memory ne(v17, 0u16) {
        v17 = shr(v17, 6u16)
        v13 = add(not@expanded@fused(0i16), when@predicated(lt(cast<i16>(cast<u8>(0x77aei16)), v13), v13, 0x7fffi16))
        atomic xor(io2, 0u32, xor@expanded(0i32, when@predicated(ge(17i16, v13), 0x7ffffffei32, 0x2d658f5i32)))
        v13 = when(in_space<global>(when(gt(4i16, 0i16), convert<generic>(offset(in0, 120u32)), convert<generic>(offset(in0, 120u32)))), convert<global>@expanded(when(gt(4i16, 0i16), convert<generic>(offset(in0, 120u32)), convert<generic>(offset(in0, 120u32))))[and(xor@fused(not@expanded@fused(0i16), v13), 4i16)], v13)
    }
    out18[gid] = s3[add(mul(thread, 8u32), 7u32)]
    out18[add(gid, 64u32)] = l12[4u32]
    out18[add(gid, 128u32)] = v13
    out18[add(gid, 192u32)] = q16[and(in0[3u32], 6i16)]
}
