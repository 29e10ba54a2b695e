warpsmith 1
blocks 1
threads 64
option spirv_passes = "loop-peeling,eliminate-dead-inserts,eliminate-dead-code-aggressive"
buffer in0: u32[128] align 16 = [0xfffffffc, 0, 0xdbe3442d, 0xab3c483, 1, 0xa128b869, 0x7f808000]
buffer in1: u32x2[128] align 16 = [1, 0x8000ff80, 0xffffffff, 7, 0x7fff, 127, 0xffff0000]
buffer out29: u32[320] align 16
buffer out31: u32x2[704] align 16

kernel {
    let@memory v2 = in1[add(gid, 1u32)]
    let v3 = extract(in1[gid], 0u32)
    let@memory v4 = floor_div(u32x2(0xadc2ee9d, 0x8080ff7f), max(floor_div(floor_mod(u32x2(0x1000000, 0x132d4305), v2), u32x2(22, 1)), u32x2(1)))
    for@rotated@unroll i5 = and(floor_div(11u32, 127u32), 3u32) while ne 0u32 step 0xffffffffu32 {
        v4 = xor(xor(xor(floor_mod(v2, u32x2(100)), u32x2(9, 0x7bce855f)), floor_div(xor(u32x2(0x71bcf3b5), v2), u32x2(86, 89))), v4)
        v3 = add(v3, i5)
    }
    let v6 = floor_mod(floor_div(u32x2(0x8001ffff, 0), or(floor_div(u32x2(0xffffffff, 1), u32x2(91)), u32x2(1))), u32x2(38))
    let@memory v7 = floor_mod(floor_mod(floor_div(floor_div(u32x2(0xffffffff, 1), u32x2(91)), u32x2(100)), u32x2(8, 1)), u32x2(7))
    let v8 = broadcast<2>(in0[add(and(floor_div(v3, v3), 124u32), and(floor_mod(v3, 6u32), 1u32))])
    let@memory v9 = floor_div(floor_mod(floor_div(v7, u32x2(8)), u32x2(4, 5)), or(floor_div(floor_mod(u32x2(0x69414e, 0), u32x2(3)), max(floor_mod(floor_div(v7, u32x2(8)), u32x2(1)), u32x2(1))), u32x2(1)))
    v2 = floor_mod(v6, or(floor_div(u32x2(0, 0x1caaadd6), u32x2(1, 69)), u32x2(1)))
    let v10 = floor_mod(v9, u32x2(7, 1))
    let v11 = in1[and(floor_div(0xffffffffu32, 8u32), 3u32)]
    let@memory v12 = insert(xor(v11, floor_mod(u32x2(0, 1), max(v10, u32x2(1)))), 0u32, floor_div(floor_mod(v3, 6u32), or(xor(v3, 7u32), 1u32)))
    v12 = xor(broadcast<2>(in0[floor_mod(floor_div(0x80000000u32, 9u32), 8u32)]), v12)
    v6 = floor_mod(v11, u32x2(127))
    let v13 = floor_mod(floor_mod(floor_div(0u32, 1u32), or(0u32, 1u32)), 6u32)
    let v14 = floor_mod(u32x2(0, 0x610a22e7), or(floor_mod(xor(u32x2(0, 0xffffffff), v12), or(v10, u32x2(1))), u32x2(1)))
    let@memory v15 = floor_mod(in1[and(0x3f5e52d2u32, 126u32)], u32x2(22, 9))
    v3 = floor_mod(floor_div(in0[add(and(xor(0xffffff80u32, extract(v15, 0u32)), 124u32), and(extract(in1[add(gid, 1u32)], 1u32), 1u32))], 40u32), 8u32)
    v3 = floor_mod(v3, or(floor_div(floor_mod(0xffffffffu32, 1u32), 8u32), 1u32))
    v8 = xor(v8, floor_div(floor_div(floor_div(in0[add(gid, 2u32)] as u32x2, u32x2(4, 3)), or(floor_div(v10, max(u32x2(0xffffffff, 0), u32x2(1))), u32x2(1))), u32x2(1, 8)))
    let@memory v16 = floor_div(in1[add(and(0xff0001ffu32, 126u32), and(v3, 1u32))], u32x2(4, 8))
    v3 = xor(extract(u32x2(0xffff, 0x80000000), 1u32), floor_mod(floor_div(v13, 3u32), 0xfffffffeu32))
    v13 = floor_mod(0u32, 55u32)
    let v17 = floor_div(in1[add(and(0x1000000u32, 126u32), 1u32)], max(u32x2(0), u32x2(1)))
    let v18 = floor_mod(u32x2(0xff800001, 1), v17)
    for i19 = 0u32 while lt and(in0[add(gid, 3u32)], 15u32) step 1u32 {
        v3 = floor_mod(v3, extract(in1[and(floor_mod(i19, 1u32), 126u32)], 1u32))
    }
    for@memory i20 = 3u32 while lt and(floor_div(extract(in1[1u32], 0u32), 7u32), 2u32) step add(and(xor(0u32, 0x16d016feu32), 1u32), 1u32) {
        v10 = floor_mod(xor(u32x2(0xffffffff), floor_mod(xor(u32x2(4, 0xffffffff), u32x2(5)), u32x2(74, 11))), v10)
        v9 = xor(v9, floor_div(v18, in1[floor_mod(v3, 6u32)]))
        for i21 = and(floor_mod(v3, 6u32), 7u32) while ne 0u32 step 0xffffffffu32 {
            let@memory v22 = xor(xor(v16, v14), floor_div(u32x2(0xcf1935a9, 10), u32x2(8)))
            v13 = add(v13, i21)
            v15 = add(v15, v22)
        }
    }
    v8 = xor(v8, xor(u32x2(0x7c31d722, 12), u32x2(1)))
    for@rotated@nounroll i23 = and(floor_div(1u32, 1u32), 7u32) while gt 0u32 step 0xffffffffu32 {
        v16 = floor_div(u32x2(0xfffffe00), xor(u32x2(0, 0xffffffff), v12))
        v2 = floor_mod(v2, max(floor_mod(u32x2(0xff01ffff, 0x1fc468e6), u32x2(1)), u32x2(1)))
        v3 = add(v3, i23)
    }
    let@memory v24 = floor_div(xor(xor(u32x2(0xff000000, 0), xor(u32x2(0, 0xffffffff), v12)), u32x2(127, 0xffff0000)), u32x2(1, 9))
    v8 = xor(broadcast<2>(in0[and(xor(floor_div(v13, 0xffffffffu32), extract(in1[and(floor_mod(v3, extract(v24, 0u32)), 126u32)], 1u32)), 7u32)]), v8)
    for@memory@rotated i25 = 0u32 while ne 2u32 step 1u32 {
        v16 = floor_div(floor_mod(floor_mod(floor_div(u32x2(0x1ff7f00, 0xf09021c3), u32x2(100, 127)), u32x2(1)), max(floor_mod(floor_mod(u32x2(3), u32x2(62)), u32x2(1, 2)), u32x2(1))), max(v16, u32x2(1)))
        for@rotated@unroll i26 = 0u32 while ne and(0x6b0656bfu32, 2u32) step 1u32 {
            for@memory@rotated i27 = and(2u32, 1u32) while gt 0u32 step 0xffffffffu32 {
                let@memory v28 = xor(floor_mod(floor_div(v16, u32x2(80, 1)), u32x2(57)), u32x2(0, 5))
                out29[gid] = i27
                v11 = add(v11, v28)
            }
            out29[add(gid, 64u32)] = i26
        }
        out29[add(gid, 128u32)] = i25
    }
    v3 = xor(0xffffffffu32, extract(in1[add(and(0xd5258aa9u32, 126u32), and(floor_mod(v3, 11u32), 1u32))], 0u32))
    v6 = floor_div(xor(floor_div(floor_div(u32x2(0xfebf7c20, 0xfffffffc), u32x2(6, 7)), floor_div(u32x2(0xae5957cb), u32x2(1))), floor_mod(u32x2(0x10000), in1[gid])), v6)
    v9 = floor_mod(v9, floor_div(u32x2(1, 0xffffffff), u32x2(1)))
    let v30 = xor(xor(v15, floor_div(u32x2(2), u32x2(82, 104))), in0[add(gid, 1u32)] as u32x2)
    v11 = floor_mod(floor_div(floor_div(floor_div(floor_div(u32x2(0xae5957cb), u32x2(1)), u32x2(3, 1)), u32x2(3, 4)), u32x2(0x43eb25b9, 0xffffffff)), v11)
    out31[gid] = v2
    out29[add(gid, 192u32)] = v3
    out31[add(gid, 64u32)] = v4
    out31[add(gid, 128u32)] = v6
    out31[add(gid, 192u32)] = v8
    out31[add(gid, 256u32)] = v9
    out31[add(gid, 320u32)] = v10
    out31[add(gid, 384u32)] = v11
    out29[add(gid, 256u32)] = v13
    out31[add(gid, 448u32)] = v16
    out31[add(gid, 512u32)] = v17
    out31[add(gid, 576u32)] = v24
    out31[add(gid, 640u32)] = v30
}
