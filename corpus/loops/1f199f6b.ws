warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llc_opt = "3"
option llvm_passes = "function(loop(loop-deletion))"
shared s2: i64[64] align 16
buffer out7: i64[192] align 16
param p3 = 0x7fffffffffffffffi64

kernel {
    for@rotated i5 = 0u32 while lt 2u32 step 1u32 {
        s2[add(mul(thread, 2u32), i5)] = xor(max(min(p3, p3), -1i64), cast<i64>(clz@expanded@fused(i5)))
    }
    s2[add(mul(thread, 2u32), 1u32)] = cast<i64>(cast<u8>(p3))
    let v6 = max(min(min(p3, cast<i64>(cast<u64>(0xffffffffe36df50fi64))), cast<i64>(cast<u64>(-1i64))), p3)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(0xffffffffda6defc1i64), 1u32))]
    out7[add(gid, 64u32)] = or@fused(cast<i64>(cast<u16>(p3)), v6)
    out7[add(gid, 128u32)] = cast<i64>(cast<u16>(v6))
}
