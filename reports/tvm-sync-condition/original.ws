warpsmith 1
blocks 1
threads 64
option arch = "sm_120"
option tvm_tuning = "prove"
option tvm_vectors = "loops"
buffer in0: i64[128] align 16 = [
    -4, 0x7f7fff0080ff017f, 0x1bbc0fddd1fa948d, -4, 0x7f80000001017f, 0xff00807f7f0080, -4, 2, 0x8000000000000001, -1, 0x80001, 0, 0xfffff80000000000, 0x80ff807fff010080, 12, 0x83ae9a70813c3534,
    10, 0x593495cced9f3054, 1, 0x8000000000000000, 0x7ffffffffffffffe, 0xffffffffffff8000, 0, 0x80000000, 0x7fff, 0x24df6f038231bdfd, 0x7ffffffffffffffe, 1, 0x7746d634608ac5a8, 0x190749e84002d496, 0x1ff010180,
]
shared s1: i64[128] align 16
buffer out12: i64[192] align 16
buffer out13: i64x2[128]
buffer out14: u32x4[128]

kernel {
    let v2 = in0[add(gid, 1u32)] as i64x2
    let@memory v3 = cast<i64>(threads)
    let@memory v4 = xor(broadcast<4>(thread), broadcast<4>(sub(blocks, 1u32)))
    let v5 = cast<u32>(xor(in0[add(gid, 1u32)], cast<i64>(sub(blocks, 1u32))))
    for i6 = 0u32 while lt 2u32 step 1u32 {
        s1[add(mul(thread, 2u32), i6)] = xor(when(lt(0x8000000000000001i64, 0i64), cast<i64>(v5), in0[gid]), cast<i64>(i6))
    }
    let@memory v7 = when(le(v3, v3), 0xb3ece674810db266i64, 0x7fffffffffffffffi64)
    let@memory v8 = sub@fused(i64x2(0x7fffffff), i64x2(0x1807fff80010100, 12))
    v4 = sub@fused(or(and(v4, u32x4(0x3fffffff)), u32x4(0x40000000)), and(u32x4(0xfffffffe), u32x4(0x3fffffff)))
    v7 = floor_mod(sub@fused(0xffffi64, 12i64), v7)
    v8 = xor(i64x2(9, 0x69a982e0349c94ef), v8)
    let v9 = sub(or(and(v5, 0x3fffffffu32), 0x40000000u32), and(0x514da10du32, 0x3fffffffu32))
    let@memory v10 = sub@fused(sub@fused(or(and(v4, u32x4(0x3fffffff)), u32x4(0x40000000)), and(u32x4(0xfffffffe), u32x4(0x3fffffff))), xor(broadcast<4>(thread), broadcast<4>(sub(blocks, 1u32))))
    v3 = when(le(xor(0xffffffc0u32, sub(blocks, 1u32)), xor(256u32, sub(blocks, 1u32))), v7, sub@fused(0xffffi64, 12i64))
    v9 = xor(v9, 0x7f007f80u32)
    let@memory v11 = add@fused(shl@fused(3i64, 8i64), v3)
    if gt(add@fused(shl(v11, and(0x8000i64, 63i64)), v11), when(lt(xor(and(add@fused(v9, mul@fused(and(0xec3030beu32, 0x7fffu32), and(extract(v10, 3u32), 0x7fffu32))), 3u32), sub(blocks, 1u32)), xor(2u32, sub(blocks, 1u32))), s1[add(mul(thread, 2u32), and(add@fused(v9, mul@fused(and(0xec3030beu32, 0x7fffu32), and(extract(v10, 3u32), 0x7fffu32))), 3u32))], add@fused(shl@fused(3i64, 8i64), v3))) {
        s1[add(mul(thread, 2u32), 1u32)]@volatile = sub@fused(and(in0[add(gid, 1u32)], 0x3fffffffffffffffi64), and(v3, 0x3fffffffffffffffi64))
    }
    out12[gid] = s1[mul(thread, 2u32)]
    out13[gid] = v2
    out12[add(gid, 64u32)] = v3
    out14[gid] = v4
    out12[add(gid, 128u32)] = v7
    out13[add(gid, 64u32)] = v8
    out14[add(gid, 64u32)] = v10
}
