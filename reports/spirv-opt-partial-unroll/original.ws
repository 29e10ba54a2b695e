warpsmith 1
blocks 1
threads 32
option spirv_passes = "ccp,ccp,simplify-instructions,inline-entry-points-exhaustive,if-conversion,loop-unroll-partial=2,combine-access-chains,eliminate-dead-branches,copy-propagate-arrays"
buffer in0: u32[64] align 16 = [0x9b7b4b9a, 6, 0x7539c43a, 0xfffffffe, 0x1ba8b223, 0x8110b510, 0]
buffer in1: u32[64] = [
    0xd71e2b59, 0x70dcda11, 0x80010101, 0xffffffff, 0xc77408af, 5, 0x8000, 1, 0xf867399, 0xffe00000, 0xc69626b6, 0x40000001, 0xfffffffc, 0x7fffffff, 0xdc98e44f, 0xffff8000,
    0x72546c51, 0x5c4a0687, 0x10000, 0xf2a2f79b, 0x884c3603, 0x5977a817, 127, 0x50e53e54, 0x20000001, 0xffffffff, 1, 0xfffffffd, 0xe368ee2, 0, 8, 0xffffffff,
    0x4d5addb1, 1, 0x78a7ee8c, 0x80000000, 0x10000, 0xff000101, 0xfffffffc, 0xffffffff, 0xfffffffe, 0x711621e1, 0x800000, 256, 0xfce966f, 0xcfe22ad5, 0xffffffff, 0xffff0000,
    1, 0x20001, 0xfffffffd, 0x17f8080, 0xcb3ae188, 1, 1, 10, 0, 4, 8, 127, 0x1ffff,
]
buffer io2: u32[128] align 16 = [
    0xfc38dbd9, 0xffff, 0x4219ae8, 1, 0xfffffffc, 2, 0xfffffffe, 0x3c12759b, 0x2a16f799, 12, 0xfffffffc, 7, 7, 0x424a1531, 0, 63,
    0, 0xffffffff, 1, 0x7d3bcd11, 0x80000000, 0x641527f7, 0x12c9442f, 2, 1, 0x671c02b9, 5, 0xffffff7f, 0, 0xffffff80, 0, 0xffffffff,
    0xffffffff, 128, 0x9e86db0f, 0x9e2c78fd, 0xffff8000, 0x40000001, 0xfffffffe, 0xfc000000, 0x94958729, 0xc5736587, 4, 257, 11, 0xffffff80, 0xffffffff, 0x9f4857f0,
    2, 0xffffffff, 0, 0x6afb5c32, 0xf34abd21, 0xffff, 0xc864e434, 0xffffff80, 7, 0xf5deb4e2, 0x9bc4a5f9, 0x8000, 0xffffffff,
]
buffer out25: u32[256] align 16
buffer out29: i32[64] align 16
param p11 = 0xfffffffeu32
param p12 = 5u32

fn f3(a4: i32, a5: u32) -> u32 {
    constant c6: u32[4] align 16 = [256, 0xfffffffc, 0xffffffff, 0]
    local l7: u32[4] align 16
    let v8 = add@expanded@fused(mul_high@fused(a4, a4), 0x40000i32)
    for@unroll i9 = 0u32 while lt 4u32 step 1u32 {
        l7[add(0u32, i9)] = xor(fshl@fused(c6[and(thread, 3u32)], a5, i9), i9)
    }
    let v10 = add(a5, a5)
    v8 = add(v8, cast<i32>(v10))
    return add(mul_exact(and(a5, 0x7fffu32), and(7u32, 0x7fffu32)), cast<u32>(v8))
}

kernel {
    local l13: u32[4]
    let v14 = in0[add(gid, 3u32)]
    let v15 = cast<i32>(in1[add(gid, 1u32)])
    for i16_ = 0u32 while lt 4u32 step 1u32 {
        l13[add(0u32, i16_)] = xor(v14, i16_)
    }
    let v17 = add_exact@fused(2u32, mul_exact@fused(4u32, 0u32))
    io2[mul(gid, 4u32)] = bitcast<u32>(cast<u16>(broadcast<2>(p11)))
    v17 = add(v17, floor_mod@expanded(v14, 2u32))
    if lt(v17, mul_high@expanded@fused(v17, cast<u32>(v15))) {
        v14 = floor_mod@expanded@fused(v17, 1u32)
        v17 = fshl@expanded@fused(v14, p11, 18u32)
        let v18 = f3(v15, v14)
        io2[add(mul(gid, 4u32), 2u32)] = v18
    }
    v14 = select(ne(cast<u32>(v15), 0x39f3b9c0u32), v17, p12)
    let v19 = mul_high(in0[gid], v14)
    v19 = mul_high(in1[add(gid, 3u32)], v19)
    let v20 = in0[60u32]
    let v21 = and(mul_exact(and(v15, 0x7fffi32), and(8i32, 0x7fffi32)), 5i32)
    while and(ne(v21, 0i32), gt(add(v20, v17), mul_high@fused(select(ne(cast<u32>(v15), 0x39f3b9c0u32), v17, p12), v14))) {
        v21 = sub(v21, 1i32)
        let v22 = f3(cast<i32>(l13[0u32]), in0[add(gid, 1u32)])
        let v23 = f3(rem@fused(v21, 6i32), v22)
        let v24 = f3(cast<i32>(ge(v17, v20)), v23)
        out25[gid] = v24
    }
    if lt(mul_exact(and(v15, 0x7fffi32), and(8i32, 0x7fffi32)), 0xff0080ffi32) {
        let v26 = 0xb6d91756u32
        while and(ne(v26, 0u32), gt(v19, add@expanded@fused(p11, mul_high@expanded(v26, v17)))) {
            v26 = shr(v26, 7u32)
            l13[and(add(p11, blocks), 3u32)] = floor_mod(add(v20, v17), v20)
        }
    } else {
        let v27 = mul_high@expanded@fused(v15, 0i32)
        v15 = bitcast<i32>(cast<i16>(broadcast<2>(v20)))
        let v28 = f3(v21, p11)
        out29[gid] = v27
        v20 = add(v20, v28)
    }
    if eq(permute@fused(v15, v15, 324i32), cast<i32>(in0[and(v20, 7u32)])) {
        if xor@fused(ge(v19, 0u32), lt(v20, v17)) {
            io2[add(mul(gid, 4u32), 1u32)] = permute@expanded@fused(in0[add(gid, 3u32)], in1[add(gid, 2u32)], 0x7777u32)
            v14 = add@expanded(v19, p12)
        }
    }
    if ge(v21, mul_high@fused(v15, 0x80000001i32)) {
        v20 = bitcast<u32>(cast<u16>(broadcast<2>(v14)))
    } else {
        let v30 = f3(v15, in1[add(gid, 3u32)])
        out25[add(gid, 32u32)] = v30
    }
    let v31 = and(p12, 3u32)
    while ne(v31, 0u32) {
        v31 = sub(v31, 1u32)
        if gt(v20, v19) {
            v15 = mul_exact@expanded@fused(v21, 4i32)
            v20 = mul_high(v20, floor_mod@expanded@fused(in0[add(gid, 3u32)], 3u32))
            if eq(cast<i32>(in1[and(mul_exact@expanded(and(p11, 0x7fffu32), and(0x49f5e6fdu32, 0x7fffu32)), 60u32)]), bitcast<i32>(cast<u16>(broadcast<2>(v20)))) {
                v14 = mul_high(v14, select(le(p11, p11), v19, add(v20, v17)))
                v19 = mul_high(v19, add_exact@expanded@fused(mul_exact@expanded(v20, 8u32), p11))
                let v32 = f3(bitcast<i32>(cast<i8>(broadcast<4>(p12))), v14)
                let v33 = f3(v15, in0[add(and(mul_high@expanded(p11, p11), 60u32), 3u32)])
                out25[add(gid, 64u32)] = v32
                v17 = add(v17, v33)
            } else {
                l13[and(v19, 3u32)] = fshl@expanded(v17, p12, 5u32)
                let v34 = f3(select(le(v15, 0i32), cast<i32>(in0[add(gid, 3u32)]), v21), 0xec0998e9u32)
                io2[add(mul(gid, 4u32), 1u32)] = fshl@expanded(v17, p12, 5u32)
                v14 = mul_high(permute@expanded@fused(thread, p11, 0x280bu32), v14)
                out25[add(gid, 96u32)] = v34
            }
            let v35 = f3(v21, l13[and(0xfffffffeu32, 1u32)])
            out25[add(gid, 128u32)] = v35
        } else {
            let v36 = f3(v21, mul_high@expanded(1u32, v14))
            v14 = add(v14, v36)
        }
        v15 = rem(v15, or(fshl@fused(v15, v15, 18i32), 1i32))
        v20 = xor(v20, mul_high@expanded(v14, v17))
    }
    out25[add(gid, 160u32)] = l13[3u32]
    out25[add(gid, 192u32)] = v14
    out29[add(gid, 32u32)] = v15
    out25[add(gid, 224u32)] = v20
}
