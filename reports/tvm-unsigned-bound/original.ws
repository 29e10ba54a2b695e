warpsmith 1
blocks 1
threads 64
option arch = "sm_86"
option ptxas_opt = "2"
option ptxas_registers = "32"
option tvm_bindings = "inline"
option tvm_threads = "loops"
option tvm_tuning = "predicate"
buffer in0: u32[128] align 16 = [1, 0x3e8ed161, 0x80000000, 0xa2639e3d, 7, 0xffffff80, 0xde6b37d0]
buffer io1: u32[128] align 16 = [0, 0x1d1fda33, 0xffffffff, 9, 0x10000, 0x7fff, 0xb0cb5087]
buffer out5: u32x2[128] align 16
buffer out6: u32[64] align 16

kernel {
    let v2 = in0[add(gid, 1u32)] as u32x2
    let v3 = in0[gid]
    v3 = sub(or(and(io1[mul(gid, 2u32)], 0x3fffffffu32), 0x40000000u32), and(v3, 0x3fffffffu32))
    io1[mul(gid, 2u32)] as u32x2 align 8 = v2
    let v4 = sub(or(and(select(le(when(ge(v3, 0xbfdcfc98u32), v2, v2), v2), when(ge(v3, 0xbfdcfc98u32), v2, v2), v2), u32x2(0x3fffffff)), u32x2(0x40000000)), and(bitcast<u32x2>(select@packed(le(shuffle<0, 1, 2, 3, 0, 1, 2, 3>(v2, u32x2(0xffffffff)), shuffle<0, 1, 2, 3, 0, 1, 2, 3>(v2, u32x2(0x180ff80, 0x1010100))), cast<u8>(shuffle<0, 1, 2, 3, 0, 1, 2, 3>(v2, u32x2(0xffffff80, 0))), cast<u8>(shuffle<0, 1, 2, 3, 0, 1, 2, 3>(v2, u32x2(0xffffffff))))), u32x2(0x3fffffff)))
    out5[gid] = v2
    out6[gid] = v3
    out5[add(gid, 64u32)] = v4
}
