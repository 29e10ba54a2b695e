warpsmith 1
blocks 1
threads 64
option arch = "sm_103"
option nvrtc_vectorize = "extra"
option ptxas_registers = "24"
option tvm_bindings = "inline"
option tvm_pipeline = "tirx"
option tvm_threads = "loops"
buffer in0: i8[128] = [1, 127, -9, 17, 79, -124, 1]
buffer io1: i8x4[256] align 16 = [
    127, 1, -1, 8, -1, 9, 21, -49, 2, 2, 126, 2, 5, -122, 99, -1,
    3, -4, 10, 49, 0, 0, 12, 1, 0, -1, 8, -2, -114, 0, 1,
]
buffer out8: i8[128] align 16
buffer out9: i8x4[64] align 16
buffer out10: u16x2[64] align 16

kernel {
    local l2: i8[16]
    let v3 = cast<i8>(broadcast<4>(gid))
    let v4 = in0[add(gid, 1u32)]
    let@packed v5 = cast<u16>(in0[add(gid, 13u32)] as i8x2)
    let v6 = cast<u16>(in0[add(gid, 3u32)])
    for i7 = 0u32 while lt 16u32 step 1u32 {
        l2[add(0u32, i7)] = xor(sub_exact@expanded(v4, v4), cast<i8>(i7))
    }
    v3 = xor(v3, cast<i8>(cast<u16>(broadcast<4>(gid))))
    v4 = xor(v4, cast<i8>(v6))
    barrier
    out8[gid] = l2[4u32]
    out9[gid]@packed = v3
    out8[add(gid, 64u32)] = v4
    out10[gid] = v5
}
