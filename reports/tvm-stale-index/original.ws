warpsmith 1
blocks 1
threads 16
option tvm_dialect = "early-tirx"
option tvm_threads = "loops"
buffer in0: u32[32] align 16 = [
    0xa86cadb0, 0, 0xf8000000, 0xb5b26eb1, 0xfffe0000, 0x3fff, 2, 6, 0, 0x797876a2, 0xe656d978, 7, 0x20000000, 0x101ff01, 0, 8,
    0xffffffff, 1, 1, 0x7fff, 0xffffffff, 0xe68d1316, 9, 0x17f0080, 7, 0x101007f, 4, 0x73c22b8, 0x7269da3b, 0x70a8a048, 0xfffffffe, 0x5ea2387a,
]
buffer in1: u32[32] align 16 = [
    0xffffffff, 0x7ffffff, 9, 9, 0x10000, 12, 0x1fffffff, 0x7ffffff, 1, 0xffffffff, 0, 0xffffffff, 0xffffffff, 0xf74b86a6, 0xffffffff, 0xffff8000,
    0x7fffffff, 0, 10, 0xffffff80, 0x7fffffff, 0x2000, 0xc32ae08, 0xff6b8bfd, 0xfff80000, 1, 0xfffffe00, 0x800000, 0x28078c74, 0, 8, 0xd87ec7d2,
]
buffer io2: u32[64] align 16 = [
    0xfffffffe, 0x96b8f8bf, 0xff017f7f, 0x1ff7f7f, 0xffffffff, 12, 0xcaf91d19, 0, 0x8000, 0, 0xffffffff, 0xcd200f1, 0x3b1d8d0f, 0xfffffffc, 16, 10,
    0x8f7ca157, 0xffffffff, 0, 1, 8, 0, 9, 0x4dba41f8, 6, 0x408a27da, 1, 1, 0xfffffffd, 0xffffffff, 0, 0xff017f7f,
    0x40000000, 0xf2609fa5, 0xffffffff, 0x7fffffff, 0xfffffffc, 0xffff8000, 0, 1, 1, 0x2000000, 0xfffffffe, 0xffff0000, 0x7f017f00, 10, 1, 6,
    0x58f2533, 127, 0x17f7f, 0x3ff, 0xffffffff, 1, 1, 0xffffffff, 0xff7f80ff, 6, 0x83255700, 0xfffe0000, 0x276f6f6d,
]
buffer out12: u32[144] align 16

kernel {
    let@memory v3 = gid
    v3 = not(v3)
    v3 = abs@fused(v3)
    let@memory v4 = cast<u32>(ne(xor(0u32, sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32)))), xor(max(select(gt(xor(v3, sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32)))), xor(4u32, sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32))))), block, v3), in0[add(gid, 2u32)]), sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32))))))
    let v5 = abs@fused(io2[mul(gid, 4u32)])
    let v6 = select(ne(v5, abs(abs@fused(v4))), v5, abs(abs@fused(v4)))
    io2[add(mul(gid, 4u32), and(in0[2u32], 3u32))] = v3
    let v7 = select(xor@fused(or@fused(lt(in1[add(gid, 2u32)], v3), ge(xor(v5, sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32)))), xor(2u32, sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32)))))), le(xor(io2[add(mul(gid, 4u32), 1u32)], sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32)))), xor(1u32, sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32)))))), v6, v6)
    let v8 = select(lt(xor(v4, sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32)))), xor(0xffffffffu32, sub(xor(blocks, sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32))))), cast<u32>(lt(v3, select(cast<bool>(v6), v7, v5))), v3)
    let@memory v9 = select(cast<bool>(v3), max(abs(v3), v8), abs@fused(in0[add(gid, 1u32)]))
    let v10 = in1[and(select(cast<bool>(v6), v7, v5), 28u32)]
    let v11 = abs@fused(not(add(and(in1[gid], 0x3fffffffu32), and(0xfffffffeu32, 0x3fffffffu32))))
    out12[gid] = v3
    out12[add(gid, 16u32)] = v4
    out12[add(gid, 32u32)] = v5
    out12[add(gid, 48u32)] = v6
    out12[add(gid, 64u32)] = v7
    out12[add(gid, 80u32)] = v8
    out12[add(gid, 96u32)] = v9
    out12[add(gid, 112u32)] = v10
    out12[add(gid, 128u32)] = v11
}
