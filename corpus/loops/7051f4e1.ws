warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llc_opt = "3"
buffer in0: i32[128] align 16 = [
    0x4001, 0x10001, 0x83363d59, 0x3fffffff, 5, 0x99db534c, 0xcabac9ee, 0x8000, -4, 8, -3, 11, 0x2a37d332, 129, -3, 3,
    0x1000000, 0xfe593729, -512, 0xff7f80, 0x81b03b6, 1, 0xa148d52d, 0xb2d09393, 0x567163aa, 7, 0x40aebc5e, 0xff000000, 1, 0xde22894b, 0,
]
shared s2: i32[64] align 16
buffer out7: i32[256] align 16
buffer out10: i32[256] align 16
param p3 = 0x7fffffffi32

kernel {
    let v4 = in0[gid]
    for@rotated i5 = 0u32 while lt 2u32 step 1u32 {
        let v13 = 0x80000000i32
        out10[add(gid, 128u32)] = cast<i32>(cast<u16>(v13))
        out7[add(gid, 192u32)] = v13
        s2[add(mul(thread, 2u32), i5)] = xor(max(min(v4, p3), -1i32), cast<i32>(i5))
    }
    s2[add(mul(thread, 2u32), 1u32)] = cast<i32>(cast<u8>(p3))
    v4 = cast<i32>(cast<u64>(0xe36df510i32))
    v4 = max(add_exact(in0[gid], 3i32), v4)
    let v6 = max(min(v4, cast<i32>(cast<u64>(0xe36df50fi32))), p3)
    v6 = add(sub(cast<i32>(cast<u16>(p3)), cast<i32>(cast<u16>(v6))), v6)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(0xda6defc1i32), 1u32))]
    out7[add(gid, 64u32)] = v4
    out7[add(gid, 128u32)] = v6
}
