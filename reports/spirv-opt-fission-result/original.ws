warpsmith 1
blocks 1
threads 64
option spirv_passes = "eliminate-dead-members,loop-fission=8,ccp,remove-duplicates,scalar-replacement=100,if-conversion,eliminate-dead-variables,simplify-instructions,ccp,eliminate-local-single-store,unify-const"
buffer in0: i32[128] align 16 = [
    0x1fa2f093, 10, 0x8000, 5, 5, 0x7ffffffe, 0, 0xffff, 0x7fffffff, 0x57d5ef61, 0xe7b62e13, 0x80808000, 0, 0x7fffffff, 0x80000001, 0x80000001,
    -1, 0x8000ff7f, 32, 0xfe000000, -128, -2, 0x1e1a49ec, 0x80000000, 127, 0x842568f7, 384, 0x807f8080, 0x80000001, 0x200001, 0x1ffff00, 0xc28e8fa4,
    0, 0xcf5e5fc5, 0x7fffff, 0x7ffffffe, 0x3008e497, 0x807f7f7f, 4, 0xff80, 0xc5764139, 0x10000, 0, 0x8f807073, 0x6a826962, 63, 0x7ffffffe, 0xd2a79e36,
    0xfffe0000, 0x44e921e2, 128, 0x7ffffffe, 513, 0x1ffffff, 1, 0x8cf82b2, 0xff000000, 0xa822a5c5, 0xffff8000, 0x7ffffffe, 0x7fff8080,
]
buffer out7: u32[320] align 16
buffer out17: i32[704] align 16

kernel {
    let v1 = in0[add(gid, 5u32)]
    let v2 = cast<u32>(in0[gid])
    v1 = sub_exact(and(mul_exact@expanded(and(in0[add(120u32, 6u32)], 0x7fffi32), and(add_exact@expanded(and(-1i32, 0x3fffffffi32), and(in0[add(gid, 5u32)], 0x3fffffffi32)), 0x7fffi32)), 0x3fffffffi32), and(v1, 0x3fffffffi32))
    v1 = add_exact@expanded(v1, mul_exact(127i32, 0i32))
    let@memory v3 = add_exact@expanded(0x17f0101i32, 6i32)
    for@memory@unroll4 i4 = and(add_exact(mul_exact(0i32, 5i32), 2i32), 3i32) while lt 7i32 step add(1i32, 1i32) {
        for@unroll i5 = 3i32 while gt 0i32 step -1i32 {
            for@memory i6 = and(sub_exact(0x701daeecu32, 0u32), 3u32) while lt and(add_exact@expanded(mul_exact(and(cast<u32>(in0[5u32]), 0x7fffu32), and(6u32, 0x7fffu32)), cast<u32>(in0[1u32])), 1u32) step add(and(cast<u32>(in0[and(0xffffffffu32, 7u32)]), 1u32), 1u32) {
                v1 = add_exact(add_exact(mul_exact@expanded(in0[i5], cast<i32>(gid)), 4i32), v1)
                out7[gid] = i6
            }
        }
        let v8 = add_exact(and(0x80000000i32, 0x3fffffffi32), and(mul_exact@expanded(0xffffc000i32, 4i32), 0x3fffffffi32))
        v3 = add(v3, i4)
        v1 = add(v1, v8)
    }
    let@memory v9 = sub_exact@expanded(1i32, 6i32)
    for i10 = and(sub_exact(v2, v2), 9u32) while ne 0u32 step 0xffffffffu32 {
        v2 = xor(v2, mul_exact@expanded(sub_exact(0u32, 6u32), 3u32))
        v3 = add_exact(v3, xor(1i32, sub_exact(1i32, 6i32)))
        v2 = add_exact(cast<u32>(in0[add(and(sub_exact@expanded(sub_exact(v2, v2), 9u32), 120u32), 5u32)]), v2)
        v2 = add(v2, i10)
    }
    v2 = sub_exact(or(and(v2, 0x3fffffffu32), 0x40000000u32), and(sub_exact(or(and(cast<u32>(in0[add(gid, 7u32)]), 0x3fffffffu32), 0x40000000u32), and(1u32, 0x3fffffffu32)), 0x3fffffffu32))
    v3 = sub_exact(sub_exact@expanded(v9, cast<i32>(block)), v3)
    v1 = mul_exact(v1, add_exact@expanded(0i32, mul_exact@expanded(sub_exact@expanded(and(in0[add(gid, 3u32)], 0x3fffffffi32), and(5i32, 0x3fffffffi32)), 0i32)))
    let v11 = add_exact@expanded(and(mul_exact@expanded(add_exact@expanded(v2, v2), 1u32), 0x3fffffffu32), and(4u32, 0x3fffffffu32))
    v11 = sub_exact(add_exact(and(v11, 0x3fffffffu32), and(0xffffffffu32, 0x3fffffffu32)), 2u32)
    let@memory v12 = sub_exact(or(and(0x814ec662u32, 0x3fffffffu32), 0x40000000u32), and(0xffffffffu32, 0x3fffffffu32))
    let v13 = xor(v3, sub_exact@expanded(v9, 3i32))
    let@memory v14 = add_exact@expanded(mul_exact(sub_exact(v13, v13), v1), v3)
    let@memory v15 = sub_exact@expanded(add_exact@expanded(-1i32, v14), sub_exact@expanded(0xd51da480i32, 0i32))
    for@nounroll i16_ = 7i32 while gt 0i32 step -1i32 {
        v3 = add_exact(v3, sub_exact@expanded(v1, 6i32))
        v15 = sub_exact(mul_exact(9i32, sub_exact(v9, 9i32)), v15)
        out17[gid] = i16_
    }
    let v18 = mul_exact(v15, add_exact@expanded(mul_exact@expanded(and(0x502f43a5i32, 0x7fffi32), and(0x8000i32, 0x7fffi32)), 2i32))
    let@memory v19 = add_exact(mul_exact@expanded(add_exact@expanded(v11, mul_exact@expanded(v12, 8u32)), 0u32), 0u32)
    let v20 = sub_exact(0i32, 1i32)
    for@unroll i21 = 0x5aec3e69i32 while lt add(0x5aec3e69i32, mul(and(add_exact@expanded(v1, 2i32), 2i32), 3i32)) step 3i32 {
        v9 = mul_exact(and(sub_exact@expanded(0x7ffffffei32, 7i32), 0x7fffi32), and(v9, 0x7fffi32))
        v9 = add(v9, i21)
    }
    let v22 = sub_exact(-1i32, 3i32)
    let v23 = xor@expanded(add_exact@expanded(v22, v9), add_exact@expanded(v3, mul_exact@expanded(9i32, 2i32)))
    for i24 = 0x6f431effi32 while ne add(0x6f431effi32, mul(and(add_exact(mul_exact(10i32, 8i32), 6i32), 5i32), 2i32)) step 2i32 {
        v3 = xor(0i32, 128i32)
        out17[add(gid, 64u32)] = i24
    }
    for@nounroll i25 = 0i32 while ne and(sub_exact(in0[7u32], 2i32), 1i32) step 1i32 {
        v2 = add_exact@expanded(mul_exact(1u32, 0u32), 8u32)
        v15 = mul_exact(0i32, 1i32)
        out17[add(gid, 128u32)] = i25
    }
    out7[add(gid, 64u32)] = v2
    out17[add(gid, 192u32)] = v3
    out17[add(gid, 256u32)] = v9
    out7[add(gid, 128u32)] = v11
    out7[add(gid, 192u32)] = v12
    out17[add(gid, 320u32)] = v14
    out17[add(gid, 384u32)] = v15
    out17[add(gid, 448u32)] = v18
    out7[add(gid, 256u32)] = v19
    out17[add(gid, 512u32)] = v20
    out17[add(gid, 576u32)] = v22
    out17[add(gid, 640u32)] = v23
}
