warpsmith 1
blocks 1
threads 64
option arch = "sm_120"
option ptxas_registers = "32"
option tvm_threads = "loops"
option tvm_tuning = "predicate"
buffer in0: i8[128] = [
    4, 33, 1, -3, 121, -1, 0, 40, 9, 3, -127, 4, 12, 3, 1, 1,
    9, 77, -103, 6, 3, 17, -128, 53, -128, 9, -127, 63, -128, -1, 126, -128,
    15, 3, -1, 1, 127, 4, 127, -80, 6, 1, -2, -1, 5, 8, -21, 0,
    4, -35, -1, -122, 0, 9, 121, 11, 107, 126, -49, 0, 4,
]
buffer io1: i8[512] align 16 = [
    0, -1, 1, -1, 8, -128, 2, -116, 2, -8, -53, -1, 0, 0, -128, -128,
    3, -1, 116, -51, -1, 6, 25, 0, 72, 5, -63, -95, 10, -128, -128, 17,
    -1, -124, -1, -128, 3, -128, -93, 1, 1, 2, 127, 64, 1, 0, 126, 7,
    82, -128, 36, -122, 10, 35, -128, 17, 0, 0, 0, 2, 127,
]
buffer out2: i8x4[128] align 16

kernel {
    out2[gid]@packed = io1[mul(gid, 8u32)] as i8x4 stride 1
    out2[add(gid, 64u32)] = neg@packed@fused(in0[add(gid, 7u32)] as i8x4)
}
