warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llc_opt = "3"
shared s2: i64[64] align 16
buffer out7: i64[192] align 16
param p3 = 0x7fffffffffffffffi64

kernel {
    for@rotated i5 = select@predicated(ge(cast<u16>(blocks), cast<u16>(p3)), reverse@fused(cast<u32>(p3)), reverse(cast<u32>(p3))) while lt 2u32 step 1u32 {
        s2[add(mul(thread, 2u32), i5)] = or(p3, xor(max(min(p3, p3), cast<i64>(ge(shr@expanded@fused(-4i32, 1i32), cast<i32>(thread)))), cast<i64>(6u32)))
    }
    s2[add(mul(thread, 2u32), 1u32)] = cast<i64>(cast<u8>(p3))
    let v6 = max(min(cast<i64>(max(min(cast<u64>(p3), and(cast<u64>(p3), cast<u64>(p3))), min(cast<u64>(p3), cast<u64>(p3)))), cast<i64>(reverse(cast<u64>(0xffffffffe36df50fi64)))), p3)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(0xffffffffda6defc1i64), 1u32))]
    if ge(0x80000000i32, clz@fused(cast<i32>(threads))) {
        out7[add(gid, 64u32)] = p3
    }
    out7[add(gid, 128u32)] = cast<i64>(and(shr@expanded(select(ge(select(ge(shr@expanded@fused(-4i32, 1i32), cast<i32>(thread)), cast<i32>(thread), 0i32), shr@expanded(add@expanded@fused(shl@expanded@fused(cast<i32>(v6), and(cast<i32>(v6), 31i32)), cast<i32>(v6)), and(cast<i32>(gid), 31i32))), 0x80ff7fffi32, cast<i32>(gid)), and(cast<i32>(gid), 31i32)), 31i32))
}
