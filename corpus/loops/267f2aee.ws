warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llc_opt = "3"
shared s2: i32[64] align 16
buffer out7: i32[256] align 16
param p3 = 0x7fffffffi32

kernel {
    let v8 = ctz(cast<i32>(cast<u16>(cast<i64>(clz(0x80800180i32)))))
    out7[add(gid, 192u32)] = v8
    for@rotated i5 = 0u32 while lt 2u32 step add_exact(popcount(add_exact(mul_exact(1u32, cast<u32>(p3)), 1u32)), clz(xor(cast<u32>(p3), cast<u32>(p3)))) {
        s2[add(mul(thread, 2u32), i5)] = xor(max@packed(min(clz@fused(cast<i32>(threads)), 1i32), -1i32), cast<i32>(0u32))
    }
    s2[add(mul(thread, 2u32), 1u32)] = cast<i32>(cast<u8>(p3))
    let v6 = max(min(min(cast<i32>(cast<i64>(reverse(cast<u64>(0xffffffffe36df50fi64)))), cast<i32>(cast<u64>(0xe36df50fi32))), cast<i32>(cast<u64>(0xe36df50fi32))), p3)
    v6 = add(sub(cast<i32>(cast<u16>(mul_high(p3, 1i32))), cast<i32>(cast<u16>(cast<i32>(reverse(cast<u32>(cast<i64>(v6))))))), v6)
    out7[gid] = rem(s2[add(mul(thread, 2u32), and(cast<u32>(0xda6defc1i32), 1u32))], 1i32)
    out7[add(gid, 64u32)] = cast<i32>(cast<u16>(p3))
    out7[add(gid, 128u32)] = cast<i32>(cast<u16>(v6))
}
