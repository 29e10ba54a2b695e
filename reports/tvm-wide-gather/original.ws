warpsmith 1
blocks 3
threads 34
option arch = "sm_75"
option ptxas_opt = "1"
option tvm_bindings = "inline"
option tvm_threads = "loops"
option tvm_vectors = "loops"
buffer in0: u8[256] = [
    254, 33, 0, 111, 255, 1, 0, 15, 128, 1, 128, 4, 3, 1, 0, 1,
    255, 255, 149, 224, 254, 0, 1, 0, 127, 0, 0, 6, 255, 201, 5, 0,
    127, 128, 1, 254, 255, 8, 2, 7, 252, 129, 4, 252, 255, 139, 9, 1,
    9, 146, 7, 245, 0, 56, 4, 1, 10, 129, 0, 254, 99,
]
buffer io1: u8[3264] align 16 = [
    127, 252, 255, 252, 255, 127, 146, 34, 2, 248, 1, 254, 0, 255, 37, 185,
    128, 1, 136, 63, 104, 160, 255, 51, 254, 1, 252, 254, 11, 106, 3,
]
buffer out11: i32x2[204] align 16
buffer out12: i32[102] align 16
buffer out13: u32[102] align 16
buffer out14: u8x8[204] align 16

kernel {
    let v2 = in0[add(gid, 5u32)] as u8x8
    let v3 = in0[add(gid, 17u32)]
    let v4 = cast<i32>(in0[add(gid, 19u32)] as u8x2)
    let v5 = cast<i32>(in0[add(gid, 23u32)])
    let v6 = cast<u32>(in0[add(gid, 28u32)])
    let v7 = in0[add(and(abs(v6), 224u32), and(not@fused(mul@fused(5u32, 6u32)), 13u32))] as i32x2
    v6 = abs@expanded@fused(v6)
    let v8 = when(le(203u8, cast<u8>(xor(extract(v7, 0u32), cast<i32>(sub(blocks, 3u32))))), cast<u8>(xor(extract(v7, 1u32), cast<i32>(sub(blocks, 3u32)))), v3)
    io1[add(mul(gid, 32u32), 13u32)] = abs@fused(v8)
    io1[add(mul(gid, 32u32), 13u32)] = v3
    if cast<bool>(xor(and(add@fused(abs@expanded@fused(cast<i32>(in0[23u32])), cast<i32>(threads)), 1i32), cast<i32>(sub(blocks, 3u32)))) {
        io1[add(mul(gid, 32u32), 24u32)] as u8x8 align 8@packed = abs@fused(v2)
    }
    io1[add(mul(gid, 32u32), 12u32)] as u8x4 align 4 = abs@expanded@fused(u8x4(29))
    let v9 = abs@expanded(v2)
    let v10 = in0[add(224u32, and(cast<u32>(in0[14u32]), 17u32))] as u8x8@packed
    io1[add(mul(gid, 32u32), 17u32)] = v3
    out11[gid] = v4
    out12[gid] = v5
    out13[gid] = v6
    out11[add(gid, 102u32)] = v7
    out14[gid]@packed = v9
    out14[add(gid, 102u32)]@packed = v10
}
