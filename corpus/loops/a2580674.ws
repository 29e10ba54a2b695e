warpsmith 1
blocks 2
threads 40
option llc_opt = "3"
option llvm_passes = "default<O1>"
option ptxas_opt = "0"
buffer in0: u16[128] align 16 = [0xffff, 256, 0, 0, 0xffff, 0xcb4d, 0x3ff]
global g1: u16[8] align 16 = [0x7cfa, 0xdf43, 1, 1, 1, 1, 0x61c3, 0xffff]
buffer out10: u32[80] align 16
buffer out11: u16[80] align 16
buffer io13: u32[640] align 16 = [
    0x200000, 0xffff, 0xffffffff, 11, 0xaa36fa2a, 128, 0, 0, 0x54211122, 0x1fffffff, 0xff7f8001, 0xfff80000, 2, 0x3b75d773, 0x371622b2, 1,
    0, 0, 0x4f20b1e9, 0xffffff00, 0x1010101, 0xf01a7b29, 0xffffffff, 0xfffffffe, 0x7fff, 0x8000, 0xffffff80, 0x1008000, 0, 0xd14d6d9e, 0xc2483cd6,
]
buffer io14: u64[4] align 16 = [1, 256, 0xfffffffff0000000, 0xe1daefad9040994b]
shared s17: u8[1280] align 16
buffer out29: u8[80] align 16
buffer out30: u64[80] align 16

kernel {
    local l26: u32[8] align 16
    let v8 = cast<u32>(g1[and(thread, 7u32)])
    v8 = min(sub@fused(0x7e2f6611u32, v8), v8)
    let v9 = in0[gid]
    out10[gid] = v8
    out10[gid] = v8
    for@memory@rotated@unroll i27 = 0u32 while lt 32u32 step 1u32 {
        s17[add(mul(thread, 32u32), i27)] = xor(cast<u8>(extract(io13[add(mul(gid, 8u32), 3u32)] as u16x4, 2u32)), cast<u8>(i27))
    }
    for@rotated@unroll i28 = 0u32 while lt 8u32 step 1u32 {
        l26[add(0u32, i28)] = xor(i28, i28)
    }
    if ne(div@fused(cast<u8>(block), 23u8), 0u8) {
        v8 = select(eq(cast<u8>(v8), cast<u8>(v8)), l26[5u32], cast<u32>(extract(s17[add(mul(thread, 32u32), 4u32)] as i16x4 align 4, 3u32)))
        l26[3u32] align 1 = v8
        s17[mul(thread, 32u32)] as i64x2 align 16 = insert(xor(cast<i64>(broadcast<2>(v8)), cast<i64>(broadcast<2>(v9))), 0u32, select(ne(cast<u8>(v8), 255u8), -1i64, cast<i64>(v8)))
        atomic max(io14, 0u32, cast<u64>(v8))
    }
    out29[gid] = s17[add(mul(thread, 32u32), and(v8, 14u32))]
    out30[gid] = cast<u64>(cast<u32>(extract(l26[0u32] as i8x4, 1u32)))
    out11[gid] = v9
}
