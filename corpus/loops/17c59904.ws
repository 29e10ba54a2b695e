warpsmith 1
blocks 2
threads 32
option arch = "sm_75"
option llc_opt = "3"
shared s2: i32[64] align 16
buffer out7: i32[256] align 16
param p3 = 0x7fffffffi32

kernel {
    let v8 = ctz(clz(p3))
    out7[add(gid, 192u32)] = and@fused(v8, 4i32)
    let i5 = 0u32
    for i10 = 3i32 while lt and(permute(v8, p3, 1i32), 2i32) step add(and(v8, 1i32), 1i32) {
        i5 = xor(clz@fused(ctz@fused(floor_mod@fused(i5, i5))), i5)
        i5 = shl(i5, shl(floor_mod(i5, 2u32), 12u32))
        i5 = floor_mod@fused(popcount@fused(permute@fused(cast<u32>(p3), i5, 0x75a8u32)), cast<u32>(i10))
    }
    s2[add(mul(thread, 2u32), i5)] = xor(max@packed(min(-4i32, 1i32), -1i32), cast<i32>(i5))
    let v9 = and(permute@fused(permute(v8, 0x7f7f017fi32, p3), v8, 0x2829i32), 3i32)
    while true {
        if ne(v9, 0i32) {
        } else {
            break
        }
        v9 = sub(v9, 1i32)
        v8 = xor(v8, shl@fused(sub(clz@fused(cast<i32>(gid)), permute(p3, 0x807f0100i32, 0x471bi32)), and@fused(shr(sub@fused(v8, v8), 24i32), v8)))
        if gt(floor_mod@fused(p3, v8), 0i32) {
            continue
        }
        v8 = floor_mod@fused(clz(popcount(v8)), 2i32)
    }
    s2[add(mul(thread, 2u32), 1u32)] = cast<i32>(floor_div@fused(cast<u8>(p3), max(0u8, 1u8)))
    let v6 = max(min(min(p3, add_exact@fused(and(cast<i32>(cast<u64>(0xe36df50fi32)), 0x3fffffffi32), and(0x80000000i32, 0x3fffffffi32))), cast<i32>(cast<u64>(0xe36df50fi32))), p3)
    v6 = add(sub(cast<i32>(cast<u16>(mul_high(p3, 1i32))), cast<i32>(cast<u16>(v6))), v6)
    out7[gid] = s2[add(mul(thread, 2u32), and(cast<u32>(0xda6defc1i32), 1u32))]
    out7[add(gid, 64u32)] = cast<i32>(cast<u16>(p3))
    out7[add(gid, 128u32)] = cast<i32>(cast<u16>(v6))
}
