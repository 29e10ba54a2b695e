warpsmith 1
blocks 1
threads 32
option tvm_bindings = "inline"
option tvm_tuning = "prove"
option tvm_without = "CommonSubexprElim"
buffer in0: i32[64] align 16 = [
    0x10000, 0x71cbc264, 0xe2758f3b, 16, 3, 0x7ff, 3, 0xc0e33461, 0x7f7f01ff, 0xc984dc13, 0xff80ff00, 8, 0x30680394, 0x76e0f4c7, 0xfffff, 0x7ffffffe,
    0x206ae6dc, 0xf37555cb, 0x744813a4, 1, 0x11318c63, 0xbb616bf, 0, 0x97d278b0, 0x30c77cb1, 0xe672d6ce, 0, 0x80000001, 0, 255, 0x7f7f01ff, 0xffff0100,
    6, 0x9e76cab6, 0xfd838fe0, 12, 0x80000000, 0x7fffffff, 0xd947656d, 6, 12, 0x75dd993c, 0x1ff80ff, 0x73982e9, 0x8000, 0x52307327, 0x5dfe6f42, 0x1ffffff,
    12, 0xff00, 0x63a87aa1, 0xee3f3c7, 6, 0xa1ce02f0, 0x8001ff7f, 0x778bc687, 10, 0x48ce5831, 0x32312054, -1, 1,
]
buffer io1: i32[256] align 16 = [
    0xaba9a7c8, -1, -1, 0x7ffffffe, 0x7ffffffe, 0x80000000, 0xeae42b1e, 0x80ff0001, -1, 0x6a1d4b67, 0x7fff0100, 0xd0f7773b, 6, 0x7ffffffe, 0x80000000, 0xff7f7f80,
    7, -1, 0xdad6f499, 0xe6e40292, 0x9c18ba6b, -1, 0x801, 0x4f8600e1, 0x7ffffffe, 4, 0x80ff01, 0xb0a65991, 1, 0xd5c27cd4, 1,
]
buffer out9: i64[32] align 16
buffer out10: i32[32] align 16

kernel {
    let v2 = cast<i32>(gid)
    let v3 = cast<i64>(xor(in0[add(gid, 4u32)], cast<i32>(sub(blocks, 1u32))))
    if ge(floor_mod(in0[add(gid, 6u32)], -8i32), cast<i32>(io1[add(mul(gid, 8u32), 1u32)] as u8)) {
        io1[mul(gid, 8u32)] as i8x4 = cast<i8>(xor(broadcast<4>(v3), broadcast<4>(cast<i64>(sub(blocks, 1u32)))))
    }
    let v4 = floor_mod@expanded@fused(8i32, floor_div@expanded@fused(0x6967378ai32, 5i32))
    io1[add(mul(gid, 8u32), 2u32)] = when(ge(floor_mod@expanded(0xe027b016i32, 80i32), floor_mod@expanded@fused(v2, 0x18001ffi32)), floor_mod@expanded@fused(v4, 0xededa9f9i32), 256i32)
    v2 = floor_div@expanded@fused(floor_div@expanded@fused(v2, 1i32), 4i32)
    let v5 = sub@expanded(v2, when(le(v3, v3), v4, v2))
    let v6 = floor_div(v5, 106i32)
    let v7 = floor_div@expanded@fused(-1i32, 39i32)
    let v8 = floor_mod(when(lt(xor(and(cast<u32>(xor(v7, cast<i32>(sub(blocks, 1u32)))), 15u32), sub(blocks, 1u32)), xor(7u32, sub(blocks, 1u32))), in0[add(and(when(eq(v3, v3), 1u32, cast<u32>(xor(v6, cast<i32>(sub(blocks, 1u32))))), 56u32), and(cast<u32>(xor(v7, cast<i32>(sub(blocks, 1u32)))), 15u32))], v5), 94i32)
    v5 = when(eq(when(lt(xor(and(when(ge(in0[1u32], in0[1u32]), cast<u32>(xor(in0[7u32], cast<i32>(sub(blocks, 1u32)))), cast<u32>(xor(in0[5u32], cast<i32>(sub(blocks, 1u32))))), 15u32), sub(blocks, 1u32)), xor(6u32, sub(blocks, 1u32))), io1[add(mul(gid, 8u32), and(when(ge(in0[1u32], in0[1u32]), cast<u32>(xor(in0[7u32], cast<i32>(sub(blocks, 1u32)))), cast<u32>(xor(in0[5u32], cast<i32>(sub(blocks, 1u32))))), 15u32))], 0x80000001i32), floor_mod@expanded@fused(floor_div@expanded@fused(v2, 1i32), v6)), v8, floor_mod@fused(v7, 95i32))
    out9[gid] = v3
    out10[gid] = v5
}
