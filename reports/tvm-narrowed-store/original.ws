warpsmith 1
blocks 1
threads 33
option arch = "sm_120"
option ptxas_opt = "0"
option tvm_threads = "loops"
option tvm_tuning = "prove"
buffer in0: i16[64] align 16 = [
    6, 0, 0x57d5, 0x8000, 0xecd0, 0xdca9, 0, 1, 0, 0xd569, 0xc943, 0xa11d, 0x94cd, 0xe443, 513, 0x5af9,
    1, 0x5ce5, 0x7ffe, 0xfff, 0xb960, -128, 2, -1, 256, 5, -233, 0xfc00, 0xc000, 0xe353, 0x408f,
]
buffer in1: i16[64] align 16 = [0x6101, 0x724c, -128, 0, 0x7fff, 0x7ffe, -4]
buffer io2: i16[132] align 16 = [0x8001, 0, 0x8000, 0x9760, 0x4f32, 127, 0]
shared s3: i64[66] align 16
buffer out15: i64[165] align 16
buffer out16: i64x2[66]
buffer out17: i16[33] align 16
buffer out18: u64[33] align 16

kernel {
    local l4: i64[2] align 16
    let v5 = cast<i64>(broadcast<2>(thread))
    let@memory v6 = cast<i64>(blocks)
    let@memory v7 = in0[gid]
    let v8 = cast<u64>(in1[add(gid, 1u32)])
    for i9 = 0u32 while lt 2u32 step 1u32 {
        s3[add(mul(thread, 2u32), i9)] = xor(cast<i64>(in0[v6]), cast<i64>(i9))
    }
    for@memory i10 = 0u32 while lt 2u32 step 1u32 {
        l4[add(0u32, i10)] = xor(cast<i64>(cast<i8>(v6)), cast<i64>(i10))
    }
    let@memory v11 = add@fused(mul@fused(cast<i64>(cast<i32>(cast<i16>(v6))), cast<i64>(0x63cfb89ci32)), 0x8000000000000001i64)
    if lt(max@fused(min@fused(v6, v6), cast<i64>(gid)), 0i64) {
        l4[0u32] = v6
    }
    let@memory v12 = max@fused(cast<i64>(in0[and(v7, 3i16)]), s3[add(mul(thread, 2u32), 1u32)])
    let v13 = xor@fused(v5, v5)
    if cast<bool>(and(cast<i64>(extract(io2[add(mul(gid, 4u32), 1u32)] as i16x2 stride 1@packed, 0u32)), 1i64)) {
        s3[add(mul(thread, 2u32), 1u32)] = cast<i64>(extract(in0[add(60u32, and(max(cast<u32>(in0[3u32]), cast<u32>(in0[1u32])), 2u32))] as i16x2 stride 1, 0u32))
    }
    let v14 = cast<i64>(extract(io2[mul(gid, 4u32)] as i16x2 stride 1, 1u32))
    if ge(cast<i16>(l4[1u32]), div(65i16, or(v7, 1i16))) {
        v6 = floor_div@fused(max@fused(v6, cast<i64>(v7)), or(cast<i64>(cast<u16>(v14)), 1i64))
        v8 = max(cast<u64>(extract(in1[add(and(cast<u32>(v14), 60u32), 1u32)] as i16x2 stride 1, 1u32)), v8)
    }
    out15[gid] = extract(s3[mul(thread, 2u32)] as i64x2 stride 1, 0u32)
    out15[add(gid, 33u32)] = extract(l4[0u32] as i64x2 stride 1, 1u32)
    out16[gid] = v5
    out15[add(gid, 66u32)] = v6
    out17[gid] = v7
    out18[gid] = v8
    out15[add(gid, 99u32)] = v11
    out15[add(gid, 132u32)] = v12
    out16[add(gid, 33u32)] = v13
}
