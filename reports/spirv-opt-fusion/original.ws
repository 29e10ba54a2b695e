warpsmith 1
blocks 2
threads 32
option spirv_passes = "eliminate-dead-inserts,unify-const,convert-local-access-chains,reduce-load-size,loop-fusion=64,simplify-instructions,vector-dce,eliminate-dead-branches,simplify-instructions,ssa-rewrite,eliminate-local-single-store"
buffer in0: i64[128] align 16 = [
    0, 1, 1, 255, 0xc7684c163e4b6108, 0x8b466eb002f71446, 0xa3a1da0a3a9c98a2, 0, 0x7f80ffff7fff0001, 0, 0x3fffff, 0x9a64ea89feffa8bc, 0x80000000, 0x3b022c625942b141, 0xd84b753887bd9e43, 0xffffffffffff0000,
    0x7f007fff017f00, 0xd757f8d88f213bd1, 4, 3, 0xa9ced1fafcb1453e, -4, 0x7fffffffffffffff, 0x8fdeb70bde81259e, 0x2f624444016e17a8, 7, 0xa8bd0683f9274ccf, 0x7f00017f0100007f, 12, 0x20000001, 0xff7fff01ff7f7f,
]
buffer in1: i64[128] align 16 = [-2, 0x68c0bb9dcce42954, 0x7ffffffffffffffe, -1, 1, -4, 0xb2f764b0f3d4c7e8]
buffer io2: i64[256] align 16 = [
    -256, 0x100007fff8000ff, 9, 0x8244a28821b3a3cf, 0x52bb225a3b491e81, 0x7fffffffffffffff, 0xfa3c6d10b56c8f27, 0x372c5fe2c3ad5e35, 0x359238e0bd461d2, -1, 11, 0, 0x8080ffff01017f01, 0x10000001, 10, 0x91c7fd6d854d7d9e,
    0x1017f7f80800001, 0x8000000000, 0xfffffffff0000000, 0x1ff80007f808080, 0x8517986c035265b2, 0x8000000000000000, 10, 0x8000000000000000, 0x100000000, 0xfffffffffff, 0xd1ee356a88f66de8, 1, 256, -4, 0, -1,
    0x8000, 0x7f01007f00ffffff, 0x37fc00433882e4ab, 0x76130b4c770c1273, 0x55c0f365565ec261, 0x400000001, 0x4bf9552d1ea27538, 5, 0x17f7fff0000007f, 0x9476a525ee52abb3, 0x3bdc859ff473b192, 1, 9, 255, 1, 0x8771a7ec0cb27906,
    0x7bd0ab75464455fd, 0x4b7c5929bc797ca4, 0x20000000000000, -2, 5, 0x1001, -2, 0xfa66de9616480338, -1, 0x28cb8baa917a7086, -1, 0x1a83faafb3add3bd, 1,
]
buffer io3: u32[8] align 16 = [4, 0x110ddf37, 0xffffffff, 0xffffffff, 0xffffffc0, 0xffffffff, 7]
constant c4: i64[8] align 16 = [0x10000, 9, 0x400000000000001, 0xdfb59d35754fad6e, 0x7fffffffffffffff, 255, 0x100ffff7f007f00, 0x8000000000000001]
shared s5: u32[256]
buffer out42: u32x2[448] align 16
buffer out47: i64[128] align 16
buffer out48: u32[128] align 16
param p30 = u32x2(0x4480bd5e, 0xffffffff)
param p31 = u32x2(0xffffffff, 0x8e63e8ac)

fn f6(a7: u32x2, a8: i16x4) -> i64 {
    local l9: i64[4] align 16
    let@memory v10 = add@expanded@fused(add@fused(cast<u32>(sub_sat@expanded@fused(u16x2(2, 0xd3ab), u16x2(0x7f01, 0xfffc))), cast<u32>(cast<u16>(a7))), u32x2(0x17f7c65c, 0x84dbcfb0))
    for@rotated i11 = 0u32 while lt 4u32 step 1u32 {
        l9[add(0u32, i11)] = xor(1i64, cast<i64>(i11))
    }
    l9[and(cast<u32>(c4[and(cast<i64>(extract(v10, 0u32)), 3i64)]), 3u32)] = popcount@expanded@fused(cast<i64>(cast<u16>(0x80000180u32)))
    v10 = mul@fused(cast<u32>(cast<u16>(u8x2(63, 206))), cast<u32>(sub_exact@expanded@fused(cast<u16>(shuffle<0, 1>(a8, i16x4(1))), u16x2(1))))
    return add(mul@expanded(cast<i64>(extract(a8, 3u32)), cast<i64>(extract(v10, 0u32))), cast<i64>(extract(v10, 1u32)))
}

fn@inline f12(a13: u32, a14: u8x4, a15: u32, a16: u32x2) -> u32x2 {
    local l17: i64[4] align 16
    let v18 = popcount(rem@fused(u32x2(0x9ab86a9c, 0x1f8f40d4), u32x2(6, 1)))
    for@memory@rotated i19 = 0u32 while lt 4u32 step 1u32 {
        l17[add(0u32, i19)] = xor(cast<i64>(extract(v18, 1u32)), cast<i64>(i19))
    }
    v18 = cast<u32>(ge(cast<u32>(cast<i8>(i64x2(0x80ff800180))), cast<u32>(cast<u16>(u32x2(0xffffffff, 0x100000)))))
    if eq(cast<i64>(a13), 0xedb1d5e1d18650d5i64) {
        l17[1u32] as i64x2 stride 1 = cast<i64>(shuffle<0, 1>(a14, u8x4(128)))
    }
    let@memory v20 = select@predicated(eq(sub_sat@expanded(a16, a16), cast<u32>(cast<u16>(insert(u32x2(0x360a5236, 6), cast<u32>(cast<i64>(threads)), a15)))), abs@expanded@fused(sub@fused(cast<u32>(cast<u16>(u32x2(0xffffffff, 0x100000))), u32x2(0x80808080, 0x6650751f))), insert(u32x2(0x360a5236, 6), cast<u32>(cast<i64>(threads)), a15))
    v18 = add(v18, v20)
    return add(popcount@expanded(u32x2(0x6d31ba6a, 0x80ff80)), v18)
}

fn@noinline f21(a22: u32x2, a23: i64, a24: u32, a25: u32x2) -> i64 {
    local l26: u32[8]
    let v27 = sub_sat@fused(a24, a24)
    for@memory i28 = 0u32 while lt 8u32 step 1u32 {
        l26[add(0u32, i28)] = xor(when@predicated(ne(cast<i64>(i28), cast<i64>(extract(a25, 0u32))), v27, 1u32), i28)
    }
    l26[and(popcount@expanded(0xccbb8111u32), 5u32)] as u32x2 stride 1 = a22
    v27 = mul(cast<u32>(cast<i16>(cast<i8>(0u32))), cast<u32>(reverse(0x8001i16)))
    let@memory v29 = abs@expanded(cast<u32>(shr(mul@fused(cast<u64>(broadcast<2>(thread)), cast<u64>(broadcast<2>(v27))), u64x2(32))))
    v27 = add(v27, extract(v29, 1u32))
    return add(add(a23, a23), cast<i64>(v27))
}

kernel {
    local l32: i64[4] align 16
    let@memory v33 = broadcast<2>(block)
    let@memory v34 = cast<u32>(in1[gid])
    let@memory v35 = in0[gid]
    for@rotated i36 = 0u32 while lt 8u32 step 1u32 {
        s5[add(mul(thread, 8u32), i36)] = xor(add@expanded(v34, 5u32), i36)
    }
    for@memory i37 = 0u32 while lt 4u32 step 1u32 {
        l32[add(0u32, i37)] = xor(abs@expanded@fused(sub@fused(v35, cast<i64>(extract(p30, 0u32)))), cast<i64>(i37))
    }
    v33 = div(cast<u32>(in1[add(and(cast<u32>(l32[3u32] align 4), 124u32), 1u32)] as i64x2 stride 2), or(v33, u32x2(1)))
    let@memory v38 = add@fused(cast<u32>(cast<u16>(in0[add(and(extract(p31, 1u32), 124u32), 1u32)] as i64x2 stride 2)), cast<u32>(sub_exact@packed(u16x2(7), u16x2(1, 6))))
    l32[0u32] as i64x2 stride 1 = broadcast<2>(c4[and(thread, 7u32)])
    l32[0u32] as i64x2 stride 3 = cast<i64>(v38)
    barrier
    l32[1u32] as i64x2 stride 1 = add@fused(cast<i64>(broadcast<2>(v34)), mul@fused(cast<i64>(cast<i32>(cast<u16>(cast<i8>(cast<i32>(v33))))), cast<i64>(cast<i32>(v33))))
    l32[0u32] = v35
    l32[0u32] as i64x2 stride 1 = sub(cast<i64>(cast<u32>(cast<u16>(u32x2(0xb3f6e5f3, 7)))), cast<i64>(v38))
    barrier
    l32[and(extract(p30, 1u32), 1u32)] as i64x2 stride 2 = i64x2(0xfa90c7fb31c5c5ca)
    let v39 = popcount@expanded(cast<u32>(c4[4u32] as i64x2 stride 2))
    barrier
    barrier
    barrier
    let v40 = f6(cast<u32>(broadcast<2>(in0[and(v34, 3u32)])), i16x4(5))
    let@memory v41 = when(lt(and(v34, 7u32), 1u32), cast<u32>(broadcast<2>(in0[add(124u32, and(v34, 7u32))])), v39)
    if le(mul@fused(cast<u32>(cast<u16>(extract(v38, 1u32))), cast<u32>(cast<u16>(v40))), cast<u32>(cast<u64>(v34))) {
        out42[gid] = sub@fused(mul(vector(v34, v34), v41), v33)
        return
    }
    v34 = cast<u32>(lt(cast<u32>(cast<i32>(cast<u16>(cast<u32>(le(cast<i32>(cast<u32>(cast<u16>(0x67aa6cb8i32))), cast<i32>(extract(v38, 1u32))))))), reverse@expanded@fused(v34)))
    atomic and(s5, add(mul(rem(xor(thread, 0x91918fd4u32), 32u32), 8u32), 7u32), cast<u32>(extract(c4[and(7u32, 4u32)] as i64x2 stride 3, 1u32)))
    let v43 = rem@expanded@fused(reverse@expanded@fused(v34), cast<u32>(cast<i32>(0x4b6311cbu32)))
    v40 = cast<i64>(cast<u32>(cast<u16>(4u32)))
    l32[2u32] as i64x2 stride 1 = in1[and(cast<u32>(lt(0xa7947a44282aa131u64, cast<u64>(extract(p31, 0u32)))), 124u32)] as i64x2 stride 1
    l32[and(cast<u32>(le(0xfffffffeu32, 0x4001u32)), 1u32)] as i64x2 stride 1 = cast<i64>(broadcast<2>(v43))
    v38 = cast<u32>(cast<u8>(u32x2(0xfffffffc, 0x87067163)))
    v33 = popcount(u32x2(0, 0xfffffffe))
    v38 = xor(v38, sub_sat@expanded@fused(u32x2(0x400001, 0x80000000), reverse@expanded(cast<u32>(broadcast<2>(v40)))))
    let@memory v44 = cast<u32>(cast<i8>(abs(0x3ffffffu32)))
    v39 = abs@fused(cast<u32>(shr(add@expanded@fused(cast<u64>(broadcast<2>(v44)), mul@fused(cast<u64>(u32x2(0x74b9fba5, 0xffffffff)), cast<u64>(u32x2(0xffffffff, 0xe00ae0cb)))), u64x2(32))))
    v35 = add@expanded@fused(v40, extract(cast<i64>(broadcast<2>(v34)), 0u32))
    l32[0u32] as i64x2 stride 3 = cast<i64>(cast<i16>(cast<u8>(reverse@expanded@fused(i64x2(6)))))
    l32[2u32] align 4 = when@predicated(lt(and(v43, 7u32), 4u32), in0[add(and(extract(p30, 1u32), 124u32), and(v43, 7u32))], l32[and(add@expanded@fused(sub(cast<u32>(cast<i16>(extract(p31, 1u32))), cast<u32>(cast<i16>(extract(p30, 1u32)))), 0xd9b54763u32), 3u32)] align 2)
    let v45 = and@expanded@fused(shr@fused(cast<u32>(cast<i16>(i8x2(3))), u32x2(25, 10)), u32x2(0xd42a0a5c, 0xf6548aca))
    let@memory v46 = popcount@expanded@fused(p31)
    l32[0u32] as i64x2 stride 2 = i64x2(0x1017f7f80ff0080, 1)
    l32[0u32] as i64x2 stride 3 = i64x2(0xbc1f427d8db14330, 7)
    out47[gid] = extract(l32[0u32] as i64x2 stride 3, 0u32)
    out42[add(gid, 64u32)] = v33
    out48[gid] = v34
    out47[add(gid, 64u32)] = v35
    out42[add(gid, 128u32)] = v38
    out42[add(gid, 192u32)] = v39
    out42[add(gid, 256u32)] = v41
    out48[add(gid, 64u32)] = v43
    out42[add(gid, 320u32)] = v45
    out42[add(gid, 384u32)] = v46
}
