warpsmith 1
blocks 1
threads 33
option arch = "sm_86"
option nvrtc_vectorize = "extra"
option tvm_ldg32 = "on"
option tvm_tuning = "predicate"
buffer in0: i32x4[64] = [0, 0, 0x80000000, 0xe9431a99, -128, 1, 0x7ffffffe]
buffer io1: i32x4[66] = [
    0x1ff007f, 0x80000000, 127, 3, 10, 0x54b3173f, 0x7fffffff, 0x50efe019, 6, 0xc07a559f, 0x80000000, -1, 0x8080ff01, 0, 0xbfcf6ee8, 0x80ff7f01,
    0x1af3184e, 0xffff0000, -512, 1, 0x17fff7f, -1, -1, 0x8672effa, 0x9a406301, 0x1058c53f, 1, 0x319204bc, -256, -256, 0xa3d9aa49, -128,
    0x8cbd659f, -1, 0x807f0100, 511, 0xed7092f7, 1, 0x7e99c61f, 0x7f0180, 0x1f439176, 2, -16, 6, 16, 0x4000000, 0, 0x664d74bc,
    -1, 0, 0xe1e0bd31, -1, 0x7fff7f00, 0xffff0000, 0xff01, 11, 0x7f7f007f, -8, 0x740c1b9b, 0, 0x7fffffff,
]
buffer out10: i32x4[99]
buffer out11: i32[33] align 16
buffer out12: u32[33] align 16

kernel {
    let v2 = in0[gid]
    let v3 = extract(in0[gid], 3u32)
    let@memory v4 = cast<u32>(cast<i32>(xor(xor(cast<i64>(extract(in0[add(gid, 1u32)], 1u32)), cast<i64>(sub(blocks, 1u32))), cast<i64>(cast<i32>(sub(blocks, 1u32))))))
    io1[mul(gid, 2u32)] = v2
    let v5 = xor@fused(i32x4(0x100000), i32x4(0))
    let v6 = 9i32
    while and(ne(xor(cast<i64>(v6), cast<i64>(sub(blocks, 1u32))), cast<i64>(0i32)), lt(xor(cast<i64>(cast<i32>(shr(xor(cast<i64>(-3i32), cast<i64>(sub(blocks, 1u32))), cast<i64>(15i32)))), cast<i64>(sub(blocks, 1u32))), cast<i64>(when@predicated(ne(cast<u32>(cast<i32>(xor(xor(cast<i64>(extract(v5, 0u32)), cast<i64>(sub(blocks, 1u32))), cast<i64>(cast<i32>(sub(blocks, 1u32)))))), v4), 0x57b7d3efi32, v3)))) {
        v6 = cast<i32>(sub(xor(cast<i64>(v6), cast<i64>(sub(blocks, 1u32))), cast<i64>(1i32)))
        io1[add(mul(gid, 2u32), 1u32)] = shr@expanded(i32x4(0xff93350b, -1, 7, 0xfffffc00), and(v5, i32x4(31)))
        io1[add(mul(gid, 2u32), 1u32)] = i32x4(-4, 0x80001, 0xef26be6, 0xd581eec8)
        let v7 = xor@fused(i32x4(0x7fffffff), i32x4(0xb1b019d6))
        v2 = add(and(v2, i32x4(0x3fffffff)), and(v7, i32x4(0x3fffffff)))
    }
    let v8 = shr@fused(i32x4(0xe3dac3b, 0xa3ddb37a, -1, 0), i32x4(1))
    let v9 = 3i32
    while@nounroll and(ne(xor(cast<i64>(v9), cast<i64>(sub(blocks, 1u32))), cast<i64>(0i32)), lt@expanded(xor@fused(0xb75f8b67u32, v4), shr(v4, 20u32))) {
        v9 = cast<i32>(sub(xor(cast<i64>(v9), cast<i64>(sub(blocks, 1u32))), cast<i64>(1i32)))
        v3 = cast<i32>(xor(xor(cast<i64>(v3), cast<i64>(sub(blocks, 1u32))), cast<i64>(cast<i32>(max(xor(cast<i64>(cast<i32>(min(xor(cast<i64>(v6), cast<i64>(sub(blocks, 1u32))), cast<i64>(0x800000ffi32)))), cast<i64>(sub(blocks, 1u32))), cast<i64>(v3))))))
        if@predicated gt@expanded(xor(0xcc68c01du32, sub(blocks, 1u32)), xor(0x319577cbu32, sub(blocks, 1u32))) {
            io1[add(mul(gid, 2u32), 1u32)] = abs@expanded(v5)
        }
        v3 = cast<i32>(shr(xor(cast<i64>(v3), cast<i64>(sub(blocks, 1u32))), cast<i64>(cast<i32>(xor(xor(cast<i64>(0x17fff7fi32), cast<i64>(sub(blocks, 1u32))), cast<i64>(11i32))))))
        v5 = when@predicated(lt(xor(3u32, sub(blocks, 1u32)), xor(2u32, sub(blocks, 1u32))), io1[add(mul(gid, 2u32), 3u32)], i32x4(0xb0176384, 0x77fbf479, 0xb654ca8b, 1))
    }
    out10[gid] = v2
    out11[gid] = v3
    out12[gid] = v4
    out10[add(gid, 33u32)] = v5
    out10[add(gid, 66u32)] = v8
}
