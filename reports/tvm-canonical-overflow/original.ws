warpsmith 1
blocks 1
threads 33
option arch = "sm_90"
option ptxas_registers = "32"
option tvm_ldg32 = "on"
option tvm_tuning = "hoist"
buffer in0: i32[64] align 16 = [
    0x807fff7f, 0x80000001, 0x20001, 2, -4, 0xff007f01, 0x3f5c6c2b, 0x1c5d8a07, 0x34c0510f, 0x40000000, 0x7ffffffe, 0x80000000, 0, 0xd430fd9c, 0xffffff, 0x80000001,
    0x1ffffff, 0x53033a42, 1, -3, 0x628823f7, 0xf4ae2601, 0xd57bbe29, 4, 7, 1, 0xdea0fb29, 0xff7f, 0, 0xffff7f00, 1, -4,
    0x6b3c1deb, 0xbd5d36d1, 0x7fffffff, 256, 0xffff7f80, 0x80000001, 9, 0xee7e12e6, 3, 0x80000000, 0x7fffffff, 6, 0x58400aad, 0xb12c48c4, 0x283ec8a5, 0x8080,
    2, 0xc510b0ab, 0x40000, 0x4000001, 1, 255, -1, 0xe0fe103a, 0xb2fbbf93, 0x3dbab020, 2, 0x7e68e246, 11,
]
buffer io1: i32[66] align 16 = [
    0, 0x294a4eb2, 0x5ea37ad4, 3, 9, 0x1010001, 8, 0xbd332baa, 0x7ffffffe, 0x1f458e14, 0x49fc83df, 0x7ffffffe, 0x946a9b64, 12, 0x1018080, 0x79eaa1d6,
    -4, 255, 0x9cd59fb6, 0xdc5715a3, 0x689fd680, 6, 0x80000000, -1, 0xfeb4eaa2, -1, -1, 12, 0x7fffffff, -4, 0x7fffffff, 1,
    0x80ff00ff, 0x7fffffff, 0xccdafa77, 0x896e4a6c, 0, 0xffff8000, 0x80000000, 0xff7f80, 0xff0001, 12, 1, 0x200001, -1, 0xfffc0000, -256, 0x7fffffff,
    0x1fffffff, 0xff007f7f, 0x7ffffffe, 0x7ffffffe, 0, 0x80000001, 0, 0x7f01ff01, 0xffff, 2, 11, 0xb83de012, 0xa408a755,
]
buffer out4: i32[33] align 16

kernel {
    let v2 = in0[add(gid, 1u32)]
    let v3 = and(cast<i32>(cast<i64>(8i32)), 5i32)
    while ne(v3, 0i32) {
        v3 = sub(v3, 1i32)
        v2 = mul_exact(mul(0xe2162b1bi32, mul_exact@fused(0x80000001i32, v2)), v2)
        v2 = sub_exact(v2, sub@fused(cast<i32>(le(0xf420a62ci32, v2)), 1i32))
    }
    out4[gid] = v2
}
