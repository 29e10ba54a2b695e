warpsmith 1
blocks 2
threads 40
option arch = "sm_89"
option tvm_bindings = "inline"
option tvm_ldg32 = "on"
option tvm_vectors = "loops"
buffer in0: u32[128] align 16 = [
    0xffffffff, 0xe9176a6c, 9, 10, 0xf9ab5656, 5, 0xfffffffc, 0x1ad76a8b, 0x80018000, 1, 12, 1, 0xe58bd6bf, 0x8000ff01, 0, 0x100007f,
    0x4d0156d, 0x10001, 0x18000ff, 0x10000, 0xffffffc0, 0xffff8000, 0xffffffff, 11, 1, 0x726c90b8, 0xfffffffe, 0x1000001, 0xffffff00, 9, 10,
]
buffer out1: i64x4[160]
buffer out2: u32[80] align 16
buffer out3: u32x2[80] align 16

kernel {
    out1[gid] = max@fused(cast<i64>(in0[add(gid, 1u32)] as u32x4), max@fused(min@fused(cast<i64>(vector(blocks, blocks, blocks, blocks)), cast<i64>(in0[add(gid, 1u32)] as u32x4)), cast<i64>(in0[add(gid, 3u32)] as u32x4)))
    out2[gid] = max@fused(min@fused(min(0x100ff80u32, in0[gid]), sub(or(and(in0[add(gid, 1u32)], 0x3fffffffu32), 0x40000000u32), and(in0[add(gid, 2u32)], 0x3fffffffu32))), in0[add(gid, 2u32)])
    out3[gid] = max@fused(add@fused(add_exact@fused(and(mul_exact(in0[add(gid, 3u32)] as u32x2, u32x2(1)), u32x2(0x3fffffff)), and(u32x2(5), u32x2(0x3fffffff))), min@fused(in0[add(gid, 2u32)] as u32x2, u32x2(3, 8))), in0[gid] as u32x2)
    out1[add(gid, 80u32)] = min@fused(cast<i64>(vector(gid, gid, gid, gid)), floor_div(i64x4(0x7fff80000101017f, 0, 0xfff8000000000000, 0x8000000000000000), or(cast<i64>(in0[add(gid, 2u32)] as u32x4), i64x4(1))))
}
