warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
shared s2: u64[64] align 16
buffer out7: u64[192] align 16
param p3 = 0xffffffffffffffffu64

kernel {
    for@rotated i5 = 0u32 while lt 2u32 step 1u32 {
        s2[add(mul(thread, 2u32), i5)] = xor(max(min(p3, p3), min(p3, p3)), cast<u64>(i5))
    }
    let v6 = max(fshr(min(min(p3, cast<u64>(cast<u64>(0xffffffffe36df50fu64))), cast<u64>(cast<u64>(0xffffffffe36df50fu64))), p3, p3), p3)
    v6 = add(cast<u64>(cast<u16>(v6)), v6)
    out7[gid] = clz(s2[add(mul(thread, 2u32), and(cast<u32>(0xffffffffda6defc1u64), 1u32))])
    out7[add(gid, 64u32)] = cast<u64>(cast<u16>(p3))
    out7[add(gid, 128u32)] = cast<u64>(cast<u16>@packed(0x4517ae2du64))
}
