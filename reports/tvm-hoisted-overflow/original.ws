warpsmith 1
blocks 1
threads 16
option arch = "sm_90"
option tvm_ldg32 = "on"
option tvm_threads = "loops"
option tvm_vectors = "loops"
buffer in0: i32[32] align 16 = [
    0x40000001, 0xff7f007f, 127, 3, 15, 0x9eea2087, 0x18000, 8, 12, 12, -1, 0x7ffffffe, 0x8735fa48, 0x2000000, 31, 2,
    -3, 0x7fffffff, 3, -4, -1, 0x7fffffff, 12, 0x98ac3823, 0x4910b546, 0xfffffff, -4, 0x36746476, -16, 0x7ffffff, 12,
]
buffer io1: i32[32] align 16 = [
    3, 0xffff007f, 0x42620851, 0x8a026aca, 0x10001, 0x6c42c79f, 0x10101ff, 0x400001, 2, 0x185484d3, 1, 2, 0xc0000000, 0x63cd7eb1, 0x80000000, 0x10000000,
    0xa884c233, 1, 0xf28615e4, 0x7f7fff01, 0xac356ee, 12, 0x18001, 0, 0x7f80ff7f, 256, 0x80000001, 0x7fffffff, -1, 2, 0x8080ff,
]
shared s2: i32[32] align 16
buffer out6: i32[32] align 16

kernel {
    let v3 = in0[add(gid, 1u32)]
    let v4 = cast<i64>(xor(in0[gid], cast<i32>(sub(blocks, 1u32))))
    for i5 = 0u32 while lt 2u32 step 1u32 {
        s2[add(mul(thread, 2u32), i5)] = xor(when(lt(xor(and(when(lt(xor(and(5u32, 3u32), sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32))), cast<u32>(xor(io1[add(mul(gid, 2u32), and(5u32, 3u32))], cast<i32>(sub(blocks, 1u32)))), 4u32), 3u32), sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32))), io1[add(mul(gid, 2u32), and(when(lt(xor(and(5u32, 3u32), sub(blocks, 1u32)), xor(1u32, sub(blocks, 1u32))), cast<u32>(xor(io1[add(mul(gid, 2u32), and(5u32, 3u32))], cast<i32>(sub(blocks, 1u32)))), 4u32), 3u32))], v3), cast<i32>(i5))
    }
    v3 = when(le(0i64, shr@expanded(v4, 24i64)), add_exact(mul_exact(v3, 1i32), mul_exact@expanded(and(mul_exact(v3, 1i32), 0x7fffi32), and(8i32, 0x7fffi32))), mul_exact(and(v3, 0x7fffi32), and(3i32, 0x7fffi32)))
    out6[gid] = s2[mul(thread, 2u32)]
    out6[add(gid, 16u32)] = v3
}
