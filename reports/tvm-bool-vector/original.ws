warpsmith 1
blocks 3
threads 34
option nvrtc_opt = "fast-mid"
option tvm_bindings = "inline"
option tvm_ldg32 = "on"
option tvm_threads = "loops"
option tvm_vectors = "loops"
buffer in0: i32[128] align 16 = [-2, 2, 9, 0xffff, 0x3dd2c842, 0x7fffffff, 0x5a1441e6]
buffer in1: i32[128] align 16 = [
    0x7fffff, -3, 0x933cec9d, 0x6ce8d3e2, 0x80000000, 0x123bee17, 1, 2, 0xa95b7f8d, 11, 0xdb15809c, 0, 0, 1, 0xff7f7f, 64,
    0xedc205e9, 0x80000000, 0x7fffff, 0x7fffffff, 1, 0x80000001, 0x7fff, 0x78015337, 0x10a2c13f, 0x7fff, 3, 0xe8bb8a9, -4, 0x3b039bc4, 0x17fff,
]
buffer io2: i32[816] align 16 = [
    0x80000001, 0xcad2ac55, 0x7ffffffe, 0x10000, 0x82f99756, 0, 0x7886aab3, 0x80000001, 0x6290d220, 0x80000001, 0, 0x1884689f, 6, 0x7fff, 0xab3182bb, 0xa770992,
    0, 0x71e77b23, 0xff0000, 11, 0x3f65c4b6, 3, 0xff000100, 0, 0x80807fff, 0, 0x3962d2bc, 0x801, -1, 0x401, 0xce131389,
]
shared s3: i32[272] align 16
buffer out12: i32[918] align 16

kernel {
    local l4: i32[8] align 16
    let@memory v5 = cast<i32>(xor(broadcast<3>(block), broadcast<3>(sub(blocks, 3u32))))
    let@memory v6 = in1[add(gid, 7u32)]
    let@memory v7 = cast<u32>(xor(in0[gid], cast<i32>(sub(blocks, 3u32))))
    for@memory i8_ = 0u32 while lt 8u32 step 1u32 {
        s3[add(mul(thread, 8u32), i8_)] = xor(cast<i32>(ge(0x1ffffffi32, 0i32)), cast<i32>(i8_))
    }
    for@memory i9 = 0u32 while lt 8u32 step 1u32 {
        l4[add(0u32, i9)] = xor(sub@fused(and(3i32, 0x3fffffffi32), and(v6, 0x3fffffffi32)), cast<i32>(i9))
    }
    barrier
    let@memory v10 = min(2i32, in1[add(gid, 3u32)])
    let v11 = lt(v5, v5)
    if xor(ne(in0[2u32], cast<i32>(block)), ne(cast<i32>(threads), cast<i32>(block))) {
        v10 = max@fused(cast<i32>(v7), min@fused(sub(8i32, v10), v10))
        barrier
        v7 = cast<u32>(le(v10, cast<i32>(eq(v6, v10))))
    } else {
        barrier
    }
    out12[gid] = extract(s3[add(mul(rem(xor(thread, 2u32), 34u32), 8u32), and(io2[add(mul(add(mul(block, 34u32), rem(and(thread, v7), 34u32)), 8u32), 2u32)] as u32 align 2, 2u32))] as i32x2 stride 4, 0u32)
    out12[add(gid, 102u32)] = l4[1u32]
    out12[add(mul(gid, 3u32), 204u32)] as i32x3 = v5
    out12[add(gid, 510u32)] = v6
    out12[add(mul(gid, 3u32), 612u32)] as i32x3 = cast<i32>(v11)
}
