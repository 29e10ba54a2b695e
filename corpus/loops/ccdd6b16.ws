warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llc_opt = "3"
buffer in0: u8[128] align 16 = [
    1, 1, 89, 255, 5, 76, 238, 0, 252, 8, 253, 11, 50, 129, 253, 3,
    0, 41, 0, 128, 182, 1, 45, 147, 170, 7, 94, 0, 1, 75, 0,
]
shared s2: u8[64] align 16
buffer out7: u8[192] align 16
buffer in10: u8[128] align 16 = [0, 0, 1, 201, 255, 7, 58]
constant c11: u8[32] align 16 = [255, 135, 147, 255, 1, 255, 10]
param p3 = 255u8

kernel {
    let v4 = in0[gid]
    for i5 = 0u32 while lt 2u32 step 1u32 {
    }
    s2[add(mul(thread, 2u32), 1u32)] = cast<u8>(cast<u8>(p3))
    if lt(p3, 0u8) {
        v4 = floor_div(cast<u8>(cast<u64>(16u8)), mul_high(v4, 242u8))
    }
    let v9 = xor@expanded(cast<u32>(v4), cast<u32>(p3))
    while@rotated@unroll4 ne(v9, 0u32) {
        v9 = shr(v9, 3u32)
        if@predicated and(cast<bool>(sub(p3, 1u8)), gt(p3, 0u8)) {
            continue
        }
        v4 = xor@fused(v4, p3)
    }
    let v6 = max(min(v4, cast<u8>(cast<u64>(15u8))), p3)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(193u8), 1u32))]
    v4 = max(add_exact(and(in0[gid], 63u8), and(3u8, 63u8)), floor_mod(v4, 1u8))
    v4 = xor@expanded@fused(cast<u8>(shr(add(cast<u64>(39u8), cast<u64>(c11[and(thread, 31u32)])), 1u64)), 255u8)
    let v12 = and(in10[0u32], 7u8)
    while@rotated and(ne(v12, 0u8), ge(cast<u8>(cast<i16>(v4)), v12)) {
        v12 = sub(v12, 1u8)
        let v13 = and(33u8, 2u8)
        while@rotated@vectorize true {
            if ne(v13, 0u8) {
            } else {
                break
            }
            v13 = sub(v13, 1u8)
            let v14 = and(0u8, 1u8)
            while@rotated@vectorize ne(v14, 0u8) {
                v14 = sub(v14, 1u8)
                v4 = xor(p3, v4)
            }
        }
    }
    v9 = xor@fused(v9, 0x7b5939b8u32)
    out7[add(gid, 64u32)] = v4
    out7[add(gid, 128u32)] = v6
}
