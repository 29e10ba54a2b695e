warpsmith 1
blocks 2
threads 32
option tvm_dialect = "early-tirx"
option tvm_tuning = "unroll"
buffer in0: i16x2[128] align 16 = [
    -8, 0x800, 0, 0, -256, -128, 0xcab1, 0xb336, 1, -2, 0x8000, 0xd2bd, -64, 0x6fa0, 0x66d5, 0x7ec,
    0, 255, 0x5600, -3, 11, 0xaae4, 0xac31, 0x34dd, 0x7ffe, 11, 0x44d2, 1, 0, 0x959c, 1,
]
buffer io1: i16x2[256] = [
    1, 0x7fff, 3, -1, 127, 255, 0xdc45, 0, 3, 5, 0, -2, 3, 0, 0x7ffe, 12,
    0xf7b5, 2, 0x804a, 0x8001, 10, 0xf080, 0xa425, 0xf860, 0x8000, 2, -2, -1, 0x6b3a, 0, 0x662c,
]
shared s2: i16x2[128] align 16
buffer out11: i16x2[256] align 16
buffer out12: i16[64] align 16
buffer out13: i8x2[64] align 16
buffer out14: i8[64] align 16

kernel {
    local l3: i16x2[4]
    let@packed v4 = in0[add(gid, 1u32)]
    let v5 = extract(in0[add(gid, 2u32)], 0u32)
    let@packed v6 = cast<i8>(in0[gid])
    let v7 = cast<i8>(gid)
    for@rotated i8_ = 0u32 while lt 4u32 step 1u32 {
        s2[add(mul(thread, 4u32), i8_)] = xor(when(lt(xor(and(select(eq(v5, 5i16), 0u32, 1u32), 7u32), sub(blocks, 2u32)), xor(4u32, sub(blocks, 2u32))), io1[add(mul(gid, 4u32), and(select(eq(v5, 5i16), 0u32, 1u32), 7u32))], i16x2(12)), cast<i16>(broadcast<2>(i8_)))
    }
    for i9 = 0u32 while lt 4u32 step 1u32 {
        l3[add(0u32, i9)] = xor(when(le(127i8, -16i8), v4, i16x2(0x4adc, 0)), cast<i16>(broadcast<2>(i9)))
    }
    let v10 = when@packed(ne(mul(cast<i8>(extract(in0[add(gid, 3u32)], 0u32)), -2i8), 4i8), mul@packed@fused(in0[gid], i16x2(0x8000)), sub@packed@fused(v4, i16x2(0x7f00, 0xa244)))
    v7 = sub_exact(and(v7, 63i8), and(cast<i8>(extract(io1[add(mul(gid, 4u32), and(cast<u32>(extract(v10, 1u32)), 1u32))]@packed, 0u32)), 63i8))
    out11[gid]@packed = s2[add(mul(thread, 4u32), and(bitcast<u32>(cast<u16>(broadcast<2>(v7))), 2u32))]@packed
    out11[add(gid, 64u32)]@packed = broadcast<2>(l3[3u32].1)
    out11[add(gid, 128u32)] = v4
    out12[gid] = v5
    out13[gid]@packed = v6
    out14[gid] = v7
    out11[add(gid, 192u32)]@packed = v10
}
