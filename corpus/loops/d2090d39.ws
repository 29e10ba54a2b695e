warpsmith 1
blocks 2
threads 40
option llc_opt = "3"
option llvm_passes = "default<O1>"
option ptxas_opt = "0"
buffer in0: u16[128] align 16 = [0xffff, 256, 0, 0, 0xffff, 0xcb4d, 0x3ff]
global g1: u16[8] align 16 = [0x7cfa, 0xdf43, 1, 1, 1, 1, 0x61c3, 0xffff]
buffer out10: u32[80] align 16
buffer out11: u16[80] align 16

kernel {
    let v8 = sub@fused(0x7e2f6611u32, cast<u32>(g1[and(thread, 7u32)]))
    v8 = min(sub@fused(0x7e2f6611u32, v8), v8)
    let v9 = in0[gid]
    out10[gid] = sub@fused(0x7e2f6611u32, v8)
    out10[gid] = sub@fused(0x7e2f6611u32, v8)
    out11[gid] = v9
}
