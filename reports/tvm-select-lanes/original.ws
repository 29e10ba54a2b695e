warpsmith 1
blocks 1
threads 64
option arch = "sm_110"
option nvrtc_opt = "debug"
option nvrtc_vectorize = "extra"
option ptxas_registers = "24"
option tvm_tuning = "hoist"
buffer in0: i32[128] align 16 = [0x9dfb22a0, -4, 0x23f6115a, 0x61b9b0a8, 0x10101ff, -1, 0x18f0b87f]
buffer io1: i32[256] align 16 = [
    0, -3, 1, 11, 63, 0x7c599375, 0x70131c06, 9, 127, 2, 0xa9fc6550, 0xb224f635, 0xff0101, 127, 1, 0xffff8000,
    0xff000080, 0xffff8000, -1, 1, 0x80a2c46a, 256, -1, 0, 1, 0x5d931d7e, 0xb408106c, 10, 0xddde0b27, 32, 0x57754dc0, 0xb7372ed,
    0, 0x1008080, 0xffff8000, 0x17f0001, 3, 0x3a91671c, 0x861c4ae3, 10, 0xe629398b, 0x49452b59, 0x17f01, -1, 0x7262e860, 0, 0x1fff, 0x7fffffff,
    8, 0xbeb8d42, 3, 0x5755654, 0x749cf205, 0x7ffffffe, 0, -1, 513, 0x1001, 0x10000000, 0x20000000, 0x7fb41bc8,
]
shared s2: i32[256] align 16
buffer out10: i32[192] align 16
buffer out11: i32x2[128] align 16

kernel {
    local l3: i32[4] align 16
    let v4 = in0[add(gid, 2u32)] as i32x2
    let v5 = cast<i32>(thread)
    for i6 = 0u32 while lt 4u32 step 1u32 {
        s2[add(mul(thread, 4u32), i6)] = xor(rem(0i32, max(v5, 1i32)), cast<i32>(i6))
    }
    for@rotated@nounroll i7 = 0u32 while lt 4u32 step 1u32 {
        l3[add(0u32, i7)] = xor(min(-1i32, add(0i32, -1i32)), cast<i32>(i7))
    }
    let t0 = mul(and(select(ge(0xed8d3713i32, 0xb59f0db5i32), v4, v4), i32x2(0x7fff)), and(div(v4, i32x2(103)), i32x2(0x7fff)))
    let t1 = rem(xor(broadcast<2>(l3[3u32]), broadcast<2>(cast<i32>(sub(blocks, 1u32)))), min(add(v4, i32x2(16)), i32x2(0xff0180ff, 0xff00ff00)))
    v4 = vector(extract(t0, 0u32), extract(t0, 1u32))
    l3[2u32] as i32x2 align 8 = v4
    v5 = xor(in0[add(and(select(le(cast<u32>(xor(v5, cast<i32>(sub(blocks, 1u32)))), cast<u32>(xor(extract(v4, 1u32), cast<i32>(sub(blocks, 1u32))))), 0x100000u32, 0x7f7f00ffu32), 124u32), 3u32)], v5)
    v4 = max(i32x2(1, 0), add(and(i32x2(0x7fff0001), i32x2(0x3fffffff)), and(div(v4, i32x2(103)), i32x2(0x3fffffff))))
    let v8 = vector(in0[add(gid, 3u32)], add(cast<i32>(cast<u32>(xor(v5, cast<i32>(sub(blocks, 1u32))))), extract(i32x2(0xffff0000, 0), 0u32)))
    let t5 = ne(cast<i32>(cast<u8>(xor(shr(shl(and(v5, 0xffffi32), and(10i32, 15i32)), and(v5, 31i32)), cast<i32>(sub(blocks, 1u32))))), v5)
    let t6 = cast<u8>(shr(add(cast<u16>(u8x2(0)), cast<u16>(cast<u8>(xor(v8, xor(broadcast<2>(cast<i32>(sub(blocks, 1u32))), broadcast<2>(cast<i32>(sub(blocks, 1u32)))))))), u16x2(8)))
    let t7 = cast<u8>(xor(xor(broadcast<2>(v5), broadcast<2>(cast<i32>(sub(blocks, 1u32)))), xor(broadcast<2>(cast<i32>(sub(blocks, 1u32))), broadcast<2>(cast<i32>(sub(blocks, 1u32))))))
    let t2 = vector(select(t5, extract(t6, 0u32), extract(t7, 0u32)), select(t5, extract(t6, 1u32), extract(t7, 1u32)))
    let t3 = vector(cast<u8>(xor(extract(v4, 0u32), cast<i32>(sub(blocks, 1u32)))), extract(u8x2(255, 8), 0u32))
    io1[add(mul(gid, 4u32), and(cast<u32>(xor(extract(v8, 1u32), cast<i32>(sub(blocks, 1u32)))), 1u32))] as u8x4@packed = vector(extract(t3, 1u32), extract(t3, 1u32), extract(t3, 0u32), extract(t3, 0u32))
    let v9 = mul(and(rem(in0[add(gid, 2u32)] as i32x2, i32x2(7, 6)), i32x2(0x7fff)), and(v4, i32x2(0x7fff)))
    v8 = select(eq(v8, v8), min(add(v4, i32x2(16)), i32x2(0xff0180ff, 0xff00ff00)), floor_div(v9, i32x2(8, 5)))
    let t4 = select(ge(cast<i32>(cast<u8>(xor(cast<i32>(xor(broadcast<2>(thread), broadcast<2>(sub(blocks, 1u32)))), xor(broadcast<2>(cast<i32>(sub(blocks, 1u32))), broadcast<2>(cast<i32>(sub(blocks, 1u32))))))), i32x2(0, 0xff007f80)), i32x2(0xe24e984b, 4), i32x2(0xfffff800, 10))
    v9 = select(gt(sub(v5, div(0x4cb47bei32, 8i32)), floor_div(0x7ffffffei32, 0x968b352i32)), vector(extract(t4, 1u32), extract(t4, 0u32)), or(i32x2(0xffff, 0xff7fff), v8))
    out10[gid] = s2[add(mul(thread, 4u32), 1u32)]
    out10[add(gid, 64u32)] = l3[2u32]
    out10[add(gid, 128u32)] = v5
    out11[gid] = v8
    out11[add(gid, 64u32)] = v9
}
