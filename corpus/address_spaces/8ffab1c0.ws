warpsmith 1
blocks 1
threads 33
option arch = "sm_89"
buffer in0: u32[128] align 16 = [
    9, 0x7f7f0000, 1, 0xfffffffc, 0xac00b16d, 10, 0x568641e, 0x80000000, 0x3ffffff, 1, 0x7f7f0000, 0x1020140b, 0x10000, 0xa4e080a, 12, 1,
    0xfffffffd, 12, 0x604741bc, 0x80000000, 0xebe6c446, 0x400000, 0x7fffffff, 4, 1, 0, 0xfffffffe, 7, 0x4549f97b, 0x80010001, 0xffff7f01,
]
shared s2: u32[96] align 16
buffer out23: u32[864] align 16
buffer out30: i64x2[33]

kernel {
    shared s14: u32[96] align 16
    local l15: u32[2] align 16
    let v16 = gid
    for@nounroll i17 = 0u32 while lt 2u32 step 1u32 {
        s2[add(mul(thread, 2u32), i17)] = xor(sub(i17, 0xee9aec43u32), i17)
    }
    for i18 = 0u32 while lt 2u32 step 1u32 {
        s14[add(mul(thread, 2u32), i18)] = xor(0u32, i18)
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
        out23[add(gid, 480u32)] = cast<u32>(mul_high(extract(v43, 0u32), v45))
        out23[add(gid, 576u32)] = cast<u32>(v44)
        out23[add(gid, 672u32)] = cast<u32>(or(add@fused(v45, v44), or@fused(v45, add@fused(v45, v44))))
        out23[add(gid, 768u32)] = cast<u32>(v46)
        l15[add(0u32, i19)] = xor(in0[gid], i19)
    }
    out23[gid] = s2[mul(thread, 2u32)]
    out23[add(gid, 96u32)] = s14[add(mul(thread, 2u32), and(mul@fused(v16, in0[add(gid, 1u32)]), 1u32))] align 2
    out23[add(gid, 192u32)] = l15[1u32]
    out23[add(gid, 288u32)] = v16
}
