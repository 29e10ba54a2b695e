warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llc_opt = "3"
shared s2: i32[64] align 16
buffer out7: i32[320] align 16
buffer in9: i32[128] align 16 = [
    255, 5, 0xa341491c, 0, 0x8a96cbb0, 0xf4e224e, 1, 0, 11, 0xc4a3ac97, 127, 0x7fffffff, 0x1f7a16e6, 3, 4, 0x80ff8080,
    0x80000001, 0x12d0a10a, 0xffffe000, 0, 0x985c5fbb, 0x3fffff, 0xf90dda9a, 0, 0x7ffffffe, 0x8410a9cc, -1, 0x31db9704, -1, 8, 0x800100ff,
]
constant c12: i32[4] align 16 = [10, 0x92341013, 128, 0xbeba9b5d]
param p3 = 0x7fffffffi32

kernel {
    let v8 = ctz(clz(p3))
    out7[add(gid, 192u32)] = v8
    let i5 = 0u32
    s2[add(mul(thread, 2u32), i5)] = xor(max@packed(min(-4i32, 1i32), -1i32), cast<i32>(i5))
    s2[add(mul(thread, 2u32), i5)] = xor(max@packed(min(-4i32, 1i32), -1i32), cast<i32>(i5))
    s2[add(mul(thread, 2u32), 1u32)] = cast<i32>(cast<u8>(p3))
    let v6 = max(min(min(p3, cast<i32>(cast<u64>(0xe36df50fi32))), cast<i32>(cast<u64>(0xe36df50fi32))), p3)
    v6 = add(sub(cast<i32>(cast<u16>(mul_high(p3, 1i32))), cast<i32>(cast<u16>(v6))), v6)
    v6 = abs(0x80000000i32)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(0xda6defc1i32), 1u32))]
    out7[add(gid, 64u32)] = cast<i32>(cast<u16>(p3))
    i5 = add(i5, gid)
    v8 = max(v6, p3)
    for@rotated i13 = in9[2u32] while gt add(in9[2u32], mul(and(add(abs(256i32), c12[1u32]), 3i32), -1i32)) step -1i32 {
        v6 = xor(v6, abs@expanded(0i32))
        out7[add(gid, 256u32)] = i13
    }
    out7[add(gid, 128u32)] = cast<i32>(cast<u16>(v6))
}
