warpsmith 1
blocks 1
threads 64
option spirv_passes = "Os"
buffer in0: i64[128] align 16 = [
    1, 15, 0xadc6016f403150d5, 10, 0x8c5258e69eb60b3b, 255, 0xa97eddefe37d258e, 0xa31586c417242f1b, -2, 0, 0xfe429654de4c2fae, 0x8000000000000000, -1, 0x7f7f80807f7f01, 0xca209bcb54b8ed54, 0xd95ffb42b7241679,
    2, 3, 5, 0x8000000000000001, 0xffffffffc0000000, 0x7fffffffffffffff, 0x80ffff7f01007f, 0x56be2560c202de67, 0xa7d2449e2cc05980, 0x8000000000000001, -1, -1, 2, 0xd614aeaed4f454cb, 0x8000000000000000, 0xfd3e5a6defe86de5,
    0x7fff, 0xd9eb0da1ee5c0684, 0x7ffffffffffffffe, 0xff017f0101800000, 10, 0x7ffffffffffffffe, 0xd44c88cb272cac52, 3, 0x180807f7f7f8000, 0x32403e70925c0f3e, -2, 0, 11, 0x7ffffffffffffffe, 1, 0xff7f010100008080,
    -2, 0x911c60ec26663136, 0, 0, 0x100000080ff8000, 0xf970368e7e160d50, 0, 0xe9b40427b517b020, 0x80000000, 7, 0x3ffffff, 0xff01ff7f000101, -1,
]
buffer in1: i64[128] align 16 = [0, 0xe8f14ac72ec7f691, 0x7f80807f7f01017f, 2, 0xffffffc000000000, 0x7239c890f1cddacc, 0x80e6c2b3de2548ca]
buffer io2: i64[128] align 16 = [0x7cbcd494ff9ec9d7, 0xff807fffffff7fff, 0x3386bf8a66707841, 10, 12, -256, 0x80000000]
constant c3: i64[8] align 16 = [8, -1, 0x2bc7eee948a6b16, 11, -1, -2, 12, 0]
buffer out20: i64[192] align 16
param p11 = 0x80000000i64
param p12 = 0i64
param p13 = 0xffff7f00ff017fi64

fn f4(a5: i64, a6: i64, a7: ptr<global, i64>) -> ptr<global, i64> {
    local l8: i64[2] align 16
    let v9 = ctz@fused(min@fused(or@fused(shl@fused(a6, 62i64), a5), add_exact(a6, 1i64)))
    for i10 = 0u32 while lt 2u32 step 1u32 {
        l8[add(0u32, i10)] = xor(0x400000000000i64, cast<i64>(i10))
    }
    v9 = div@fused(cast<i64>(ge(v9, rem(and(a6, 0x7fffffffffffffffi64), max(a5, 1i64)))), or(0i64, 1i64))
    l8[0u32] = 11i64
    v9 = xor(v9, max(c3[and(thread, 7u32)], 0i64))
    v9 = popcount(clz(v9))
    return offset(a7, and(v9, 3i64))
}

kernel {
    constant c14: i64[4] align 16 = [0x1ddff4fbb6584d40, 3, 256, 4]
    local l15: i64[2] align 16
    let v16 = cast<i64>(gid)
    for i17 = 0u32 while lt 2u32 step 1u32 {
        l15[add(0u32, i17)] = xor(max@fused(-1i64, add(v16, v16)), cast<i64>(i17))
    }
    let q18 = f4(ctz(c14[and(thread, 3u32)]), sub_exact@fused(in1[add(gid, 1u32)], 0i64), when(gt(p13, p13), offset(in0, and(cast<u32>(eq(p12, 0i64)), 126u32)), offset(in1, and(cast<u32>(p11), 126u32))))
    io2[mul(gid, 2u32)] = p12
    let v19 = not@fused(not(floor_mod(p13, 0x2bb888ef050fdd21i64)))
    if le(cast<i64>(cast<u32>(cast<i64>(ne(p12, 0i64)))), cast<i64>(le(p13, v19))) {
        v16 = sub_exact(cast<i64>(eq(min@fused(add@fused(v16, cast<i64>(ne(p12, 0i64))), v19), ctz@fused(in1[add(gid, 1u32)]))), 8i64)
        v16 = popcount@fused(max(cast<i64>(le(v16, v16)), 0i64))
    }
    out20[gid] = l15[1u32]
    out20[add(gid, 64u32)] = v16
    out20[add(gid, 128u32)] = q18[0i64]
}
