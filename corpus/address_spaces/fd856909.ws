warpsmith 1
blocks 1
threads 33
option arch = "sm_89"
buffer in0: u32[128] align 16 = [
    9, 0x7f7f0000, 1, 0xfffffffc, 0xac00b16d, 10, 0x568641e, 0x80000000, 0x3ffffff, 1, 0x7f7f0000, 0x1020140b, 0x10000, 0xa4e080a, 12, 1,
    0xfffffffd, 12, 0x604741bc, 0x80000000, 0xebe6c446, 0x400000, 0x7fffffff, 4, 1, 0, 0xfffffffe, 7, 0x4549f97b, 0x80010001, 0xffff7f01,
]
buffer io1: u32[192] = [
    0xcf15d5ae, 0x48ba4565, 257, 0xf8086a78, 255, 0xc47e1d1c, 11, 0, 63, 0x22e52436, 5, 0x5109834a, 0xb6ccf932, 0xffffffff, 0x4cc477fb, 0x3295d2ce,
    0xfffffffe, 1, 5, 0x3d07be3c, 0xc7759550, 0x808001, 0x7fff, 11, 0x2bec23b6, 2, 0xfff80000, 0xffffffe0, 0xfffffffe, 6, 0xe8d0c1ce, 0x5c23f3b7,
    0xa5d7ebb0, 2, 0x10000, 0x1c624c41, 0xffff, 0xffffffff, 17, 0xffffffff, 0, 0x807f8001, 0x2c9b1673, 0x33e33389, 0x1000000, 0xff800000, 0xe23023b9, 0xffffff00,
    0, 0xfffffffe, 255, 0xe4d1f4a1, 0xc535f18b, 0xa318eee7, 0xe3471b13, 0xffff, 0x20000, 2, 11, 0xffffff00, 0,
]
shared s2: u32[96] align 16
buffer out23: u32[864] align 16
buffer out30: i64x2[33]

fn f3(a4: u32, a5: ptr<generic, u32>, a6: u32) -> u32 {
    shared s7: u32[96] align 16
    local l8: u32[2] align 16
    let v9 = when(in_space<constant>(when(ne(a6, 0x5aeab274u32), a5, a5)), convert<constant>(when(ne(a6, 0x5aeab274u32), a5, a5))[and(block, 1u32)]@volatile, min@fused(add@fused(a4, a4), a4))
    for i10 = 0u32 while lt 2u32 step 1u32 {
        s7[add(mul(thread, 2u32), i10)] = xor(when(in_space<shared>(select(ne(v9, a4), convert<generic>(offset(s2, mul(thread, 2u32))), a5)), convert<shared>(select(ne(v9, a4), convert<generic>(offset(s2, mul(thread, 2u32))), a5))[0u32], 0xfffffffeu32), i10)
    }
    for@nounroll i11 = 0u32 while lt 2u32 step 1u32 {
        l8[add(0u32, i11)] = xor(a5[1u32], i11)
    }
    let q12 = convert<generic>(l8)
    let q13 = convert<generic>(offset(s2, mul(thread, 2u32)))
    v9 = q12[0u32]
    q13[0u32] align 2 = 0x3d54f8a7u32
    return add(when(in_space<global>(convert<generic>(l8)), convert<global>(convert<generic>(l8))[1u32], v9), v9)
}

kernel {
    shared s14: u32[96] align 16
    local l15: u32[2] align 16
    let v16 = gid
    for@nounroll i17 = 0u32 while lt 2u32 step 1u32 {
        s2[add(mul(thread, 2u32), i17)] = xor(sub(i17, 0xee9aec43u32), i17)
    }
    for i18 = 0u32 while lt 2u32 step 1u32 {
        s14[add(mul(thread, 2u32), i18)] = xor(v16, i18)
    }
    for@vectorize i19 = 0u32 while lt 2u32 step 1u32 {
        let p25 = cast<i64>(i19)
        let v43 = i64x2(0xffffffff)
        let v44 = cast<i64>(v16)
        let v45 = cast<i64>(i19)
        let v46 = cast<i64>(i19)
        out30[gid] = v43
        v45 = and(xor(p25, v44), xor(v46, xor(p25, v44)))
        out23[add(gid, 384u32)] = cast<u32>(p25)
        out23[add(gid, 480u32)] = cast<u32>(extract(v43, 0u32))
        out23[add(gid, 576u32)] = cast<u32>(v44)
        out23[add(gid, 672u32)] = sub_exact@fused(0xffffffffu32, cast<u32>(v45))
        out23[add(gid, 768u32)] = cast<u32>(v46)
        l15[add(0u32, i19)] = xor(in0[gid], i19)
    }
    if in_space<global>(select(ge(in0[add(gid, 1u32)], v16), convert<generic>(l15), convert<generic>(offset(in0, and(max(0xffffffffu32, in0[0u32]), 126u32))))) {
        let q20 = convert<global>(select(ge(in0[add(gid, 1u32)], v16), convert<generic>(l15), convert<generic>(offset(in0, and(max(0xffffffffu32, in0[0u32]), 126u32)))))
        q20 = offset(io1, mul(gid, 2u32))
        v16 = add(v16, q20[0u32])
    } else {
        let q21 = convert<generic>(offset(in0, and(v16, 126u32)))
        let v22 = f3(v16, select(lt(v16, v16), convert<generic>(offset(s14, mul(thread, 2u32))), convert<generic>(offset(in0, and(q21[0u32], 126u32)))), q21[0u32]@volatile)
        q21 = select(le(v22, v16), q21, q21)
        v16 = add(v16, q21[0u32])
    }
    out23[gid] = s2[mul(thread, 2u32)]
    out23[add(gid, 96u32)] = s14[add(mul(thread, 2u32), and(mul@fused(v16, in0[add(gid, 1u32)]), 1u32))] align 2
    out23[add(gid, 192u32)] = l15[1u32]
    out23[add(gid, 288u32)] = v16
}
