warpsmith 1
blocks 1
threads 32
buffer in0: i32[64] align 16 = [0x80800100, 0, 0x80000001, 256, 0, 0x7b0b7786, 1]
buffer io1: i32[256] align 16 = [
    0x7fff, 0x3ffff, 1, 1, 0, 0xffffff, 0x7eae643b, 0, 7, -1, 1, 0x74da4770, -1, 0xffff8000, 10, 0x95d80c71,
    0x6e77613b, 0xd37bbf2d, 0x80000000, 0x791f1695, 0xd8719614, 0x705433ca, 0x1fff, 0x7ffffff, 0xf89d7c8e, 128, 10, 0, 0x1ffffff, 0x80000001, 0x8a93084b, 0x5e1e87c1,
    0x7ffffffe, 0x80000001, 0xd116490d, 0xffff, 0xff664803, -1, 0x10000, 9, -1, 0, 127, 0x9ce4de14, -1, 0x9c69aabf, -1, -3,
    0x5ef5cb, 0, 0x199d273e, 63, -1, 0, 0x80000001, 4, 3, 0x80017f, 0x7f018080, 10, 0x23d20a63,
]
buffer out17: i32[128] align 16
buffer out18: i32x4[32]
param p2 = 0xd8391b1ai32
param p3 = 0xd56739a5i32
param p4 = 0xd59cc949i32

kernel {
    constant c5: i32[16] align 16 = [0x7ffffffe, 12, 0xd332e162, -1, 128, 128, 0xb1db7628, 0x84bed9e8, 0, -128, 0x4d322aff, 11, 9, 255, 2, 0x8000]
    local l6: i32[8] align 16
    let v7 = broadcast<4>(c5[and(thread, 15u32)])
    let v8 = in0[add(gid, 2u32)]
    for@rotated i9 = 0u32 while lt 8u32 step 1u32 {
        l6[add(0u32, i9)] = xor(v8, cast<i32>(i9))
    }
    v7 = dot4@expanded(v7, shr(v7, i32x4(18, 7, 4, 26)), sub@expanded(i32x4(0, 0, -1, -1), v7))
    v8 = sub(p2, shr@expanded(p2, 7i32))
    v8 = shr(v8, and(sub(sub@expanded(shr@expanded(p2, 7i32), -1i32), p2), 31i32))
    let v10 = dot2@expanded(or(p4, shl(p4, and(sub@expanded(shr@expanded(p2, 7i32), -1i32), 31i32))), dot4@expanded(v8, p4, cast<i32>(gid)), shr@expanded(v8, and(v8, 31i32)))
    let v11 = dot4@expanded(dot2(v7, v7, v7), v7, v7)
    let v12 = warp_min<32>@expanded(p4)
    let v13 = shr(sub@expanded(v11, i32x4(0x10001)), i32x4(0, 0, 12, 10))
    v12 = sub@expanded(shr@expanded(v12, 1i32), and(shr(v10, 17i32), 0x167303e1i32))
    let v14 = sub@expanded(v13, shr(i32x4(2, 0x80000001, 0x7fffffff, 0xeb982f7d), i32x4(9, 5, 23, 0)))
    v14 = dot2@expanded(broadcast<4>(io1[add(mul(gid, 8u32), and(dot4@expanded(cast<u32>(extract(v14, 0u32)), cast<u32>(p2), cast<u32>(c5[and(thread, 15u32)])), 1u32))]), dot4@expanded(in0[add(gid, 4u32)] as i32x4, v13, v11), or@expanded(shl@expanded(broadcast<4>(v12), and(v7, i32x4(31))), shr(i32x4(2, 0x80000001, 0x7fffffff, 0xeb982f7d), i32x4(9, 5, 23, 0))))
    let v15 = warp_add<4>(add_exact@expanded(mul_exact@expanded(and(l6[0u32], 0x7fffi32), and(v8, 0x7fffi32)), extract(v14, 3u32)))
    let v16 = warp_or<32>@expanded(c5[add(8u32, 2u32)])
    out17[gid] = l6[7u32]@volatile
    out17[add(gid, 32u32)] = v10
    out18[gid] = v14
    out17[add(gid, 64u32)] = v15
    out17[add(gid, 96u32)] = v16
}
