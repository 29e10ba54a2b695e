warpsmith 1
blocks 1
threads 32
option spirv_passes = "Os"
buffer in0: i32[64] align 16 = [0x4000001, 0xc5712e5b, 2, 0x7f7f7f, 3, 0x562adef2, 0xbe2cbb11]
buffer io1: i32x2[64] align 16 = [
    0x100ff7f, 0x1000101, 12, 16, 0, 0x8000, 0xffff, 0xffff0000, 0x91a7135e, 0x627ccc6e, 0x29aed8f8, 0x17fff7f, 0x80ff007f, 0x9b5ac2a3, 127, 0,
    384, 0x86f9b81, 12, 4, 0xc3f8f30b, -1, 0x80000001, 0x80000001, -256, 0x80000000, 0xff00ffff, 0, -3, 0x547fd6b2, 11, 0x8000,
    0x80000001, 0x80000000, -1, 0x80000000, 0, -3, 0x80ffff00, 127, 0xf44e14ba, 0x80000000, 0x796cfaf8, 0x7fffffff, -4, 0x80000001, -1, 0x54db8032,
    0x4ff21391, 0x221b25e5, 0x80000000, 255, 3, 0xe27c7293, 0x8000, 0, 0xffe00000, 0xd429b568, 0x7ffffffe, 0x5f46043b, 7,
]
buffer io2: i64[2] = [0xd6a1d9dfb826b4db, -1]
constant c3: i32[8] align 16 = [-2, 0xff800000, 0x80000000, -1, 1, 0x1000, 0xb5133a94]
shared s4: u64[64] align 16
buffer out15: i32[224] align 16
param p5 = 0x2bfd8915i32

kernel {
    constant c6: i32[4] align 16 = [0x7ffffffe, -128, 3, 0xffff01]
    shared s7: u64[64] align 16
    let v8 = cast<i32>(broadcast<2>(gid))
    let@memory v9 = c6[and(thread, 3u32)]
    for i10 = 0u32 while lt 2u32 step 1u32 {
        s4[add(mul(thread, 2u32), i10)] = xor(c3[add(and(sub@expanded(cast<u32>(p5), cast<u32>(c3[1u32])), 4u32), and(cast<u32>(p5), 1u32))] as u64, cast<u64>(i10))
    }
    for i11 = 0u32 while lt 2u32 step 1u32 {
        s7[add(mul(thread, 2u32), i11)] = xor(sub@expanded(0u64, cast<u64>(v9)), cast<u64>(i11))
    }
    for@memory i12 = and(0x10000i32, 3i32) while gt 0i32 step -1i32 {
        io1[add(mul(gid, 2u32), 1u32)] = fshr@expanded(insert(v8, permute@expanded(0i32, -1i32, 0x3f92i32), v9), div@expanded(in0[gid] as i32x2, i32x2(106, 51)), cast<i32>(shr(add(i64x2(0x8000000000000000, 0xc4a556d237c18454), mul(cast<i64>(i32x2(0x80000001)), cast<i64>(insert(v8, permute@expanded(0i32, -1i32, 0x3f92i32), v9)))), i64x2(32))))
        v9 = add(v9, i12)
    }
    barrier
    io1[mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32)] = add_sat(i32x2(0), vector(0x80000000i32, in0[add(gid, 1u32)]))
    switch@table and(c6[2u32], 7i32) {
        case 1 {
            for@memory i13 = 2i32 while gt 0i32 step -1i32 {
                let v14 = bitcast<i32>(vector(cast<u16>(v9), 0u16))
                out15[gid] = i13
                out15[add(gid, 32u32)] = v14
            }
        }
        default {
            io1[mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32)] as i32 = sub(128i32, add(popcount@expanded(p5), v9))
        }
    }
    v9 = sub_sat@expanded(not@expanded(0i32), c3[add(and(blocks, 4u32), 3u32)])
    atomic or(io2, 0u32, sub(0x8ad45d26642bc265i64, 0x8ad45d26642bc265i64))
    barrier
    atomic or(io2, 0u32, when(gt(or@expanded(p5, and@expanded(0i32, 0x1ffffi32)), and@expanded(v9, not(0x30691773i32))), cast<i64>(v9), cast<i64>(extract(v8, 0u32))))
    io1[add(mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32), 1u32)] = v8
    v9 = when(gt(cast<i32>(cast<u8>(extract(io1[mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32)], 1u32))), 0i32), extract(v8, 0u32), c3[not@expanded(0i32)])
    for@memory i16_ = 3u32 while le and(0xc4aca8fbu32, 4u32) step add(1u32, 1u32) {
        io1[mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32)] as i32 = extract(io1[mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32)], 0u32)
        out15[add(gid, 64u32)] = cast<i32>(i16_)
    }
    let v17 = ramp<2>(v9, extract(v8, 1u32))
    io1[mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32)] = i32x2(0xdc6f2bd3, 0xffff0000)
    let@memory v18 = c3[and(when(ne(cast<i32>(cast<u16>(0x1ff3722i32)), 0x7ffffffei32), 0xffffffffu32, 9u32), 4u32)] as i32x2 align 8
    io1[add(mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32), and(cast<u32>(extract(v18, 0u32)), 1u32))] = mul(cast<i32>(sub_sat(i16x2(0x2954, 0x7fff), cast<i16>(v17))), cast<i32>(fshr@expanded(i16x2(0), cast<i16>(v17), i16x2(1, 0))))
    let@memory v19 = ctz@expanded(s7[mul(rem(and(thread, cast<u32>(c6[and(thread, 3u32)])), 32u32), 2u32)] as i32x2 align 1)
    v17 = cast<i32>(cast<i8>(broadcast<2>(c6[and(v9, 1i32)])))
    v9 = permute@expanded(when(lt(and(extract(cast<u32>(v8), and(not@expanded(0x7a4ccebfi32), 1i32)), 7u32), 4u32), c3[add(and(4u32, 4u32), and(extract(cast<u32>(v8), and(not@expanded(0x7a4ccebfi32), 1i32)), 7u32))], c3[and(thread, 7u32)]), add@expanded(popcount@expanded(256i32), v9), 1i32)
    if gt(and@expanded(not@expanded(0x800001i32), v9), 0i32) {
        io1[add(mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32), 1u32)] as i32 = v9
    }
    let@memory v20 = or(and@expanded(cast<i32>(thread), add_sat(v9, p5)), extract(v19, 0u32))
    if cast<bool>(and(when(le(cast<i64>(extract(v8, 1u32)), cast<i64>(extract(v8, 0u32))), v20, v9), 1i32)) {
        io1[mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32)] = cast<i32>(shr(mul(cast<u64>(io1[add(mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32), and(cast<u32>(p5), 1u32))]), cast<u64>(v8)), u64x2(32)))
        v17 = bitcast<i32x2>(when(cast<bool>(and(0x20000000i32, 1i32)), cast<i16>(shuffle<0, 1, 2, 3>(v17, i32x2(0x200001, 3))), cast<i16>(broadcast<4>(c3[and(thread, 7u32)]))))
        io1[mul(add(mul(block, 32u32), rem(add(thread, 19u32), 32u32)), 2u32)] = when(lt(7u32, 1u32), broadcast<2>(c3[add(4u32, 7u32)]), ctz@expanded(v17))
    }
    v20 = ctz(add@expanded(v20, -1i32))
    barrier
    out15[add(gid, 96u32)] = cast<i32>(s4[mul(rem(xor(thread, cast<u32>(v20)), 32u32), 2u32)])
    out15[add(gid, 128u32)] = cast<i32>(s7[add(mul(rem(add(thread, 0x17f8001u32), 32u32), 2u32), 1u32)] align 2)
    out15[add(gid, 160u32)] = v9
    out15[add(gid, 192u32)] = v20
}
