warpsmith 1
blocks 2
threads 40
option arch = "sm_110"
option nvrtc_vectorize = "extra"
option ptxas_opt = "1"
option ptxas_registers = "24"
option tvm_threads = "loops"
buffer in0: u16x2[128] align 16 = [
    11, 1, 17, 0, 255, 128, 0x8000, 0xff80, 10, 0xffff, 0x7f7f, 0, 0xce24, 129, 0x7f7f, 0x421f,
    0xffff, 0xff00, 5, 0x2627, 0x6c24, 0, 0xd323, 0x800, 9, 1, 0xffff, 127, 0x2c86, 0x8000, 0x1786,
]
buffer io1: u16x2[160] align 16 = [
    3, 0xffff, 0x7f7f, 0xc287, 0xf1ee, 0x8bd3, 0x8080, 1, 3, 0, 0xff7f, 0xf68b, 7, 0x5894, 0xffff, 0x144d,
    0x2000, 256, 10, 1, 7, 383, 0xc7eb, 1, 0xfd64, 0x278a, 0xffff, 0, 0x52da, 3, 4, 0xf271,
    0xffff, 0x32f7, 0x5e97, 255, 0, 10, 2, 1, 255, 0xffff, 0xff00, 0, 0xff00, 0xc3c9, 0xb2f, 0x83bc,
    0x302c, 1, 0xffff, 0xfffe, 0x6fb, 0xffff, 6, 7, 0x1ed8, 6, 1, 255, 0x3fff,
]
shared s2: u16x2[80]
buffer out10: u16x2[160] align 16
buffer out11: u16[240] align 16

kernel {
    local l3: u16[4] align 16
    let@packed v4 = in0[gid]
    let v5 = extract(in0[add(gid, 1u32)], 1u32)
    for@rotated i6 = 0u32 while lt 2u32 step 1u32 {
        let t0 = add(mul(thread, 2u32), i6)
        let t1 = xor(v4, cast<u16>(xor(broadcast<2>(i6), broadcast<2>(sub(blocks, 2u32)))))
        s2[t0].0@volatile = extract(t1, 0u32)
        s2[t0].1@volatile = extract(t1, 1u32)
    }
    for@rotated i7 = 0u32 while lt 4u32 step 1u32 {
        l3[add(0u32, i7)] = cast<u16>(xor(xor(cast<i32>(cast<u16>(min(xor(cast<i32>(v5), cast<i32>(sub(blocks, 2u32))), cast<i32>(2u16)))), cast<i32>(sub(blocks, 2u32))), cast<i32>(cast<u16>(i7))))
    }
    let v8 = bitcast<u16>(cast<i16>(extract(v4, 1u32)))
    let v9 = xor(broadcast<2>(l3[1u32]), broadcast<2>(cast<u16>(sub(blocks, 2u32))))
    let t2 = xor(broadcast<2>(s2[add(mul(thread, 2u32), 1u32)].1), broadcast<2>(cast<u16>(sub(blocks, 2u32))))
    out10[gid].0@volatile = extract(t2, 0u32)
    out10[gid].1@volatile = extract(t2, 1u32)
    out11[gid] = l3[1u32]
    out11[add(gid, 80u32)] = v5
    out11[add(gid, 160u32)] = v8
    let t3 = add(gid, 80u32)
    out10[t3].0@volatile = extract(v9, 0u32)
    out10[t3].1@volatile = extract(v9, 1u32)
}
