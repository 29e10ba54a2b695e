warpsmith 1
blocks 1
threads 64
option arch = "sm_100"
option nvrtc_opt = "fast-min"
option tvm_bindings = "inline"
option tvm_vectors = "loops"
buffer in0: i16[128] align 16 = [
    12, -150, 0, 0x8080, -256, 0x8001, 2, 0x9027, -1, 0x75f4, 0x9f9b, 256, 5, 11, 255, 0,
    0xc593, 8, -1, 1, 9, -1, 0x7f00, 1, 0x4e5b, -8, 0x6bf6, 928, 10, 0xc69f, 0x9de7, 4,
    1, 0x18ad, 11, 0x7ffe, 0x8000, 4, 0x7f01, 0x8001, -2, 1, 6, 0x4192, 0xce9, 1, 0x66b0, 1,
    257, 0xc927, 4, 1, -2, 0, 0xdb3c, 0xd08a, 12, 0x3e5c, 0x8000, 10, 0x8001,
]
buffer io1: i16[1024] align 16 = [
    0x3cfb, 8, -1, 0x7fff, 0x129b, 0x8000, 0x8080, 0x8001, 0x8001, 3, 0x4ff8, 0xe132, 0x85ae, 257, 256, 8,
    0x6ab, 0x9067, 0xe4cc, 0x7550, 0x2000, 0x7d42, 0x8000, 0x75fb, 0x2b33, 0x3fff, 0x8001, 255, 0, 12, -1,
]
buffer out2: i16x2[128] align 16
buffer out3: i16[64] align 16

kernel {
    out2[gid]@packed = broadcast<2>(in0[add(and(div@fused(cast<u32>(in0[3u32]), 36u32), 112u32), and(div@fused(1u32, 8u32), 10u32))])
    out3[gid] = select(lt(in0[add(gid, 3u32)], 0i16), 0x7ffei16, 6i16)
    out2[add(gid, 64u32)] = select(le(in0[add(gid, 8u32)], in0[add(gid, 4u32)]), i16x2(0x7f01, 0x8146), cast<i16>(broadcast<2>(thread)))
}
