warpsmith 1
blocks 3
threads 34
option tvm_bindings = "inline"
option tvm_ldg32 = "on"
option tvm_threads = "loops"
option tvm_tuning = "partition"
buffer in0: i16[128] align 16 = [0x8000, 128, 0, 7, 0, 0x2b84, 0x940]
buffer in1: i16[128] align 16 = [
    5, 0x25ff, 0x401, -2, 0x8001, 0, 0xacd4, -1, 4, 0x3ed0, -1, 0x7fff, 0x9bf9, 0, -2, 0x3964,
    511, 0, -4, 0x8308, 0xa8ed, 0xa082, -3, 9, 0x1001, 0x7fff, 0x83b7, -2, 0, 0x7fff, 1,
]
buffer io2: i16[408] align 16 = [
    0x4761, 65, -1, 0x5d80, -64, 0x9c1c, 0xd325, -2, 0x1893, 0xea43, 0x23ef, 0x2072, 0x1b4e, 0x7fff, 511, 0xc8da,
    0x8e34, 2, 0x6ed5, 256, 0x8000, 0x80ff, 1, 127, 0x8001, 0x56d7, 384, 5, 0x8000, 0x9d31, 1, 7,
    0xaf64, 16, 0, 0x851c, 0x454f, 0, 0x8f76, 0x7fff, -2, 0x2326, 0x45c6, 0x3301, -1, 2, 0xef83, 0xcff1,
    0, 5, 0x7ffe, 3, 0x7fff, 0x803d, 0x28b0, 8, 0x65da, 0x488f, 0x146d, -255, -1,
]
buffer out8: i16[102] align 16
buffer out9: i8[102] align 16

kernel {
    local l3: i16[4] align 16
    let v4 = in0[gid]
    let v5 = cast<i8>(gid)
    for i6 = 0u32 while lt 4u32 step 1u32 {
        l3[add(0u32, i6)] = xor(shr@fused(v4, and(v4, 15i16)), cast<i16>(i6))
    }
    io2[mul(gid, 4u32)] as i16x2 align 4 = vector@packed(cast<i16>(blocks), and@expanded@fused(shr@fused(l3[1u32], and(not@expanded@fused(12i16), 15i16)), v4))
    v4 = min@expanded@fused(-255i16, v4)
    for@unroll i7 = 0u32 while lt and(0u32, 3u32) step 1u32 {
        io2[add(mul(gid, 4u32), 3u32)] = shl@fused(not(floor_mod(not@expanded@fused(12i16), 4i16)), 15i16)
        v4 = add(v4, in0[and(min@fused(max@expanded(cast<i16>(cast<i32>(cast<i8>(thread))), not@fused(v4)), v4), 3i16)])
    }
    v4 = shr@fused(shl@fused(l3[3u32], 3i16), and(v4, 15i16))
    l3[and(min@fused(cast<u32>(in1[2u32]), cast<u32>(in1[0u32])), 3u32)] = floor_mod@expanded@fused(floor_div(max@fused(add@expanded@fused(v4, not@expanded@fused(12i16)), v4), v4), max(when(lt(and(cast<u32>(v5), 7u32), 3u32), io2[add(mul(gid, 4u32), and(cast<u32>(v5), 7u32))], in0[and(cast<u32>(v5), 124u32)]), 1i16))
    out8[gid] = l3[1u32]
    out9[gid] = v5
}
