warpsmith 1
blocks 2
threads 32
option arch = "sm_90"
option ptxas_opt = "1"
option ptxas_registers = "24"
option tvm_bindings = "inline"
option tvm_tuning = "partition"
option tvm_vectors = "loops"
buffer in0: u8[128] align 16 = [
    0, 0, 37, 12, 3, 252, 252, 12, 56, 4, 252, 0, 153, 5, 1, 101,
    8, 222, 2, 0, 255, 9, 0, 127, 64, 235, 5, 36, 0, 158, 0,
]
buffer io1: u8[2048] align 16 = [
    5, 51, 134, 255, 248, 96, 0, 1, 9, 0, 0, 0, 0, 233, 160, 28,
    229, 1, 10, 63, 0, 0, 155, 5, 8, 1, 0, 0, 129, 179, 85, 165,
    4, 3, 31, 255, 70, 0, 32, 178, 0, 1, 253, 0, 130, 219, 0, 0,
    136, 0, 129, 0, 0, 255, 26, 206, 128, 0, 128, 2, 1,
]
shared s2: u8[1024] align 16
buffer out10: u8[256] align 16
buffer out11: i8[256] align 16
buffer out12: u8x4[64] align 16

kernel {
    let v3 = cast<i8>(in0[add(gid, 1u32)] as u8x3)
    let@memory v4 = cast<i8>(in0[add(gid, 16u32)])
    let v5 = in0[add(gid, 20u32)] as u8x4
    let@memory v6 = in0[add(gid, 13u32)]
    let v7 = in0[add(gid, 24u32)] as u8x3
    for@memory@vectorize i8_ = 0u32 while lt 32u32 step 1u32 {
        s2[add(mul(thread, 32u32), i8_)] = xor(io1[add(mul(gid, 32u32), 18u32)], cast<u8>(i8_))
    }
    let v9 = cast<i8>(broadcast<3>(s2[add(mul(thread, 32u32), 27u32)]))
    switch and(xor@fused(83i8, v4), 7i8) {
        case 6 {
            s2[add(mul(thread, 32u32), and(cast<u32>(extract(v9, 2u32)), 11u32))] as u8x2 stride 1 = not@fused(insert(broadcast<2>(v6), and(v4, 1i8), rem@fused(v6, 127u8)))
        }
    }
    out10[gid] = s2[add(mul(thread, 32u32), and(not@fused(cast<u32>(extract(v7, 0u32))), 15u32))]
    out11[mul(gid, 3u32)] as i8x3 = v3
    out11[add(gid, 192u32)] = v4
    out12[gid] = v5
    out10[add(mul(gid, 3u32), 64u32)] as u8x3 = v7
}
