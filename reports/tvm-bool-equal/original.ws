warpsmith 1
blocks 1
threads 33
option tvm_dialect = "early-tirx"
option tvm_threads = "loops"
option tvm_without = "VectorizeLoop"
buffer in0: i32x4[64] = [0x17f7f01, 0x8381bd0d, 0, 0x80000001, 0xed4cdbe8, -4, -128]
buffer io1: i32x4[66] = [
    10, 0, 0x7253457c, -4, 2, 5, 8, 4, 0x9aa674a7, 0xc053e9b9, 0x80000001, 9, 0x9c5399c8, 2, 0x17155f0a, 0x80000000,
    0x80000000, 9, 0xe857f2bc, 0xe0000000, 8, 0, 0, -2, 0, 1, 0x788c145a, 0xffff0000, 0x4d4023d, 0, 0, 128,
    0x7f80ff7f, 0x2b29f2ce, 256, 0x7fffffff, 9, 6, 0x807f00ff, 0x83378afc, 512, 0x807f01ff, 2, 0x80000000, 9, 0x8000ff7f, 3, 0x7fffffff,
    0x20000001, 0x7ff, 0x1000001, 0x9bb6a2a7, 0x63d74fdb, 0x80000000, 0x80001, 10, 0x800001, 0xbdaf3e85, 3, 0, -1,
]
buffer out7: i32x4[99]
buffer out10: i32[33] align 16

kernel {
    local l2: i32x4[2]
    let v3 = in0[add(gid, 1u32)]
    let v4 = extract(in0[gid], 1u32)
    for@rotated i5 = 0u32 while lt 2u32 step 1u32 {
        l2[add(0u32, i5)] = xor(neg@fused(v3), cast<i32>(broadcast<4>(i5)))
    }
    if le(sub@expanded@fused(-128i8, 0i8), neg@expanded@fused(cast<i8>(v4))) {
        let v6 = insert(abs@expanded@fused(v3), 1u32, extract(in0[gid], 2u32))
        out7[gid] = v6
    } else {
        let v8 = select(eq(ge(in0[gid], v3), lt(v3, in0[add(gid, 1u32)])), sub@expanded(v3, v3), abs@expanded@fused(i32x4(5)))
        l2[0u32] = v8
    }
    let v9 = ramp<4>(and(sub@expanded@fused(0xe48426ebi32, 0i32), 0x3ffffffi32), and(extract(l2[0u32], 3u32), 0x3ffffffi32))
    l2[0u32] = vector(sub@expanded(v4, v4), sub@expanded@fused(and(mul(and(v4, 0x7fffi32), and(v4, 0x7fffi32)), 0x3fffffffi32), and(v4, 0x3fffffffi32)), select(ge(cast<i32>(cast<i8>(v4)), 0i32), 0x2fa1fa61i32, v4), sub@fused(v4, v4))
    if eq(eq(cast<i32>(cast<i16>(v4)), 0xffffi32), ne(cast<i32>(cast<u8>(v4)), extract(v9, 2u32))) {
        v4 = extract(v3, 2u32)
        v3 = cast<i32>(cast<u32>(abs@fused(i32x4(1, 0x83bc2fcb, 0xf8f6d074, 0xffff0000))))
        if not(cast<bool>(and(v4, 1i32))) {
            v9 = neg@fused(sub@fused(v3, i32x4(0x2eeb045e, 0x4b44a5c4, 0x80000001, 0)))
        } else {
            io1[mul(gid, 2u32)] = i32x4(0)
            v9 = xor(vector(sub(0x1000000i32, v4), v4, cast<i32>(cast<u8>(v4)), abs@fused(extract(in0[add(gid, 1u32)], 3u32))), v9)
            v4 = neg(sub@expanded@fused(extract(v9, 2u32), v4))
        }
    } else {
        io1[add(mul(gid, 2u32), and(cast<u32>(extract(v9, 1u32)), 1u32))] = in0[gid]
        io1[mul(gid, 2u32)] = l2[0u32]
    }
    out7[add(gid, 33u32)] = l2[0u32]
    out10[gid] = v4
    out7[add(gid, 66u32)] = v9
}
