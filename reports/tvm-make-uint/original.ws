warpsmith 1
blocks 1
threads 64
option nvrtc_vectorize = "extra"
option ptxas_opt = "0"
option tvm_threads = "loops"
option tvm_without = "StorageRewrite"
buffer in0: u16[128] align 16 = [
    256, 0x1cd8, 0, 0x240a, 0xfffe, 0x8000, 1, 128, 0xfffd, 0xfffe, 1, 0xffff, 0xffff, 0x80ff, 0xff80, 0xff00,
    0x3fff, 0, 0x97f4, 0x7fff, 0x8001, 0xfffe, 1, 0xffff, 0xfffe, 0x80ff, 0xb47a, 2, 6, 0xc295, 0x800,
]
buffer io1: u16[256] align 16 = [
    0xf20e, 7, 0x4a54, 11, 0, 5, 7, 0xffff, 0x3869, 1, 0xffff, 31, 0x8080, 0xff91, 0, 11,
    0, 0xfffe, 0x52c6, 3, 0xff80, 0xc0c8, 9, 0xffff, 0x4000, 0, 33, 0, 0xfffd, 8, 0xa59d,
]
shared s2: u16[256] align 16
buffer out13: i16[128] align 16
buffer out14: u16x4[192] align 16
buffer out15: u16[192] align 16
buffer out16: u8[64] align 16

kernel {
    let@packed v3 = in0[add(gid, 1u32)] as u16x4
    let@memory v4 = in0[gid]
    let v5 = cast<u8>(in0[add(gid, 1u32)])
    let v6 = cast<i16>(in0[add(gid, 1u32)])
    for@memory i7 = 0u32 while lt 4u32 step 1u32 {
        s2[add(mul(thread, 4u32), i7)] = xor(v4, cast<u16>(i7))
    }
    v3 = floor_div@packed(v3, or(vector(cast<u16>(cast<u64>(v4)), add@expanded@fused(mul(cast<u16>(20u8), cast<u16>(v5)), 0x655u16), cast<u16>(cast<i8>(v4)), add@expanded@fused(mul@expanded@fused(cast<u16>(cast<u64>(v4)), add@expanded@fused(mul(cast<u16>(20u8), cast<u16>(v5)), 0x655u16)), cast<u16>(cast<i8>(v4)))), u16x4(1)))
    let@memory v8 = mul@fused(sub@expanded@fused(511u16, mul(0u16, 1u16)), floor_div(v4, 40u16))
    let@packed@memory v9 = cast<u16>(cast<u8>(broadcast<4>(v6)))
    barrier
    let@packed v10 = mul@expanded@fused(div@packed(u16x4(0xc000, 0xffff, 0xa587, 0xc8d6), u16x4(8, 5, 1, 8)), mul@packed@expanded@fused(v9, v3))
    s2[mul(rem(add(thread, 19u32), 64u32), 4u32)] = extract(v10, 1u32)
    for i11 = 0u32 while lt and(cast<u32>(v8), 7u32) step 1u32 {
        v9 = cast<u16>(cast<u8>(mul@expanded(mul@packed@expanded@fused(v9, v3), v10)))
        v9 = add@packed(cast<u16>(vector@packed(v5, 0u8, v5, v5)), v9)
        let@memory v12 = add@packed@expanded(v9, mul@packed@expanded@fused(u16x4(0x481f), mul@expanded(mul@packed@expanded@fused(v9, v3), v10)))
        out13[gid] = cast<i16>(i11)
        out14[gid]@packed = v12
    }
    out15[gid] = s2[add(mul(rem(add(thread, 19u32), 64u32), 4u32), 2u32)]
    out15[add(gid, 64u32)] = v4
    out16[gid] = v5
    out13[add(gid, 64u32)] = v6
    out15[add(gid, 128u32)] = v8
    out14[add(gid, 64u32)]@packed = v9
    out14[add(gid, 128u32)] = v10
}
