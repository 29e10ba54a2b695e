warpsmith 1
blocks 1
threads 16
option arch = "sm_90"
option tvm_bindings = "inline"
option tvm_tuning = "partition"
buffer in0: i32[32] align 16 = [
    7, 0x2000000, 255, 0xa7aa0726, -1, 0x77dee4ae, 0x43e130b3, 0x57d4f652, 6, 0x4631612c, 10, 0xe64736cc, 0x8000, 1, 0x90cff61c, 0x80000001,
    11, 0x1001, 0xe1970446, 0xb6f8a097, 0x80000000, 1, 12, 0x80000000, 0x3ead52c9, -3, 10, 127, 0xf810e429, 0xd520e479, 0x80000001,
]
buffer in1: i32[32] align 16 = [
    -1, 0x53e44ce5, -1, 0xffffe000, 0x17f0101, 0x1000001, 0x101807f, -1, 0x1fae3608, 3, 0x7ffffffe, 0x7fcde4aa, 0x5369e962, 0xb521d82f, 12, -4,
    0x80000000, -1, 0, 0x81076af7, 0xffff, 0, 0x424bec0e, 0xfa29292e, 0x3fffff, 0xffff0000, 6, 0, 0x7f807f, 12, 0xef732fe9, 0x97a3b53d,
]
buffer io2: u16[256] align 16 = [
    0x5f9c, 0x4001, 0x9429, 0x20c0, 0xffff, 5, 0xd040, 1, 0x3398, 0xffff, 1, 0x8001, 255, 0x8080, 2, 0x7fff,
    0x2cf4, 0x7ea8, 0xffff, 1, 0x80ff, 0xff80, 0x6867, 0xff80, 0, 0xff7f, 0x712d, 0xa0ba, 9, 0x558, 0xff80, 256,
    0x8b0c, 0, 0x7f80, 0xffff, 0xfffe, 0xfffc, 0xecf2, 0x8b0, 0xfffe, 0xdcb6, 0xbffa, 1, 0xfffe, 0xfffc, 1, 0x807f,
    0xc121, 0x1cf8, 0x7f7f, 0xffff, 0xffff, 0xfffe, 0xffff, 7, 0x2d98, 0xffff, 0xcf5a, 127, 11,
]
shared s3: i32[128] align 16
buffer out10: i32[64] align 16
buffer out11: u16[16] align 16
buffer out12: i16[16] align 16

kernel {
    let@memory v4 = cast<u16>(xor(in0[add(gid, 6u32)], cast<i32>(sub(blocks, 1u32))))
    let v5 = cast<i32>(gid)
    let@memory v6 = cast<i16>(gid)
    for i7 = 0u32 while lt 8u32 step 1u32 {
        s3[add(mul(thread, 8u32), i7)] = xor(max@fused(cast<i32>(v4), 0x80000001i32), cast<i32>(i7))
    }
    let v8 = min@fused(cast<i32>(ge(xor(cast<i32>(cast<u16>(sub(xor(cast<i32>(v4), cast<i32>(sub(blocks, 1u32))), cast<i32>(v4)))), cast<i32>(sub(blocks, 1u32))), cast<i32>(0u16))), v5)
    let v9 = min(max@fused(add@fused(max@fused(v8, 0xff0180i32), min@fused(cast<i32>(cast<i16>(xor(xor(cast<i32>(v6), cast<i32>(sub(blocks, 1u32))), cast<i32>(cast<i16>(sub(blocks, 1u32)))))), 0x80000000i32)), v5), min@fused(1i32, add@fused(cast<i32>(gt(min@fused(cast<i32>(cast<i16>(xor(xor(cast<i32>(v6), cast<i32>(sub(blocks, 1u32))), cast<i32>(cast<i16>(sub(blocks, 1u32)))))), 0x80000000i32), v8)), v5)))
    if le(xor(cast<i32>(cast<i16>(add_exact(xor(cast<i32>(1i16), cast<i32>(sub(blocks, 1u32))), cast<i32>(2i16)))), cast<i32>(sub(blocks, 1u32))), cast<i32>(cast<i16>(xor(in0[add(and(cast<u32>(xor(v9, cast<i32>(sub(blocks, 1u32)))), 24u32), 7u32)], cast<i32>(sub(blocks, 1u32)))))) {
        v5 = s3[add(mul(thread, 8u32), 4u32)]
    } else {
        s3[mul(thread, 8u32)] = min@fused(max@fused(shl@fused(and(0x7fffffffi32, 0xffffi32), and(31i32, 15i32)), v5), cast<i32>(le(2i32, 0i32)))
        v6 = cast<i16>(max(xor(cast<i32>(cast<i16>(min(xor(cast<i32>(v6), cast<i32>(sub(blocks, 1u32))), cast<i32>(cast<i16>(ge(v5, v8)))))), cast<i32>(sub(blocks, 1u32))), cast<i32>(cast<i16>(gt(xor(cast<i32>(0u16), cast<i32>(sub(blocks, 1u32))), cast<i32>(v4))))))
        v9 = max@fused(shl@fused(and@fused(shr@fused(v8, 9i32), 127i32), add(v9, v9)), v9)
        v4 = cast<u16>(min(xor(cast<i32>(cast<u16>(max(xor(cast<i32>(v4), cast<i32>(sub(blocks, 1u32))), cast<i32>(cast<u16>(le(xor(cast<i32>(v6), cast<i32>(sub(blocks, 1u32))), cast<i32>(v6))))))), cast<i32>(sub(blocks, 1u32))), cast<i32>(cast<u16>(max(xor(cast<i32>(cast<u16>(min(xor(cast<i32>(0xffffu16), cast<i32>(sub(blocks, 1u32))), cast<i32>(cast<u16>(gt(xor(cast<i32>(cast<i16>(xor(in1[add(gid, 3u32)], cast<i32>(sub(blocks, 1u32))))), cast<i32>(sub(blocks, 1u32))), cast<i32>(v6))))))), cast<i32>(sub(blocks, 1u32))), cast<i32>(1u16))))))
    }
    out10[gid] = s3[add(mul(thread, 8u32), 6u32)]
    out11[gid] = v4
    out10[add(gid, 16u32)] = v5
    out12[gid] = v6
    out10[add(gid, 32u32)] = v8
    out10[add(gid, 48u32)] = v9
}
