warpsmith 1
blocks 1
threads 64
option arch = "sm_90"
option llc_opt = "1"
option llvm_passes = "function(sink),function(early-cse<memssa>),constmerge,cgscc(argpromotion),function(load-store-vectorizer),function(load-store-vectorizer)"
buffer in0: u32[128] align 16 = [
    0x7fff, 0x180807f, 0xecc2fdcc, 0xe818d178, 0xb810d87f, 0xffff8000, 0xfffffffe, 513, 1, 12, 256, 1, 0xffff0000, 0x7f018080, 0xffff0000, 0x200001,
    0x32277540, 1, 0xffffffff, 0, 0xff7f7f01, 0xf1b88841, 0xdc4a5218, 0xfffffffc, 0xfffffffe, 0x7fff, 0xff0001ff, 0x6c433cac, 11, 0xf0426ffe, 11,
]
buffer io1: u32[256] align 16 = [
    0x3e3d524c, 0, 0xa558334e, 0xff800000, 0xfffffffe, 1, 0xff00007f, 0xffffff80, 0xffff0000, 1, 0x10000, 0xfffffffe, 0x2312c1ce, 0x1ffff7f, 0xf8000000, 0x67557c94,
    0xb4fe9e4a, 0xffffffff, 0xffffffff, 0, 0xffffffff, 0, 0xfffffffd, 3, 5, 0x7956185c, 6, 0x295e71f5, 0x1fffff, 0xffff0000, 0xd80d4cd7,
]
buffer io2: i32[4] align 16 = [0x9918be61, -1, 128, 0xffff0000]
global g3: u32[4] align 16 = [1, 0x4000, 0x270a5769, 0]
shared s4: u32[256] align 16
buffer out20: u32[128] align 16
buffer out21: u32x2[320] align 16
param p11 = u32x2(0xfffffffd, 0x892c1304)

fn f5(a6: u32x2, a7: u8x2, a8: u32x2, a9: u32x2) -> u32x2 {
    let v10 = min(a6, a6)
    v10 = min(a8, v10)
    return add(add(add(min(a6, a6), cast<u32>(a7)), a9), v10)
}

kernel {
    let v12 = broadcast<2>(thread)
    let v13 = g3[and(thread, 3u32)]
    for i14 = 0u32 while lt 4u32 step 1u32 {
        s4[add(mul(thread, 4u32), i14)] = xor(g3[and(thread, 3u32)], i14)
    }
    v13 = mul_high@expanded(v13, v13)
    let v15 = f5(sub_sat(v12, v12), add@expanded(mul_high@expanded(cast<u8>(broadcast<2>(v13)), cast<u8>(p11)), cast<u8>(p11)), sub_sat@expanded(p11, u32x2(0x7f7f0100, 0xffffffff)), v12)
    let v16 = sub_sat(v15, v12)
    let v17 = f5(xor(v16, u32x2(0xf298fd81)), add@expanded(mul_high@expanded(cast<u8>(broadcast<2>(v13)), cast<u8>(p11)), cast<u8>(p11)), broadcast<2>(g3[and(thread, 3u32)]), add_sat(broadcast<2>(gid), p11))
    barrier
    let v18 = mul_high@expanded(v17, u32x2(0x100000, 1))
    v12 = min@expanded(v18, sub_sat(v15, v12))
    switch 7u32 {
        case 5 {
            switch and(mul_high@expanded(extract(p11, 1u32), extract(p11, 0u32)), 7u32) {
                case 5 {
                    v15 = mul_high@expanded(min@expanded(v18, sub_sat(v15, v12)), v16)
                }
                case 3 {
                    v12 = mul_high@expanded(u32x2(1, 0xa0b4fc90), v12)
                    v16 = mul_high(v17, v15)
                }
                case 0 {
                    v12 = xor(v12, mul_high@expanded(v15, u32x2(0xffffff80, 0x96b2a539)))
                    v18 = mul_high@expanded(broadcast<2>(v13), v18)
                    let v19 = add_sat(broadcast<2>(g3[and(thread, 3u32)]), v18)
                    v12 = add(mul_high@expanded(v19, v16), v12)
                    v17 = add(v17, v19)
                }
                default {
                    v16 = mul_high@expanded(v17, v12)
                }
            }
            v12 = mul_high@expanded(v18, v16)
            v16 = mul_high@expanded(p11, broadcast<2>(v13))
        }
        case 6 {
            v13 = s4[add(mul(rem(add(thread, 58u32), 64u32), 4u32), and(0xffffffffu32, 2u32))]
        }
    }
    barrier
    out20[gid] = s4[add(mul(rem(add(thread, 58u32), 64u32), 4u32), 2u32)]
    out21[gid] = v12
    out20[add(gid, 64u32)] = v13
    out21[add(gid, 64u32)] = v15
    out21[add(gid, 128u32)] = v16
    out21[add(gid, 192u32)] = v17
    out21[add(gid, 256u32)] = v18
}
