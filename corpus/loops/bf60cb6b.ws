warpsmith 1
blocks 2
threads 40
option arch = "sm_75"
option llc_opt = "3"
option llvm_passes = "default<O1>"
option ptxas_opt = "0"
buffer in0: i32[128] align 16 = [-1, 0xffff0100, 0xffff0000, 0x80000000, -1, 0xbbadcb4d, 0x3ff]
global g1: i32[8] align 16 = [0xc6df7cfa, 0xd291df43, 0x80000001, 0x80000001, 1, 1, 0x354161c3, -1]
buffer out10: u32[80] align 16
buffer out11: i32[240] align 16
buffer in12: i32[128] align 16 = [-1, 0xffff0100, 0xffff0000, 0x80000000, -1, 0xbbadcb4d, 0x3ff]
buffer out14: u32[80] align 16

kernel {
    let v16 = gid
    let v17 = in12[gid]
    out14[gid] = v16
    out11[add(gid, 80u32)] = cast<i32>(v16)
    out11[add(gid, 160u32)] = v17
    let v8 = cast<u32>(g1[and(thread, 7u32)])
    let v9 = in0[gid]
    out10[gid] = v8
    out11[gid] = v9
}
