warpsmith 1
blocks 2
threads 48
option arch = "sm_90"
option nvrtc_vectorize = "extra"
option ptxas_registers = "24"
option tvm_bindings = "inline"
option tvm_threads = "loops"
option tvm_without = "StorageRewrite"
buffer in0: u8[128] align 16 = [
    128, 103, 247, 198, 255, 254, 255, 255, 6, 216, 255, 253, 4, 127, 1, 255,
    33, 11, 1, 8, 1, 2, 0, 255, 99, 224, 128, 11, 0, 106, 128,
]
buffer io1: u8[3072] = [
    44, 9, 127, 0, 0, 215, 63, 252, 0, 224, 252, 254, 1, 128, 3, 48,
    165, 42, 10, 3, 142, 0, 255, 240, 72, 255, 87, 255, 0, 255, 1,
]
buffer out2: u8[384] align 16

kernel {
    out2[gid] = sub_exact@fused(or(and(cast<u8>(gid), 63u8), 64u8), and(1u8, 63u8))
    out2[add(gid, 96u32)] = add_exact@fused(mul_exact@fused(and(in0[add(gid, 12u32)], 7u8), and(in0[add(gid, 13u32)], 7u8)), 0u8)
    out2[add(gid, 192u32)] = shr(or(in0[add(gid, 11u32)], cast<u8>(gid)), and(or@fused(254u8, 240u8), 7u8))
    out2[add(gid, 288u32)] = min(add(in0[add(gid, 29u32)], in0[add(gid, 17u32)]), shr(in0[add(gid, 20u32)], and(in0[add(gid, 15u32)], 7u8)))
}
