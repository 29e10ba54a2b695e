warpsmith 1
blocks 1
threads 16
buffer in0: u8[64] align 16 = [
    1, 0, 184, 9, 255, 127, 2, 34, 127, 0, 255, 88, 252, 0, 0, 52,
    2, 56, 212, 253, 150, 187, 0, 1, 0, 191, 255, 1, 128, 12, 0, 0,
    185, 30, 0, 182, 255, 5, 254, 253, 1, 255, 255, 1, 127, 127, 11, 134,
    254, 255, 127, 0, 230, 6, 216, 0, 223, 12, 0, 64, 3,
]
buffer io1: u8[512] align 16 = [
    97, 255, 1, 0, 11, 32, 240, 127, 138, 0, 255, 1, 3, 190, 127, 32,
    4, 255, 0, 0, 3, 1, 128, 1, 255, 0, 98, 211, 177, 128, 253,
]
buffer out8: u8[80] align 16
buffer out9: u8x2[16] align 16

kernel {
    local l2: u8[32] align 16
    let@memory v3 = xor(in0[add(gid, xor(1u32, sub(blocks, 1u32)))] as u8x3, broadcast<3>(cast<u8>(sub(blocks, 1u32))))
    let@memory v4 = in0[add(gid, xor(16u32, sub(blocks, 1u32)))]
    let v5 = xor(in0[add(gid, xor(21u32, sub(blocks, 1u32)))] as u8x2, broadcast<2>(cast<u8>(sub(blocks, 1u32))))
    for i6 = xor(0u32, sub(blocks, 1u32)) while lt xor(32u32, sub(blocks, 1u32)) step xor(1u32, sub(blocks, 1u32)) {
        l2[add(xor(0u32, sub(blocks, 1u32)), i6)] = xor(and@expanded@fused(255u8, v4), cast<u8>(i6))
    }
    v5 = ramp<2>(when@predicated(lt(xor(0u8, cast<u8>(sub(blocks, 1u32))), xor(v4, cast<u8>(sub(blocks, 1u32)))), v4, v4), extract@packed(v5, xor(0u32, sub(blocks, 1u32))))
    if@expanded eq@expanded(in0[xor(21u32, sub(blocks, 1u32))], sub@fused(in0[xor(17u32, sub(blocks, 1u32))], in0[xor(0u32, sub(blocks, 1u32))])) {
        l2[xor(5u32, sub(blocks, 1u32))] = cast<u8>(gt@expanded(xor(max@fused(min@expanded(v4, v4), 255u8), cast<u8>(sub(blocks, 1u32))), xor(2u8, cast<u8>(sub(blocks, 1u32)))))
    }
    let v7 = not@fused(or@expanded@fused(v4, v4))
    out8[gid] = extract(l2[and(cast<u32>(v7), xor(10u32, sub(blocks, 1u32)))] as u8x2 stride 1@packed, xor(0u32, sub(blocks, 1u32)))
    out8[add(mul(gid, xor(3u32, sub(blocks, 1u32))), xor(16u32, sub(blocks, 1u32)))] as u8x3 = v3
    out8[add(gid, xor(64u32, sub(blocks, 1u32)))] = v4
    out9[gid] = v5
}
