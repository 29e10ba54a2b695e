warpsmith 1
blocks 3
threads 34
option tvm_bindings = "inline"
option tvm_dialect = "early-tirx"
option tvm_threads = "loops"
buffer in0: i32x4[128] = [
    0xde6301f3, 2, 0x7fffffff, 0xf117f1f9, 0x80000001, 0x6d77307a, 0, -1, 0, 0x7f0080, -3, 0x7fff, 0x9ed8e9da, 0xb5c81d70, 0xd4e5e285, 0x10000,
    0xf8a3b4fc, 127, 0xffff8000, 0x8001, 0x5ad5bbd4, 0x8000000, -1, 0x43caf4c6, 0x80000000, 0xaa260bbe, 0x800001, 0, -1, 0x3ffff, 0, -1,
    12, 0xffff, 0x2001, -128, 0x64060b83, 0x50cd9a14, 1, 1, 0x2ed68c2e, 0x80000000, 0x7ffffffe, 0x2eb39f8c, 8, 0x40000, 0x400001, 0x915214d5,
    -1, 0x8000, 0x7f008000, 0x9931b51, 0x4f3eacaf, -1, 0x831daa0c, 10, 0x17f80, 0xf2656ff1, 0x7ffffffe, 0x16d4dc5f, 0x336c5fbe,
]
buffer out4: i32[102] align 16

kernel {
    let@memory v1 = in0[gid]
    let@memory v2 = extract(in0[gid], 1u32)
    v1 = mul(and(v1, i32x4(0x7fff)), and(insert(i32x4(0xe2872efd, 1, 0xc6024b5e, 0x400), 3u32, v2), i32x4(0x7fff)))
    v1 = cast<i32>(cast<u64>(mul(and(in0[gid], i32x4(0x7fff)), and(v1, i32x4(0x7fff)))))
    v1 = when(xor(cast<bool>(and(extract(v1, 2u32), 1i32)), le(v2, v2)), insert(i32x4(0xe2872efd, 1, 0xc6024b5e, 0x400), 3u32, v2), add(v1, i32x4(0)))
    let@memory v3 = or(sub(v2, v2), select(cast<bool>(and(extract(in0[add(gid, 1u32)], 0u32), 1i32)), extract(v1, 1u32), v2))
    v2 = add(and(v3, 0x3fffffffi32), and(shl(extract(v1, 1u32), 11i32), 0x3fffffffi32))
    out4[gid] = v2
}
