warpsmith 1
blocks 2
threads 40
option llc_opt = "3"
option llvm_passes = "default<O1>"
option ptxas_opt = "0"
buffer in0: u8[128] align 16 = [255, 0, 0, 0, 255, 77, 255]
global g1: u8[8] align 16 = [250, 67, 1, 1, 1, 1, 195, 255]
buffer out11: u8[80] align 16
buffer out14: u16[80] align 16

kernel {
    let v13 = add_exact@expanded@fused(mul_exact(rem(sub_exact@expanded@fused(0xb4c9u16, cast<u16>(gid)), max(0u16, 1u16)), 8u16), cast<u16>(gid))
    out14[gid] = v13
    let v8 = cast<u32>(g1[and(thread, 7u32)])
    let v9 = in0[gid]
    for@rotated i12 = 0u32 while lt and(add_exact@expanded(v8, v8), 3u32) step 1u32 {
        out11[gid] = mul_exact(v9, 0u8)
    }
}
