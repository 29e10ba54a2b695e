warpsmith 1
blocks 2
threads 40
option arch = "sm_103"
option llc_opt = "3"
option ptxas_opt = "0"
buffer in0: i32x2[128] align 16 = [
    0xfc97587d, 128, 0, 0x1000180, 10, 0xff8001, 0xe6ef5b5a, 0x80000000, 0xed36043a, 0x7ffffffe, 0x807f0001, 0x7fff, 0, 0x7fffff01, 9, -1,
    0xf8000000, 0, 0xed52430f, 0xffff, 0x100007f, 0x2b2fe71c, 0x800180, 12, 5, -1, 0x1807f, 0x7fff, 7, 0x8fa54c92, 0x7ffffffe, 0x80017fff,
    0xb3140b66, 0, 2, 0xd3acc066, -4, 0xb106657e, 1, 2, 0, 0x7fff, 0x80ffff7f, 0xd6900af8, 9, 0x25074075, 0xfcbf6327, 0x80010101,
    0xa698a36e, 512, 0x545fe32f, 5, 8, 0x5cfd1da6, 0xff00017f, 3, 0xa2173bd2, -1, 0x7f00807f, 8, 0x7fff,
]
buffer io1: i32x2[160] align 16 = [-2, 0x1ff8001, 0xffff, 0x807f8080, 1, 0x7fffffff, 7]
buffer io2: u32[2] align 16 = [0x1001, 0x7f800000]
buffer out9: i32[80] align 16
buffer out10: i32x2[80] align 16

kernel {
    let v3 = in0[add(gid, 1u32)]
    let v4 = extract(in0[add(gid, 1u32)], 1u32)
    atomic xor(io2, 0u32, floor_div(0xbe1f5d5au32, max(floor_mod(cast<u32>(v4), or(extract(cast<u32>(broadcast<2>(v4)), 0u32), 1u32)), 1u32)))
    barrier
    let v5 = floor_mod(insert(mul(in0[add(gid, 1u32)], v3), 1u32, mul(0x7c68a020i32, v4)), max(i32x2(0), i32x2(1)))
    v5 = mul(floor_mod(i32x2(1, 0), i32x2(1, 7)), add(mul(i32x2(1, 0), v5), v5))
    let v6 = floor_div(extract(i32x2(-1, 0xe78ae305), 1u32), 2i32)
    v3 = floor_mod(shuffle<3, 2>(shuffle<3, 1>(v5, i32x2(0x1a7dbd3a)), shuffle<3, 1>(v5, i32x2(0x1a7dbd3a))), max(v3, i32x2(1)))
    barrier
    barrier
    barrier
    let v7 = vector(v4, v4)
    atomic xor(io2, 0u32, cast<u32>(extract(v7, 1u32)))
    barrier
    if@predicated le(v4, 0i32) {
        let v8 = floor_div(v3, i32x2(1))
        v3 = add(v3, v8)
    }
    v7 = add(shuffle<0, 2>(v5, shuffle<1, 1>(v7, i32x2(6))), mul(shuffle<0, 0>(v3, v3), broadcast<2>(v6)))
    out9[gid] = v4
    out10[gid] = v7
}
