warpsmith 1
blocks 1
threads 33
option spirv_passes = "Os"
buffer in0: u32x4[64] = [
    0x35bd57a2, 0xfffffffe, 0, 0xffffffff, 0x10100, 4, 1, 0xfd3b786d, 0x1007f, 0x10000, 0x10000, 0x7fc06de1, 0xc40c707a, 0xe6c954d1, 9, 1,
    0, 0xffffff00, 0xfda19c1c, 255, 0x24aa8e15, 0xc0fa8d53, 0xe61e72bd, 0xffffffff, 512, 0x7ff287f3, 11, 0xaa5cf7e6, 257, 0x8134b38d, 0xc9f83d1f, 5,
    0x7fff, 0, 3, 1, 10, 0x8000, 2, 0x400, 1, 0xffffffff, 65, 0, 0x500870e0, 0x2000, 0, 9,
    0xd99416ad, 0xf0a9009f, 0xf0ffb9d3, 0x800001, 0xfffffffd, 0xc6a22931, 0x1807f01, 0xffffff80, 0xffffffff, 0xffffffff, 0x41961ba4, 10, 1,
]
buffer io1: u32x4[66] = [
    1, 0, 0x6751f623, 0x7fff, 0x1530649d, 129, 0x80000000, 0x80000000, 0xabd5daa4, 0xea001f1c, 0xf0000000, 0xfa522b2e, 0xffffffff, 0x8000, 0x66f71277, 0xffffffff,
    1, 0xfffffffd, 0, 0xfffffffc, 11, 10, 1, 0x10180ff, 2, 0xffffff00, 0x1010001, 9, 0xee00645f, 0x80000001, 0x80ff007f,
]
buffer io2: u64[2] align 16 = [0xffffffffffffffff, 10]
shared s3: u32[132] align 16
buffer out19: u32[132] align 16
buffer out20: u32x4[231]

kernel {
    constant c4: u32x4[4] = [0, 0xca0148ad, 5, 0x71df3368, 0x8000, 0, 7]
    let v5 = in0[add(gid, 1u32)]
    let v6 = extract(c4[and(thread, 3u32)], 3u32)
    for i7 = 0u32 while lt 4u32 step 1u32 {
        s3[add(mul(thread, 4u32), i7)] = xor(xor@expanded(0xf103ef00u32, v6), i7)
    }
    let v8 = floor_mod@fused(v6, 1u32)
    let v9 = floor_div@expanded(v5, or(v5, u32x4(1)))
    s3[add(mul(thread, 4u32), 2u32)]@volatile = floor_mod@fused(floor_mod@fused(v6, max(v8, 1u32)), 1u32)
    s3[add(mul(thread, 4u32), 1u32)] = floor_div(xor(v6, 0x8321ad9u32), bitcast<u32>(0x1fffi32))
    let v10 = add@fused(cast<u32>(cast<i16>(broadcast<4>(blocks))), cast<u32>(xor@expanded@fused(i16x4(0x9e8f, 0, 0x60c3, 0xa42e), cast<i16>(v9))))
    barrier
    let v11 = floor_mod@fused(floor_mod(xor(v6, 0x8321ad9u32), 2u32), max(xor@expanded@fused(v8, v8), 1u32))
    let v12 = cast<u32>(shr(add@expanded@fused(add@fused(cast<u64>(v5), cast<u64>(floor_div@expanded@fused(v10, v10))), cast<u64>(v5)), u64x4(1)))
    v10 = xor@expanded@fused(v12, cast<u32>(cast<u16>(u32x4(0xffffffff))))
    let v13 = floor_div@expanded(xor(cast<u32>(cast<u16>(u32x4(0xffffffff))), broadcast<4>(v11)), or(in0[add(and(extract(in0[1u32], 0u32), 62u32), and(v11, 1u32))], u32x4(1)))
    let v14 = floor_mod@fused(extract(in0[and(floor_mod@fused(1u32, 1u32), 62u32)], 0u32), max(floor_div@expanded@fused(v8, 1u32), 1u32))
    barrier
    atomic add(s3, mul(rem(and(thread, 0xff01ff00u32), 33u32), 4u32), mul@fused(cast<u32>(floor_mod(0x6d5ai16, max(cast<i16>(v8), 1i16))), cast<u32>(cast<i16>(extract(v10, 3u32)))))
    let v15 = floor_div@expanded@fused(v13, or(v5, u32x4(1)))
    v12 = xor@fused(floor_mod@expanded@fused(u32x4(0x7f7fff7f, 0, 0x300972e, 0x3e57ae90), u32x4(82, 1, 78, 113)), u32x4(0))
    let v16 = floor_mod@expanded(floor_mod@fused(broadcast<4>(v6), u32x4(2, 5, 3, 1)), u32x4(127, 50, 105, 86))
    atomic xor(io2, 0u32, floor_div(floor_div(0x324ef048d4a48375u64, 4u64), 8u64))
    v10 = floor_mod(u32x4(0x10000), max(floor_mod(v16, u32x4(4, 5, 3, 6)), u32x4(1)))
    atomic add(s3, add(mul(rem(and(thread, floor_div@expanded@fused(v8, 1u32)), 33u32), 4u32), 2u32), extract(io1[mul(add(mul(block, 33u32), rem(and(thread, v11), 33u32)), 2u32)], 3u32))
    let v17 = floor_div@expanded(floor_div(v5, u32x4(41, 1, 1, 1)), max(floor_div@expanded@fused(v16, u32x4(2, 3, 3, 7)), u32x4(1)))
    v10 = floor_div@expanded(sub@fused(cast<u32>(i16x4(-128)), cast<u32>(cast<i16>(c4[and(thread, 3u32)]))), max(cast<u32>(cast<i8>(v10)), u32x4(1)))
    atomic add(s3, add(mul(rem(add(thread, v6), 33u32), 4u32), and(extract(c4[floor_div@fused(v14, max(gid, 1u32))], 1u32), 3u32)), floor_div@expanded(0xfffffffeu32, 8u32))
    v16 = c4[add(and(floor_mod@fused(v11, 6u32), 2u32), 1u32)]
    atomic xor(io2, 0u32, bitcast<u64>(2i64))
    atomic add(s3, mul(rem(and(thread, 1u32), 33u32), 4u32), extract(v17, 3u32))
    atomic add(s3, add(mul(rem(add(thread, 0xffffffffu32), 33u32), 4u32), 2u32), cast<u32>(shr(add@expanded@fused(cast<i64>(v6), mul(cast<i64>(cast<u32>(shr(mul@fused(cast<u64>(v8), cast<u64>(v6)), 32u64))), cast<i64>(floor_div@expanded@fused(v14, max(gid, 1u32))))), 32i64)))
    let v18 = floor_div(bitcast<u32x4>(i32x4(0x502589a8)), max(v5, u32x4(1)))
    v13 = floor_mod(floor_div(v13, u32x4(6, 1, 3, 8)), u32x4(8, 1, 7, 8))
    barrier
    out19[gid] = s3[add(mul(rem(add(thread, v14), 33u32), 4u32), 1u32)]
    out20[gid] = v5
    out19[add(gid, 33u32)] = v6
    out19[add(gid, 66u32)] = v8
    out20[add(gid, 33u32)] = v10
    out20[add(gid, 66u32)] = v12
    out20[add(gid, 99u32)] = v13
    out19[add(gid, 99u32)] = v14
    out20[add(gid, 132u32)] = v15
    out20[add(gid, 165u32)] = v16
    out20[add(gid, 198u32)] = v18
}
