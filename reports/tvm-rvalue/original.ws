warpsmith 1
blocks 1
threads 64
option arch = "sm_103"
option tvm_bindings = "inline"
option tvm_ldg32 = "on"
option tvm_tuning = "partition"
buffer in0: u8[128] align 16 = [
    2, 252, 255, 9, 8, 128, 154, 91, 1, 254, 255, 152, 240, 46, 44, 33,
    152, 0, 1, 255, 1, 1, 1, 5, 205, 33, 7, 4, 0, 8, 255,
]
buffer in1: u8[128] align 16 = [
    255, 255, 1, 1, 70, 0, 2, 162, 252, 0, 1, 99, 252, 5, 0, 240,
    0, 0, 26, 255, 127, 254, 128, 183, 127, 1, 127, 255, 118, 0, 254,
]
buffer io2: u8[1024] align 16 = [
    254, 20, 1, 255, 0, 60, 254, 8, 0, 0, 3, 127, 0, 222, 255, 253,
    255, 0, 0, 2, 210, 255, 179, 5, 65, 115, 254, 43, 0, 0, 3,
]
buffer out3: i8[192] align 16
buffer out4: u8[64] align 16

kernel {
    out3[mul(gid, 3u32)] as i8x3 = cast<i8>(broadcast<3>(in0[extract@packed(cast<i8>(broadcast<4>(block)), 2u32)]))
    out4[gid] = or@fused(252u8, shl@fused(sub@fused(101u8, 8u8), and(in0[gid], 7u8)))
}
