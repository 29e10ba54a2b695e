warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llvm_passes = "ipsccp,function(dse)"
shared s2: u64[64] align 16
buffer out7: u64[192] align 16
buffer out14: i8[64] align 16
buffer in8: u16[128] align 16 = [0xffff, 256, 0, 0, 0xffff, 0xcb4d, 0x3ff]
param p3 = 0xffffffffffffffffu64

kernel {
    for@rotated i5 = 0u32 while lt 2u32 step 1u32 {
        s2[add(mul(thread, 2u32), i5)] = xor(p3, max(min(p3, and(p3, p3)), min(p3, p3)))
    }
    s2[add(mul(thread, 2u32), 1u32)]@packed = cast<u64>(cast<u8>(sub_sat(p3, p3)))
    let v6 = max(fshr(min(min(p3, cast<u64>(cast<u64>(0xffffffffe36df50fu64))), 0u64), p3, p3), p3)
    v6 = add(cast<u64>(cast<u16>(v6)), v6)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(0xffffffffda6defc1u64), 1u32))]
    out7[add(gid, 64u32)] = cast<u64>(cast<u16>(p3))
    let v13 = in8[gid]
    out14[gid] = cast<i8>(v13)
    out7[add(gid, 128u32)] = cast<u64>(cast<u16>(0x4517ae2du64))
}
