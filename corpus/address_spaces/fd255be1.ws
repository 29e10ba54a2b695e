warpsmith 1
blocks 1
threads 64
option arch = "sm_100"
option ptxas_registers = "32"
buffer in0: u8[128] align 16 = [
    57, 127, 2, 223, 0, 0, 112, 31, 101, 242, 2, 168, 0, 255, 201, 1,
    3, 7, 49, 127, 2, 8, 12, 12, 254, 1, 129, 105, 95, 253, 0, 5,
    1, 150, 253, 0, 9, 128, 1, 33, 255, 255, 255, 255, 128, 0, 0, 0,
    0, 41, 9, 0, 38, 254, 0, 255, 96, 232, 1, 114, 54,
]
buffer io1: u8[1024] align 16 = [
    1, 0, 0, 12, 254, 192, 1, 127, 240, 255, 0, 5, 228, 59, 255, 0,
    75, 149, 0, 6, 255, 234, 255, 252, 128, 176, 16, 255, 31, 255, 12, 1,
    209, 1, 9, 255, 255, 254, 81, 1, 254, 147, 0, 7, 5, 254, 254, 147,
    0, 69, 128, 61, 83, 58, 255, 218, 252, 12, 11, 248, 177,
]
buffer io2: u32[4] align 16 = [0x1f4b7a90, 0, 1, 1]
constant c3: u8[16] align 16 = [128, 121, 0, 1, 2, 186, 6, 252, 79, 105, 248, 0, 4, 33, 255, 230]
shared s4: u32[256] align 16
buffer out23: u8[192] align 16
buffer out24: u8x2[64] align 16
param p15 = u8x2(8, 204)
param p16 = 1u8
param p17 = u8x4(223)

fn@inline f5(a6: u8) -> u8x2 {
    local l7: u8[16] align 16
    let v8 = not@expanded@fused(broadcast<2>(a6))
    for@rotated i9 = 0u32 while lt 16u32 step 1u32 {
        l7[add(0u32, i9)] = xor(xor@expanded(46u8, c3[and(thread, 15u32)]), cast<u8>(i9))
    }
    let q10 = convert<generic>(l7)
    if in_space<constant>(q10) {
        let q11 = convert<constant>(q10)
        q10 = select(ne(a6, a6), convert<generic>(l7), q10)
        v8 = add(v8, broadcast<2>(q11[and(q10[10u8], 14u8)]))
    } else {
        q10 = convert<generic>(l7)
    }
    let q12 = q10
    for i13 = and(or@fused(and@fused(cast<u32>(c3[9u32]), cast<u32>(c3[11u32])), cast<u32>(c3[7u32])), 9u32) while gt 0u32 step 0xffffffffu32 {
        q12 = when(lt(a6, a6), convert<generic>(l7), convert<generic>(l7))
        if in_space<constant>(when(le(48u8, 255u8), q10, convert<generic>(l7))) {
            let q14 = convert<constant>(when(le(48u8, 255u8), q10, convert<generic>(l7)))
            v8 = and(add@packed@expanded@fused(v8, mul_high(v8, u8x2(0, 255))), v8)
            v8 = add(v8, broadcast<2>(extract(q14[8u8] as u8x2 stride 3@packed, 0u32)))
        } else {
            q12 = convert<generic>(l7)
        }
        v8 = mul_high(v8, cast<u8>(cast<u64>(u8x2(0, 224))))
        v8 = add(v8, cast<u8>(broadcast<2>(i13)))
    }
    v8 = add(v8, broadcast<2>(extract(q12[1u8] as u8x2 stride 1@packed, 0u32)))
    return add(v8, v8)
}

kernel {
    local l18: u8[16] align 16
    let v19 = cast<u8>(broadcast<2>(blocks))
    let v20 = in0[add(gid, 6u32)]
    for@rotated@vectorize i21 = 0u32 while lt 4u32 step 1u32 {
        s4[add(mul(thread, 4u32), i21)] = xor(0x5fb08565u32, i21)
    }
    for i22 = 0u32 while lt 16u32 step 1u32 {
        l18[add(0u32, i22)] = xor(cast<u8>(cast<u64>(cast<i32>(v20))), cast<u8>(i22))
    }
    out23[gid] = cast<u8>(extract(s4[add(mul(thread, 4u32), 1u32)] as u32x2 stride 1, 1u32))
    out23[add(gid, 64u32)] = extract(l18[and(cast<u32>(extract(v19, 1u32)), 3u32)] as u8x2 stride 4@packed, 1u32)
    out24[gid]@packed = v19
    out23[add(gid, 128u32)] = v20
}
