warpsmith 1
blocks 1
threads 33
option llvm_passes = "function(consthoist),function(loop(loop-rotate)),function(simplifycfg),function(bdce),function(simplifycfg<switch-range-to-icmp;hoist-common-insts;sink-common-insts>),globalopt,function(consthoist)"
buffer in1: i64[64] align 16 = [
    0x8000000000000001, -1, 0x32b1e2bf747a976f, 0xe711bc94b0e62c8f, 0x10000, 0x7fffffff, 0, 0, 6, 10, 0xdf9ba747715a1175, -1, 0x5d67beab460553b0, 0x7ffffffffffffffe, 0x80ff007f7fff7f7f, -3,
    0xbca0f9f49ef074aa, 0x8000000000000000, 0x7fffffff, 0, 0x8000000000000000, -1, 8, 0x236cda369b89378f, 0, 0x6741613f30610e09, 0xffffffffffffc000, -256, 1, 0xae68701ede548a19, 0x1000000000000000,
]
global g4: i64[8] align 16 = [6, 127, 3, 0x7fffffffffffffff, 0x7f80008080018080, 0xdad38024223f4608, 0xedc221bb7f69d0cc]
buffer out23: i64[99] align 16
buffer out24: i64x2[33]
param p13 = 0xffffffffc0000000i64
param p14 = 0xffffff0000000000i64

fn@inline f5(a6: i64, a7: ptr<global, i64>) -> i64 {
    constant c8: i64[2] align 16 = [128, -2]
    local l9: i64[2]
    let@memory v10 = cast<i64>(extract(convert<global>(convert<generic>(g4))[add(and(add@expanded(abs@expanded(0u32), cast<u32>(a6)), 6u32), 1u32)] as u16x2, 0u32))
    for@rotated i11 = 0u32 while lt 2u32 step 1u32 {
        l9[add(0u32, i11)] = xor(neg@expanded(mul@expanded(0xc05640d9b0357ba1i64, v10)), cast<i64>(i11))
    }
    l9[and(cast<u32>(cast<u64>(v10)), 1u32)] as u16x3@packed = u16x3(0xbfbc)
    v10 = neg(floor_div@fused(0x3c39959ba19ac370i64, 0x9f4ac2bc945e7909i64))
    let@memory q12 = offset(convert<generic>(c8), and(a6, 6i64))
    l9[0u32] as i64x2 = cast<i64>(cast<i8>(cast<i64>(cast<u64>(a7[0i64] as i64x2 stride 1))))
    v10 = add(v10, q12[1i64])
    return add(extract(a7[0i64] as i64x2 stride 1, 1u32), v10)
}

kernel {
    global g16: i64[4] align 16 = [127, -1, 0xc69e89e193502e1c, 0xaeaf8876e453877f]
    constant c17: i64[4] = [0x10000, 0x4e988cac8fa2222f, 0x63cada90d5872774, 0x7fffffff]
    local l18: i64[2]
    let v19 = cast<i64>(broadcast<2>(gid))
    let v20 = c17[and(thread, 3u32)]
    for@memory i21 = 0u32 while lt 2u32 step 1u32 {
        l18[add(0u32, i21)] = xor(extract(v19, 1u32), cast<i64>(i21))
    }
    if ge(cast<i64>(cast<u8>(g16[1u32])), p13) {
        barrier
        l18[0u32] as i64x2 = mul_high(popcount@expanded(abs(v19)), cast<i64>(cast<i32>(broadcast<2>(p13))))
        barrier
    } else {
        l18[0u32] as i64x2 align 4 = mul_exact@expanded(shr@expanded(insert(v19, 1u32, v20), i64x2(21)), i64x2(-1, 0))
    }
    let v22 = f5(p14, offset(in1, and(cast<u32>(10i64), 62u32)))
    out23[gid] = extract(l18[0u32] as i64x2 stride 1, 1u32)
    out24[gid] = v19
    out23[add(gid, 33u32)] = v20
    out23[add(gid, 66u32)] = v22
}
