warpsmith 1
blocks 2
threads 32
option nvrtc_opt = "fast-max"
option nvrtc_vectorize = "extra"
option tvm_bindings = "inline"
option tvm_ldg32 = "on"
option tvm_tuning = "partition"
buffer in0: i16[128] align 16 = [
    0x5ddd, 0x4380, 0x1a94, 0xa54c, 0, 7, 0xc566, 0, 1, 10, 0x400, 0x7fff, 0xfc00, 1, 64, 0x84a3,
    1, -3, -1, 3, 0xa54b, -1, 0, 0, 0x3b7d, -4, 0x3eb7, -2, 127, 0x7f01, 0x96fc, 8,
    0xf836, 0xc000, 256, 1, 383, 0xe000, 0x8080, 0x7fff, 0, 0x2f0a, 0, 9, 5, -2, 0x4752, 11,
    -256, 0xb17b, 0x17d1, 0x9d88, -4, 0x725a, 0, 0, -4, 0x9d72, 895, -8, -1,
]
buffer io1: i16[512] align 16 = [
    1, 0xe000, 2, 12, 0xeb69, 0, -1, 8, 0x8000, -255, 0, 0x7fff, 0xa07d, 0x9a5f, 0xe000, 0x584,
    0xce88, 0x9d03, 0x8000, 12, 0x5d66, 0x8000, 128, 0xec0d, -1, -1, 0x1d76, 1, 0, 0xbc21, 0x91c0, 11,
    0, 0x1609, 0, 6, 129, 0x8001, 0x7afd, 0x2315, 0x8000, -129, 1, 0x8000, 0x7fff, -128, 0x1001, 6,
    -256, -256, 663, -1, 0xc818, -4, 0x7fff, 0x60d5, 0xed7c, 1, 0x9d1f, 12, 256,
]
buffer out6: i16[448] align 16

kernel {
    let@memory v2 = in0[add(gid, 5u32)] as i16x3
    let v3 = in0[add(gid, 3u32)]
    io1[add(mul(gid, 8u32), 4u32)] as i16x3 = and@packed(i16x3(0x9e63, -1, 0xb3b6), bitcast<i16x3>@packed(cast<u16>(broadcast<3>(v3))))
    v3 = or(v3, floor_div(v3, max(v3, 1i16)))
    let v4 = shuffle<0, 2, 2>@packed(cast<i16>(shuffle<0, 1, 2>(in0[and(bitcast<u32>(cast<u8>(in0[4u32] as i16x4)), 120u32)] as i8x8 align 8@packed, i8x8(101))), v2)
    let@packed@memory v5 = and(shuffle<2, 5, 4>@packed(v4, i16x3(0x70b3, 0x7fff, -256)), v2)
    if le(0x8001i16, v3) {
        if cast<bool>(and(and(v3, v3), 1i16)) {
            v3 = abs(sub(16i16, xor(v3, v3)))
            v2 = or@packed(or(v2, i16x3(0x7fff)), floor_div@packed(v5, broadcast<3>(v3)))
            v3 = io1[add(mul(gid, 8u32), 5u32)]
            v4 = shuffle<1, 3, 2>(or@packed(broadcast<3>(v3), i16x3(-1, -2, 0)), xor(i16x3(0xe2a8, 0xbce9, 0x8567), i16x3(0x7ffe, -1, 0x8000)))
        }
        v4 = and@packed(v4, xor@packed(cast<i16>(shuffle<0, 1, 2>(io1[mul(gid, 8u32)] as u16x4 align 8@packed, u16x4(0, 0xffff, 0, 0x76c8))), v5))
        v4 = xor(and(v4, v2), or@packed(in0[add(gid, 4u32)] as i16x3, v4))
    }
    out6[gid] = v3
    out6[add(mul(gid, 3u32), 64u32)] as i16x3 = v4
    out6[add(mul(gid, 3u32), 256u32)] as i16x3 = v5
}
