warpsmith 1
blocks 2
threads 40
option arch = "sm_90"
option nvrtc_vectorize = "extra"
option ptxas_registers = "32"
option tvm_ldg32 = "on"
option tvm_threads = "loops"
buffer in0: u32[128] align 16 = [
    0x8080807f, 0x50eb049a, 0xfffffffe, 0x380e3ad8, 0xfffffffe, 0x10000, 0x82f30320, 0xffff0000, 0x7f807fff, 0x2812842e, 0x10000, 0x10000001, 0x7f7f01, 0xfffffffe, 0x8000ff80, 0x17259c65,
    0xeeedd948, 0, 0xfffff800, 0, 6, 0xffff0000, 0x595aff46, 0x17f80, 1, 0x200000, 5, 0, 0x20001, 0xffffffff, 5, 10,
    0, 0, 0x17fff, 0xfffffffc, 0xffffffff, 0, 0x4f90c496, 0, 0x100ff80, 0x77ff187b, 128, 0x2b7024b4, 10, 0xffffffc0, 12, 0xdc92107b,
    0x10000, 0x3dd01df6, 0x7fffff, 0xcecee0a0, 1, 0xd97ff8c8, 0x8000, 0xffffffff, 0x61440ca1, 1, 0x2017624b, 0xd4d41619, 0x7fff,
]
buffer io1: u32[640] align 16 = [
    0xffffffff, 0, 0xffffff00, 0xeb264579, 0x7fff, 0x80010100, 0x8f69d0b2, 0xffffffff, 0, 11, 0x10cf8900, 0xdc5abcbb, 0x2a5aa7b1, 0x57ba65de, 0xffffffff, 0xffffffff,
    0x3735ac24, 0x7f007fff, 0xffff0000, 0xff000000, 0x7fff80ff, 0x8000, 0x1bd7fbe6, 0x40000, 0, 0xffffffff, 0xffffffff, 31, 0x915de24a, 0, 0x305610a3, 0x554ff498,
    0xd4e8b5f0, 0x484cefde, 0xd70cfe3d, 0xfffffffe, 4, 0, 1, 0xffffffff, 0xfffffffe, 1, 0x80000, 0xff808001, 0xffffffff, 0x2647358e, 0xc30062f1, 0xffffffff,
    0xf6eeb4a8, 0x68b5c8dd, 0, 0x2317cfe0, 0x17f7f7f, 0xffff, 0xfffffffe, 0xffffffe0, 0x73eb8274, 128, 2, 0xffffffff, 0x7f017fff,
]
buffer out9: u32x2[240] align 16
buffer out10: u32[160] align 16

kernel {
    let@memory v2 = in0[add(gid, 7u32)] as u32x2
    let v3 = thread
    let@memory v4 = add(and(min@fused(add@fused(and(u32x2(1), u32x2(0x3fffffff)), and(u32x2(0xffffffff, 0xd0a49c8a), u32x2(0x3fffffff))), v2), u32x2(0x3fffffff)), and(min@fused(max(u32x2(0xec59daf2), v2), v2), u32x2(0x3fffffff)))
    let@memory v5 = max@fused(add@fused(and(v4, u32x2(0x3fffffff)), and(v2, u32x2(0x3fffffff))), mul(and(vector(v3, v3), u32x2(0x7fff)), and(v2, u32x2(0x7fff))))
    let v6 = bitcast<u32x2>(i32x2(-64))
    io1[add(mul(gid, 8u32), 5u32)] as u32x2 stride 1 = min(v5, v6)
    let@memory v7 = min(min@fused(add@fused(255u32, v3), v3), min@fused(0x4728e148u32, 0u32))
    let@memory v8 = when(ge(extract(v4, 0u32), mul@fused(and(in0[add(gid, 5u32)], 0x7fffu32), and(0xfffffffcu32, 0x7fffu32))), v4, cast<u32>(cast<i16>(v5)))
    v2 = when(lt(15u32, 2u32), vector(io1[add(mul(gid, 8u32), 15u32)], io1[add(mul(gid, 8u32), 15u32)]), in0[add(gid, 2u32)] as u32x2)
    io1[add(mul(gid, 8u32), 3u32)] as u32x2 stride 3 = vector(threads, threads)
    v5 = bitcast<u32x2>(i16x4(0))
    v2 = sub(or(and(max(min@fused(add@fused(v4, u32x2(0x4592ee38, 0x749d8c83)), v8), mul@fused(v5, u32x2(0xdce6d09, 0xfffffffe))), u32x2(0x3fffffff)), u32x2(0x40000000)), and(v2, u32x2(0x3fffffff)))
    v5 = max@fused(v5, min(min@fused(v4, v4), v8))
    let t0 = io1[add(mul(gid, 8u32), 1u32)]
    io1[add(mul(gid, 8u32), and(bitcast<u32>(u16x2(0xff80)), 2u32))] as u32x2 stride 3 = vector(t0, t0)
    out9[gid] = v2
    out10[gid] = v3
    out9[add(gid, 80u32)] = v5
    out10[add(gid, 80u32)] = v7
    out9[add(gid, 160u32)] = v8
}
