warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llvm_passes = "ipsccp"
shared s2: u64[64] align 16
buffer out7: u64[192] align 16
buffer out9: i32[256] align 16
param p3 = 0xffffffffffffffffu64

kernel {
    for@rotated i5 = 0u32 while lt 2u32 step add@expanded@fused(shl@expanded(shr@expanded(cast<u32>(p3), xor(cast<u32>(p3), cast<u32>(p3))), 1u32), 0u32) {
        s2[add(mul(thread, 2u32), i5)]@volatile = rem(p3, max(min(p3, and(p3, p3)), min(p3, p3)))
    }
    s2[add(mul(thread, 2u32), 1u32)]@packed = cast<u64>(cast<u8>(0xfffffffffffffffcu64))
    for i12 = 0u32 while lt and(cast<u32>(p3), 3u32) step 1u32 {
        for i10 = 3i32 while ne 0i32 step -1i32 {
            if eq(i10, add@expanded@fused(shl@expanded@fused(i10, i10), i10)) {
                break
            }
            let v11 = xor@expanded(i10, select(lt(shr@expanded@fused(-4i32, 1i32), shr@expanded@fused(1i32, 31i32)), shr@expanded@fused(-4i32, 1i32), shr@expanded@fused(1i32, 31i32)))
            v11 = shr(v11, and(shr@expanded(select(ge(select(ge(shr@expanded@fused(-4i32, 1i32), cast<i32>(thread)), cast<i32>(thread), 0i32), shr@expanded(add@expanded@fused(shl@expanded@fused(i10, i10), i10), and(v11, 31i32))), 0x80ff7fffi32, v11), and(v11, 31i32)), 31i32))
            out9[add(gid, 192u32)] = v11
        }
    }
    let v6 = max(fshr(min(min(p3, cast<u64>(cast<u64>(0xffffffffe36df50fu64))), 0u64), p3, p3), p3)
    v6 = sub_sat(cast<u64>(cast<u16>(v6)), v6)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(0xffffffffda6defc1u64), 1u32))]
    let v8 = xor(ne(shr@expanded@fused(cast<i32>(broadcast<3>(v6)), i32x3(10, 20, 18)), shr@expanded@fused(shl@fused(i32x3(0x84f86c98, 0xfffff800, 0xe0000000), i32x3(30, 1, 0)), i32x3(1, 28, 12))), le(shr(cast<i32>(broadcast<3>(v6)), i32x3(16)), add@fused(i32x3(5, 0xc5f7592e, 0x80000001), shl@fused(i32x3(11, 0x59876d45, 0xff8001), i32x3(31, 1, 31)))))
    out9[mul(gid, 3u32)] as i32x3 = cast<i32>(v8)
    out7[add(gid, 128u32)]@packed = cast<u64>(cast<u16>(0x4517ae2du64))
}
