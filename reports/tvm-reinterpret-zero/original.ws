warpsmith 1
blocks 1
threads 33
option tvm_tuning = "unroll"
buffer in0: u8[128] align 16 = [
    127, 128, 255, 1, 128, 8, 1, 222, 255, 254, 254, 150, 9, 255, 0, 1,
    8, 9, 4, 7, 255, 2, 127, 2, 171, 147, 12, 4, 255, 255, 190,
]
buffer in1: u8[128] align 16 = [
    144, 255, 253, 1, 0, 255, 127, 1, 0, 255, 77, 255, 128, 1, 253, 23,
    39, 165, 255, 252, 128, 0, 0, 255, 129, 31, 130, 112, 9, 0, 6, 64,
    224, 9, 1, 127, 12, 255, 8, 3, 255, 230, 6, 128, 121, 44, 200, 59,
    1, 6, 1, 111, 7, 255, 1, 153, 255, 255, 255, 248, 0,
]
buffer io2: u8[1056] align 16 = [
    193, 0, 71, 255, 192, 31, 2, 0, 127, 254, 227, 31, 4, 1, 15, 127,
    163, 97, 15, 175, 6, 1, 250, 1, 11, 0, 0, 1, 63, 4, 126,
]
buffer out8: u8[66] align 16
buffer out9: i32[33] align 16

kernel {
    let v3 = in0[add(gid, 14u32)]
    let v4 = cast<i32>(in0[add(gid, 31u32)])
    let v5 = max(min(v3, 1u8), 0u8)
    for i6 = and(in1[16u32], 3u8) while le and(105u8, 7u8) step add(and(max(add(in1[14u32], 0u8), 145u8), 1u8), 1u8) {
        let v7 = and(in1[add(96u32, and(cast<u32>(i6), 25u32))], min(max(0u8, i6), v3))
        v7 = xor(or(v5, v3), v7)
        v3 = sub(v3, bitcast<u8>(floor_div(0i8, 73i8)))
        io2[add(mul(gid, 32u32), 27u32)] = and(and(not(mul_exact(v5, 4u8)), 228u8), v3)
        out8[gid] = v7
    }
    out8[add(gid, 33u32)] = v3
    out9[gid] = v4
}
