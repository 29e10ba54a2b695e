warpsmith 1
blocks 1
threads 32
option tvm_without = "VectorizeLoop"
buffer in0: u8[64] align 16 = [
    17, 255, 1, 0, 252, 0, 255, 3, 76, 127, 0, 224, 0, 0, 1, 253,
    0, 127, 34, 185, 0, 255, 9, 0, 165, 54, 1, 0, 107, 64, 2,
]
buffer in1: u8[64] align 16 = [
    50, 255, 84, 0, 195, 0, 1, 255, 1, 0, 254, 4, 192, 255, 113, 128,
    12, 10, 39, 12, 2, 0, 128, 9, 9, 0, 0, 0, 1, 188, 50,
]
buffer out2: u64[64] align 16
buffer out3: u8[32] align 16

kernel {
    out2[gid] = max@expanded(0u64, 0x80808001ff8000ffu64)
    out2[add(gid, 32u32)] = select(ge(cast<u64>(thread), cast<u64>(in0[add(gid, 10u32)])), cast<u64>(thread), cast<u64>(in0[add(gid, 10u32)]))
    out3[gid] = min@expanded@fused(cast<u8>(gid), max@expanded@fused(196u8, cast<u8>(thread)))
}
