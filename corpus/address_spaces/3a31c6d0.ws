warpsmith 1
blocks 2
threads 32
option arch = "sm_90"
buffer in0: u8[128] align 16 = [1, 42, 254, 3, 0, 11, 255]
buffer in1: u8[128] align 16 = [
    254, 0, 254, 9, 1, 0, 0, 3, 9, 214, 178, 44, 11, 0, 7, 9,
    4, 252, 4, 216, 127, 7, 0, 25, 116, 0, 0, 1, 17, 0, 38, 189,
    224, 0, 127, 153, 255, 43, 46, 255, 4, 2, 102, 112, 128, 205, 146, 122,
    255, 1, 15, 0, 189, 255, 127, 255, 254, 62, 0, 0, 158,
]
buffer io2: u8[512] align 16 = [
    12, 0, 255, 0, 0, 109, 255, 91, 0, 205, 179, 66, 8, 1, 255, 255,
    99, 255, 254, 255, 252, 0, 1, 128, 127, 0, 255, 0, 1, 7, 114,
]
global g3: u8x4[128] align 16 = [
    240, 202, 0, 123, 117, 0, 2, 0, 161, 1, 1, 255, 255, 0, 172, 255,
    2, 249, 1, 63, 128, 182, 6, 128, 6, 8, 8, 65, 1, 162, 7,
]
shared s4: u8[256] align 16
buffer out24: u8[256] align 16
buffer out25: u8x4[128] align 16
buffer out26: i32[64] align 16

fn@inline f5(a6: u8, a7: u8x4, a8: ptr<generic, u8>, a9: u8x4) -> u8 {
    local l10: u8x4[2] align 16
    let@packed v11 = broadcast<4>(a8[7u8])
    for@vectorize i12 = 0u32 while lt 2u32 step 1u32 {
        l10[add(0u32, i12)] = xor(add@fused(cast<u8>(broadcast<4>(gid)), v11), cast<u8>(broadcast<4>(i12)))
    }
    let@memory v13 = when(in_space<constant>(when(lt(cast<i32>(gid), cast<i32>(extract(a9, 2u32))), convert<generic>(offset(s4, mul(thread, 8u32))), a8)), broadcast<4>(convert<constant>(when(lt(cast<i32>(gid), cast<i32>(extract(a9, 2u32))), convert<generic>(offset(s4, mul(thread, 8u32))), a8))[and(a8[5u8], 7u8)]), bitcast<u8x4>(cast<i16>(shuffle<0, 1>(a7, u8x4(255)))))
    let@memory q14 = convert<generic>(l10)
    let@packed v15 = convert<generic>(g3)[add(mul(gid, 2u32), and(and(cast<u32>(extract(v13, 0u32)), 0xda62e014u32), 1u32))]
    q14 = convert<generic>(offset(g3, mul(gid, 2u32)))
    v11 = add(v11, q14[0u8]@packed)
    v11 = add(v11, v15)
    return add(add(6u8, a6), extract(v11, 1u32))
}

kernel {
    local l16: u8[8] align 16
    let v17 = in1[gid] as u8x4
    let v18 = in0[add(gid, 4u32)]
    let v19 = cast<i32>(in1[add(gid, 6u32)])
    for@memory@rotated@vectorize i20 = 0u32 while lt 8u32 step 1u32 {
        s4[add(mul(thread, 8u32), i20)] = xor(sub(v18, v18), cast<u8>(i20))
    }
    for@rotated@unroll4 i21 = 0u32 while lt 8u32 step 1u32 {
        l16[add(0u32, i21)] = xor(in0[add(and(cast<u32>(io2[add(mul(gid, 8u32), 6u32)]), 120u32), 5u32)], cast<u8>(i21))
    }
    l16[0u32] = 0u8
    if in_space<local>(select(lt(65u8, 0u8), convert<generic>(offset(io2, mul(gid, 8u32))), convert<generic>(l16))) {
        let q22 = convert<local>(select(lt(65u8, 0u8), convert<generic>(offset(io2, mul(gid, 8u32))), convert<generic>(l16)))
        q22 = when(false, l16, q22)
        q22 = select(gt(254u8, v18), l16, l16)
        v18 = add(v18, q22[0u8])
    } else {
        convert<generic>(l16)[0u32] = cast<u8>(in_space<global>(when(eq(v18, 27u8), convert<generic>(offset(s4, mul(thread, 8u32))), convert<generic>(offset(s4, mul(thread, 8u32))))))
        let v23 = cast<u8>(gt(sub@fused(11u8, v18), 0u8))
        out24[gid] = v23
    }
    out25[gid]@packed = g3[mul(gid, 2u32)]
    out24[add(gid, 64u32)] = s4[add(mul(thread, 8u32), 2u32)]
    out24[add(gid, 128u32)] = l16[2u32]
    out25[add(gid, 64u32)] = v17
    out24[add(gid, 192u32)] = v18
    out26[gid] = v19
}
