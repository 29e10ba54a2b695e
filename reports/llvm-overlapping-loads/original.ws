warpsmith 1
blocks 1
threads 16
option arch = "sm_120"
buffer in0: i8[32] align 16 = [
    6, -1, 0, 0, -92, 127, -3, 0, 31, 6, 0, 7, 0, 0, 1, 1,
    -1, -3, 0, 7, 1, -4, 126, -127, 62, 127, -128, -1, -1, -95, 104,
]
buffer in1: i8[32] align 16 = [
    -73, 3, -128, 126, -3, 19, 2, -127, 33, -71, -1, -1, -127, -8, -4, -128,
    24, -1, 0, -2, 94, -128, -38, 127, 31, -61, 0, -16, -1, -1, 5, 6,
]
buffer io2: u64[32] align 16 = [8, 0xffffffffffffffff, 0x59410afc2568dd92, 0xffffffffffffffff, 0, 511, 0x70efd4e852cc9fec]
buffer io3: i64[2] align 16 = [0xca259db0ad71221b, -3]
buffer out17: i8[48] align 16
buffer out18: u64[96] align 16

kernel {
    local l4: i8[8] align 16
    let v5 = cast<u64>(in1[add(gid, 2u32)])
    let v6 = cast<i8>(gid)
    for i7 = 0u32 while lt 8u32 step 1u32 {
        l4[add(0u32, i7)] = xor(cast<i8>(shr(add@fused(cast<u16>(v6), cast<u16>(v6)), 8u16)), cast<i8>(i7))
    }
    atomic min(io3, 1u32, cast<i64>(cast<i32>(cast<i64>(v5))))
    v5 = add(cast<u64>(mul_high(cast<u32>(v6), cast<u32>(v6))), cast<u64>(cast<u32>(v6)))
    v5 = mul_high@fused(0x8000u64, add@fused(v5, v5))
    v6 = cast<i8>(shr(add@fused(cast<u16>(v5), mul(cast<u16>(sub(v6, v6)), cast<u16>(floor_div(v6, 1i8)))), 1u16))
    let v8 = cast<u64>(cast<i8>(cast<u64>(cast<i32>(0xcde7d0e7b19e6137u64))))
    v6 = when(lt(and(cast<u32>(v6), 15u32), 3u32), in1[add(24u32, and(cast<u32>(v6), 15u32))], mul_exact(v6, 0i8))
    let v9 = cast<u64>(cast<u32>(xor@fused(v8, v8)))
    atomic min(io3, 0u32, add(cast<i64>(cast<i32>(cast<u8>(v8))), cast<i64>(sub(cast<i32>(cast<u8>(v8)), 0x1c86f6cci32))))
    switch and(mul@fused(v8, v9), 7u64) {
        case 6 {
            v8 = add@fused(v5, mul_high@fused(sub_sat(0u64, 4u64), add@fused(cast<u64>(cast<u32>(v6)), cast<u64>(cast<u32>(v5)))))
            l4[0u32] as u8x4 align 4@packed@volatile = cast<u8>(broadcast<4>(v6))
            v5 = mul_high@fused(1u64, add(v5, v5))
            v5 = add_exact@fused(mul_exact@fused(add@fused(mul(cast<u64>(cast<i32>(v5)), cast<u64>(cast<i32>(v8))), v8), floor_div@fused(cast<u64>(in0[add(gid, 2u32)]), v5)), 1u64)
        }
    }
    v6 = cast<i8>(shr(add@fused(mul(cast<u16>(cast<i8>(shr(sub@fused(cast<u16>(v6), cast<u16>(-29i8)), 7u16))), cast<u16>(add(floor_div(v6, 1i8), v6))), cast<u16>(v6)), 8u16))
    io2[mul(gid, 2u32)] as i8x4@packed = mul_high(in0[and(cast<u32>(le(cast<u64>(in0[4u32]), cast<u64>(in0[1u32]))), 24u32)] as i8x4 align 4, cast<i8>(broadcast<4>(io2[add(mul(gid, 2u32), 1u32)])))
    let v10 = cast<i8>(cast<i64>(v6))
    l4[0u32] as u64 align 8 = cast<u64>(le(xor(mul_exact(v6, 0i8), v10), 2i8))
    l4[0u32] as u64 align 8 = cast<u64>(extract(in0[add(and(add@fused(mul@fused(cast<u32>(cast<u16>(v6)), cast<u32>(0xd4b6u16)), cast<u32>(v5)), 24u32), 2u32)] as u8x3, 0u32))
    let v11 = cast<i8>(extract(l4[0u32] as u8x4 align 4@packed, 2u32))
    barrier
    let q12 = when(ne(in0[add(gid, 1u32)], 1i8), offset(in0, 24u32), offset(in1, and(cast<u32>(v6), 24u32)))
    v6 = cast<i8>(3u64)
    l4[0u32] as u8x8 align 8@volatile = cast<u8>(broadcast<8>(v11))
    atomic min(io3, 0u32, cast<i64>(in0[add(gid, 3u32)]))
    v8 = sub_sat@fused(cast<u64>(v6), cast<u64>(in1[add(gid, 3u32)]))
    let v13 = mul(cast<u64>(cast<i32>(lt(9u64, add@fused(v5, v5)))), cast<u64>(cast<i32>(v9)))
    l4[and(0xfff462c4u32, 3u32)]@volatile = xor(v11, v11)
    atomic min(io3, 1u32, cast<i64>(v13))
    v9 = sub_sat@fused(cast<u64>(le(0i8, 2i8)), 0xffffffffffffffffu64)
    let v14 = mul@fused(cast<u64>(3i8), cast<u64>(v11))
    v8 = sub_exact(or(and(v8, 0x3fffffffffffffffu64), 0x4000000000000000u64), and(floor_div@fused(sub(v5, cast<u64>(v6)), 1u64), 0x3fffffffffffffffu64))
    l4[2u32] as u8x2 align 2@packed = u8x2(61, 0)
    v13 = cast<u64>(cast<u32>(extract(q12[0u64] as i16x4 align 8@packed, 1u32)))
    let v15 = add@fused(cast<u64>(cast<u32>(v14)), cast<u64>(0x61a581fu32))
    let v16 = warp_xor<16>(cast<u32>(v6))
    v6 = sub_sat@fused(add@fused(v11, cast<i8>(v16)), add(floor_div(v6, 1i8), v6))
    v8 = mul_exact(v8, when(lt(and(sub_sat@fused(0xe1203d5fu32, cast<u32>(v14)), 15u32), 2u32), cast<u64>(in1[add(24u32, and(sub_sat@fused(0xe1203d5fu32, cast<u32>(v14)), 15u32))]), shl@fused(v15, 20u64)))
    out17[gid] = l4[2u32]
    out18[gid] = v5
    out17[add(gid, 16u32)] = v6
    out18[add(gid, 16u32)] = v8
    out18[add(gid, 32u32)] = v9
    out17[add(gid, 32u32)] = cast<i8>(extract(q12[0u64] as u16x4 align 8@packed, 0u32))
    out18[add(gid, 48u32)] = v13
    out18[add(gid, 64u32)] = v14
    out18[add(gid, 80u32)] = v15
}
