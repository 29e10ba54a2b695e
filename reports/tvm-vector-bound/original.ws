warpsmith 1
blocks 2
threads 48
option ptxas_opt = "2"
option ptxas_registers = "24"
option tvm_bindings = "inline"
option tvm_ldg32 = "on"
buffer in0: i16[128] align 16 = [
    0x7ffe, 0, 2, -1, 0x8001, 0x10bd, 0x717b, 0x6846, 9, 0xb4c9, -1, 0x47f7, 0xe725, 0xa6f3, 11, 0x8001,
    0x8991, -32, 128, -1, 7, 8, 0xd6fc, 10, 0x159c, 127, -104, 0x73a7, 0x1000, 0x61b3, 0x8001,
]
buffer io1: i16[1536] align 16 = [
    0, 0x291e, 0, 0x807f, 0x8000, 0x9b1f, 0x7ffe, 0x7359, 0x807f, 0, -4, -512, 1, 256, -129, 0x11ca,
    0x7ffe, -1, 63, 0x9242, 127, 2, 0xa822, 257, 128, 0x29f4, 32, 511, 0, 9, 0x7fff,
]
buffer out2: i16[864] align 16

kernel {
    let t0 = mul(gid, 3u32)
    let t1 = mul@packed@expanded(i16x3(10, 0x8001, 0xd948), io1[add(mul(gid, 16u32), and(thread, 5u32))] as i16x3@packed)
    out2[t0]@volatile = extract(t1, 0u32)
    out2[add(cast<i32>(t0), 1i32)]@volatile = extract(t1, 1u32)
    out2[add(cast<i32>(t0), 2i32)]@volatile = extract(t1, 2u32)
    let t2 = add(mul(gid, 3u32), 288u32)
    let t3 = abs@expanded(sub@expanded(cast<i16>(ge(i16x3(0xdd33, -1, 0xd233), i16x3(0))), in0[add(gid, 2u32)] as i16x3))
    out2[t2]@volatile = extract(t3, 0u32)
    out2[add(cast<i32>(t2), 1i32)]@volatile = extract(t3, 1u32)
    out2[add(cast<i32>(t2), 2i32)]@volatile = extract(t3, 2u32)
    let t4 = add(mul(gid, 3u32), 576u32)
    let t5 = cast<i16>(ge(cast<i16>(ge(i16x3(0xdd33, -1, 0xd233), i16x3(0))), i16x3(0)))
    out2[t4]@volatile = extract(t5, 0u32)
    out2[add(cast<i32>(t4), 1i32)]@volatile = extract(t5, 1u32)
    out2[add(cast<i32>(t4), 2i32)]@volatile = extract(t5, 2u32)
}
