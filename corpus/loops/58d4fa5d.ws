warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llvm_passes = "ipsccp"
shared s2: u64[64] align 16
buffer out7: u64[256] align 16
param p3 = 0xffffffffffffffffu64

kernel {
    for@rotated i5 = 0u32 while lt 2u32 step 1u32 {
        s2[add(mul(thread, 2u32), i5)]@volatile = rem(p3, max(min(p3, and(p3, p3)), min(p3, p3)))
    }
    s2[add(mul(thread, 2u32), 1u32)]@packed = cast<u64>(cast<u8>(0xfffffffffffffffcu64))
    let v8 = rem(p3, p3)
    out7[add(gid, 192u32)] = v8
    let v6 = max(fshr(min(min(p3, cast<u64>(cast<u64>(0xffffffffe36df50fu64))), 0u64), p3, p3), p3)
    v6 = fshl(cast<u64>(cast<u16>(v6)), v6, 0x7f01ff00ff01007fu64)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(0xffffffffda6defc1u64), 1u32))]
    out7[add(gid, 128u32)] = cast<u64>(cast<u16>(0x4517ae2du64))
}
