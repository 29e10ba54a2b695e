warpsmith 1
blocks 2
threads 48
option llc_opt = "0"
option llvm_passes = "default<O2>"
option ptxas_opt = "0"
option ptxas_registers = "32"
buffer in0: i32[128] align 16 = [0x7f7f80ff, 0x10000001, 0xec98194b, 0x10e59b4e, -1, 0xffff8000, 1]
buffer in1: i32[128] align 16 = [
    10, 0x7f0001ff, 9, 9, 0x16128add, 0x1fff, 0, 0x80000001, -1, 12, 0x80000000, 0, 0xfffffff, 0x2d9e27ca, 3, 0xff8000ff,
    1, 0xffff7f80, 127, 1, 0x808001, 0x9aa028e4, -1, 0x6a9cd98f, 0xbd9ddc7e, 0x59e91af, -4, 0x7fffffff, 0x2001, 128, 4, 0x8000,
    0xa2e7d831, 0x1bcc67f0, 0xffff0100, 0xff0080, 0x80000001, 0x7fffffff, 0x18ad8c46, 0xcbad471c, 255, 128, 11, -1, 0x894e9f12, 0x400001, 4, 0x80000001,
    0, 0xc0ff2530, 0xffff8000, 11, 0x3c53326f, 0xa82fae56, 0x80000001, -3, 10, 3, 0xc77688ac, 0xf0785a20, 7,
]
buffer out8: u32[192] align 16
param p2 = 1i32
param p3 = -1i32
param p4 = 0x54f2ff61i32

kernel {
    let v5 = cast<i32>(block)
    let v6 = cast<u32>(in0[add(gid, 7u32)])
    for i7 = 0u32 while ne and(and@fused(0u32, not(cast<u32>(p3))), 3u32) step 1u32 {
        if eq(floor_div@fused(0xffffffffu32, 82u32), 0u32) {
            break
        }
        out8[gid] = i7
    }
    v6 = floor_div(v6, and@fused(not@fused(floor_div(gid, or(gid, 1u32))), 0xffffffffu32))
    v6 = select(le(select(gt(p2, p3), v5, 0xfffffc00i32), 0xff007f7fi32), or@fused(and@fused(cast<u32>(in1[add(gid, 7u32)]), v6), v6), floor_div@fused(cast<u32>(p2), 89u32))
    out8[add(gid, 96u32)] = v6
}
