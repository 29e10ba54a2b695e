warpsmith 1
blocks 1
threads 33
option arch = "sm_100"
option nvrtc_vectorize = "extra"
option tvm_bindings = "inline"
option tvm_threads = "loops"
buffer in0: u64[64] align 16 = [2, 0xfffffffffe000000, 0x180007fff7f807f, 1, 0x800180007f7f7f80, 0xffff7f80000100, 0xed486194de5d3f92]
buffer io1: u64[132] align 16 = [0x9c9cecdc4d01fecd, 8, 0xf5be3d561bf919a, 5, 0xf6f1929cc333ef2b, 0xe92ec5fea6775275, 0xffffffff80000000]
buffer out11: u64[165] align 16
buffer out12: i64[99] align 16
buffer out13: u64x2[33]

kernel {
    let v2 = cast<u64>(broadcast<3>(thread))
    let v3 = in0[gid]
    let v4 = cast<i64>(in0[gid])
    let v5 = in0[add(gid, 1u32)] as u64x2
    v2 = add_exact(v2, sub_exact(or(and(u64x3(0, 1, 0xffffffffffffffff), u64x3(0x3fffffffffffffff)), u64x3(0x4000000000000000)), and(u64x3(3), u64x3(0x3fffffffffffffff))))
    let v6 = mul_exact(and(cast<i64>(v3), 0x7fffffffi64), and(2i64, 0x7fffffffi64))
    let v7 = add_exact(add_exact(and(v2, u64x3(0x3fffffffffffffff)), and(u64x3(0x7ffffffff, 0x10101ff01ff8001, 0xbae7dd875fedebbe), u64x3(0x3fffffffffffffff))), u64x3(2))
    let v8 = abs(cast<i64>(io1[add(mul(gid, 4u32), 3u32)]))
    let v9 = sub_exact(add_exact(mul_exact(and(0xfffffffffffe0000u64, 0x7fffffffu64), and(7u64, 0x7fffffffu64)), 1u64), 4u64)
    v3 = mul_exact(and(v9, 0x7fffffffu64), and(xor(v3, v9), 0x7fffffffu64))
    let v10 = neg(abs(sub(0x434a9870f6800674i64, v6)))
    io1[mul(gid, 4u32)] = v3
    out11[gid] = v3
    out12[gid] = v4
    out13[gid] = v5
    out11[add(mul(gid, 3u32), 33u32)] as u64x3 = v7
    out12[add(gid, 33u32)] = v8
    out11[add(gid, 132u32)] = v9
    out12[add(gid, 66u32)] = v10
}
