warpsmith 1
blocks 2
threads 32
option arch = "sm_86"
option clang_char = "unsigned"
option ptxas_opt = "0"
buffer in0: i16[128] align 16 = [
    9, 0xb71d, 0x711a, 0x6a4c, 0, 0xc1cc, 0x22bf, 9, 9, 0xe93f, 0x7fff, 0x2039, 64, 2, 3, 9,
    0x8000, 1, 257, 128, 0x16bc, 0x7048, 11, -256, 0x7fff, 0x401, 0x7fff, 17, 0x7f00, 11, 0x7d62,
]
buffer io1: i16x2[128] align 16 = [
    -128, -256, 63, 0x16a2, 0x8000, 193, 8, 0x7fff, 256, 0x3ff, 2, 127, 1, -1, 1, 63,
    -1, -2, -1, 0x8470, 511, -128, 0x7ffe, 0, 1, 0, 128, 0x68e2, 0x376c, 0x8001, 0x7fff, 11,
    -3, 0x4d1f, 0x3023, 0x7ffe, 0x382e, 0x7fff, 0x5aca, 0xcb41, 0x4709, 0xdbe4, 0xc19d, 6, 0x5c59, 127, 0x800, 0,
    0x80ff, 0x7ffe, 1, 0x21b1, 0xb238, 0, 9, 0x7ffe, 0, 0, 0x3b00, 0, 5,
]
buffer io2: i32[2] align 16 = [-1, 0xcd9df8f7]
shared s3: i16[128] align 16
buffer out12: u32[64] align 16
buffer out19: i16x2[128] align 16
buffer out20: i16[128] align 16

kernel {
    let@memory v4 = in0[gid] as i16x2
    let v5 = in0[add(gid, 3u32)]
    for@memory i6 = 0u32 while lt 4u32 step 1u32 {
        s3[add(mul(thread, 4u32), i6)] = xor(clz@fused(-1i16), cast<i16>(i6))
    }
    v4 = rem(v4, max(insert@packed(and@packed@fused(in0[add(gid, 2u32)] as i16x2, shr@packed(i16x2(0x2f3e, 5), i16x2(13, 11))), and(add@fused(popcount@fused(v5), 0i16), 1i16), neg(255i16)), i16x2(1)))
    v4 = xor(v4, abs@packed@fused(sub@packed(cast<i16>(broadcast<2>(thread)), i16x2(5))))
    switch and(add@fused(popcount(-255i16), 5i16), 7i16) {
        case 7 {
            v4 = rem@fused(v4, i16x2(0x8000))
        }
        case 1 {
            for@rotated@unroll i7 = and(0x6d46i16, 3i16) while ne 0i16 step -1i16 {
                for@memory@unroll i8_ = and(0xfffffffeu32, 2u32) while gt 0u32 step 0xffffffffu32 {
                    v4 = xor(v4, fshr@fused(i16x2(-1, 0x72f1), bitcast<i16x2>@packed(i8_), i16x2(6)))
                    v5 = xor(v5, in0[neg(i7)])
                    v4 = shr(shr@packed@fused(xor@packed@fused(v4, i16x2(6, 0x4ec)), i16x2(0x900c)), v4)
                    v4 = xor(clz@fused(neg@fused(i16x2(0x7fff))), v4)
                }
                v4 = add_exact(v4, broadcast<2>(s3[add(mul(thread, 4u32), 3u32)]))
                for@rotated i9 = 0i16 while ne and(v5, 1i16) step 1i16 {
                    v5 = shr(select(gt(rem@fused(i9, 7i16), extract(io1[add(mul(gid, 2u32), 1u32)]@volatile, 1u32)), v5, fshr(0x3021i16, 0xc3bi16, 1i16)), v5)
                    atomic add(io2, 0u32, 1i32)
                    let q10 = offset(in0, and(0xfffffffeu32, 124u32))
                    v5 = add(v5, q10[and(extract(i16x2(0x807f), and@fused(v5, shr@fused(12i16, 14i16))), 1i16)])
                }
            }
            atomic add(io2, 1u32, 256i32)
        }
        case 4 {
            v5 = select(lt(v5, select(ge(fshr(0x7ffei16, 0i16, v5), 0i16), v5, extract(v4, 1u32))), fshr(0x7ffei16, 0i16, v5), neg@fused(0x8001i16))
        }
        default {
            for@memory@vectorize i11 = 0xf8000000u32 while ge add(0xf8000000u32, mul(5u32, 0xffffffffu32)) step 0xffffffffu32 {
                v4 = fshr(i16x2(2, 127), fshr(v4, v4, i16x2(0x7fff, 0)), i16x2(1, 0))
                out12[gid]@volatile = i11
            }
            let@memory q13 = select(le(1i16, 2i16), offset(s3, mul(thread, 4u32)), offset(s3, mul(thread, 4u32)))
            v4 = xor(v4, bitcast<i16x2>(cast<u32>(v5)))
            v5 = add_exact@fused(and(0x7fffi16, 0x3fffi16), and(q13[2i16], 0x3fffi16))
            v5 = add(v5, q13[0i16]@volatile)
        }
    }
    let q14 = offset(s3, mul(thread, 4u32))
    for@memory i15 = 7i16 while gt 0i16 step -1i16 {
        for@memory@rotated i16_ = i15 while gt add(i15, mul(and(i15, 1i16), -5i16)) step -5i16 {
            v4 = ctz@packed@fused(v4)
            atomic add(io2, 1u32, 3i32)
            for@rotated i17 = i16_ while lt add(i16_, mul(and(i16_, 3i16), 4i16)) step 4i16 {
                v5 = xor(v5, shr@fused(shr(0x8000i16, 1i16), rem@fused(0i16, 71i16)))
                v5 = xor(rem@fused(or@fused(shl(in0[add(gid, 1u32)], and(0x216fi16, 15i16)), 0x4ba5i16), max(rem(2i16, i17), 1i16)), v5)
                v4 = xor(i16x2(0x80ff, 0x6f5c), v4)
            }
        }
        let@memory v18 = rem@packed@fused(or@fused(and(v4, i16x2(0xf3ff)), and(shl(i16x2(0x5332, 8), i16x2(10)), i16x2(0xc00))), i16x2(122, 110))
        out19[gid]@packed = v18
    }
    barrier
    atomic add(io2, 0u32, extract(i32x2(0x10180, 7), 0u32))
    out20[gid]@volatile = s3[add(mul(rem(and(thread, 0x7fffffffu32), 32u32), 4u32), 2u32)]
    out19[add(gid, 64u32)]@packed@volatile = v4
    out20[add(gid, 64u32)] = v5
}
