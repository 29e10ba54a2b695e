warpsmith 1
blocks 2
threads 48
option arch = "sm_100"
option llvm_passes = "default<O2>"
buffer in0: u32[128] align 16 = [
    0xacf47a15, 8, 0xfffffffc, 1, 0xffffff, 1, 6, 0xffffffff, 0xfffffff, 1, 0xc0000000, 0xffffffff, 9, 0xdabc2e14, 0xfffffffe, 0x989d62ca,
    256, 3, 0x166c6de6, 0xfae47374, 0x80007f00, 0xa4a22457, 0x180ff01, 0xfffffffd, 0x27136b08, 0xa2676f6f, 0xd860bc5, 0, 0x8000017f, 0x10000, 0xffffffff, 10,
    0x1001, 0, 0x73963fab, 0xd2fa63f3, 0x1fffffff, 0xa5e80b4b, 0x80000000, 0x1fffffff, 0x4d7cffe9, 0x7dd6e596, 0x434ee6ea, 0, 0x7f807f7f, 0x2000, 0xa6fde33, 0x17fff80,
    0x807f00ff, 0, 1, 0, 0xffffffff, 0x80000000, 5, 1, 0xfef8647, 0x71e849a0, 6, 0xffffffff, 1,
]
buffer io1: u32[768] align 16 = [
    0x7f00ff80, 10, 0xc310ec4e, 0x1138909d, 10, 0x10001, 10, 0x1010101, 1, 0x4c453b67, 0x8b1cc8dd, 1, 0xffffff80, 0x7349649d, 0, 0,
    0x89ec0200, 0xffffffff, 1, 1, 0xffffff00, 0, 0x17fff7f, 1, 0x44959873, 0x748191d1, 0xffffffff, 0xa8f9cdb4, 12, 1, 0x8b400f12, 0x3766d25a,
    0xd84e60df, 0xfffffffe, 1, 0xa80acc90, 0x80000000, 0xe214f3c9, 0xff7f7f, 256, 0, 0xd1c7d91e, 0xa2e0e22f, 0xd6ccde87, 0x2001, 0xb169f582, 0x6ffda2e9, 0x21ec36e4,
    0xc2e79a5, 0x7f7f80, 31, 0xffffffff, 0x17f0080, 0xff017f01, 0x8000, 11, 0xff00ff01, 0xfffffffd, 0xce272dc8, 0, 0xfffffffe,
]
shared s2: u32[384]
buffer out26: u32[384] align 16
buffer out27: i64x2[192]
buffer out28: i64[96] align 16
buffer out29: u32x2[96] align 16

fn@noinline f3(a4: i64x2, a5: ptr<generic, u32>, a6: ptr<global, u32>) -> ptr<global, u32> {
    constant c7: u32[32] align 16 = [
        255, 0x52f10661, 2, 0, 0x9404abc7, 6, 8, 0xfffffffc, 0xffffffff, 65, 0xfffffffe, 0x716f3f29, 0x356e191d, 0x9e686c94, 0xffffffff, 0x7fffff00,
        0x7fffffff, 0x93f6123e, 0x1fff, 0x6fe6681c, 0, 0xff808080, 9, 0x7f7f8000, 0xfde76e17, 8, 0x800180, 0xa76ccbd3, 5, 0xffffffff, 12, 0xd29d4aa7,
    ]
    shared s8: i64[192] align 16
    local l9: u32[8]
    let v10 = cast<i64>(broadcast<2>(s2[add(mul(thread, 8u32), 3u32)]))
    for@unroll4 i11 = 0u32 while lt 4u32 step 1u32 {
        s8[add(mul(thread, 4u32), i11)] = xor(extract(a4, 0u32), cast<i64>(i11))
    }
    for@rotated i12 = 0u32 while lt 8u32 step 1u32 {
        l9[add(0u32, i12)] = xor(0xff00ffu32, i12)
    }
    let v13 = a6[4i64] as u32x2 stride 1
    v10 = add(v10, cast<i64>(v13))
    return a6
}

kernel {
    constant c14: u32[32] align 16 = [
        3, 0xffffffff, 0x6f5830ff, 129, 0, 255, 0x8001ffff, 1, 0, 2, 32, 0, 0xff83df40, 0xf1947657, 0xffffffff, 0x4a0a1c3a,
        0x1fffffff, 0xf1866ec4, 0, 0xb3fd72a0, 0xfffffffe, 0x503a5f51, 0x89b8f6cf, 0xfffffffe, 2, 0xa884959e, 0xdf19c523, 0xfffffffe, 0x1001, 5, 0, 127,
    ]
    shared s15: u32[384] align 16
    local l16: u32[8] align 16
    let v17 = cast<i64>(broadcast<2>(c14[and(thread, 31u32)]))
    let v18 = cast<i64>(in0[add(gid, 3u32)])
    let v19 = broadcast<2>(gid)
    let v20 = in0[add(gid, 3u32)]
    for@rotated i21 = 0u32 while lt 8u32 step 1u32 {
        s2[add(mul(thread, 8u32), i21)] = xor(sub@fused(0x7f80007fu32, 0x5b291112u32), i21)
    }
    for i22 = 0u32 while lt 8u32 step 1u32 {
        s15[add(mul(thread, 8u32), i22)] = xor(cast<u32>(in_space<shared>(convert<generic>(offset(c14, and(2u32, 24u32))))), i22)
    }
    for i23 = 0u32 while lt 8u32 step 1u32 {
        l16[add(0u32, i23)] = xor(0xfffffffdu32, i23)
    }
    let v24 = cast<i64>(broadcast<2>(io1[add(mul(gid, 8u32), and(xor@expanded@fused(in0[5u32], in0[2u32]), 1u32))]))
    let q25 = when(le(0x800000001i64, v18), convert<generic>(offset(s15, mul(thread, 8u32))), select(ne(0xfffffffu32, v20), convert<generic>(l16), convert<generic>(l16)))
    v17 = xor(v17, s2[mul(thread, 8u32)] as i64x2)
    out26[gid] = s2[add(mul(thread, 8u32), and(11u32, 4u32))] align 1
    out26[add(gid, 96u32)] = extract(s15[add(mul(thread, 8u32), and(max@expanded@fused(0u32, v20), 3u32))] as u32x2 stride 3, 0u32)
    out26[add(gid, 192u32)] = extract(l16[2u32] as u32x2 stride 2, 0u32)
    out27[gid] = v17
    out28[gid] = v18
    out29[gid] = v19
    out27[add(gid, 96u32)] = v24
    out26[add(gid, 288u32)] = q25[5u32]
}
