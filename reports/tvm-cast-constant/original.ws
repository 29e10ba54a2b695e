warpsmith 1
blocks 1
threads 33
option arch = "sm_100"
option nvrtc_opt = "fast-mid"
option tvm_bindings = "inline"
option tvm_threads = "loops"
option tvm_vectors = "loops"
buffer in0: i32[64] align 16 = [
    3, 0x9fce4409, 0x1000100, 0x386de5ed, 0x7fffffff, 0x80000000, 0x250fdde9, 1, 0x80000001, 12, 0xd88debe2, 0, 2, 0x40000, 0x400, 0xff000000,
    8, 0xbbb30e73, 0x20001, -2, 5, 7, 0x84bbe900, 0x10000001, 0xa802a1bf, 5, 0xa55f6a81, 0x7ffffffe, 0x4000, 0x7fffffff, 0, 257,
    0x80000001, 0xff807f00, 0xc56b8fcd, 0x54ddc1ee, -1, 0, 0x7fffffff, 0xa7e1d56d, 2, 6, 9, 0x3b1ffde0, 0x5deda7e6, 0x80ff, 3, 0x4253c42,
    -1, 0xafdeb0, 0x8f823491, 10, 0x70af6982, -2, 0x6a13a5c3, 1, 0xf6d684b9, 4, 0x12cf2465, 0x93344b2c, 512,
]
buffer in1: i32[64] align 16 = [
    0x878af27f, 0xfb723f71, 12, 1, 1, 0xae2276c3, 0x1ff01, 0xffff8080, 0x80000000, 255, 0xffff8000, 0x744735d, 0x8c77c1d7, 0x363d8e26, 1, -2,
    9, 0x80000000, 0xdbe56306, 0x517b27a9, 0xff010000, -3, 2, 0x7ffffffe, 0xc22ae0d0, -3, 7, -3, 0xff7f80, 0x8c9457, -2,
]
buffer io2: i32[66] align 16 = [0xedf8ca32, 0xa1eec36c, 0, 0x80018001, 0, 8, 7]
shared s3: i32[66] align 16
buffer out8: i32[99] align 16
buffer out9: u32[33] align 16

kernel {
    let v4 = in0[gid]
    let v5 = thread
    for i6 = 0u32 while lt 2u32 step 1u32 {
        s3[add(mul(thread, 2u32), i6)] = xor(v4, cast<i32>(i6))
    }
    let v7 = shr@expanded(shr@expanded(v4, and(v4, 31i32)), 6i32)
    v7 = shr@expanded(shl(and(shr@expanded(v7, 0i32), 0xffffi32), and(floor_div(1i32, 106i32), 15i32)), and(v4, 31i32))
    v4 = cast<i32>(shr(sub(cast<u64>(sub@expanded(7i32, 0x7ffffffei32)), cast<u64>(shl(v7, and(v4, 31i32)))), 32u64))
    out8[gid] = s3[mul(thread, 2u32)]
    out8[add(gid, 33u32)] = v4
    out9[gid] = v5
    out8[add(gid, 66u32)] = v7
}
