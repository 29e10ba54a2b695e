warpsmith 1
blocks 1
threads 1
option spirv_passes = "loop-fission=8"
buffer out0: i32[1]
buffer out1: u32[1]
param p0 = 0x5aec3e6fi32
param p1 = 0i32
param p2 = 0u32

kernel {
    let@memory v0 = 0i32
    for k0 = 0x5aec3e69i32 while lt p0 step 1i32 {
        v0 = p1
        v0 = add(v0, 1i32)
    }
    out0[0u32] = v0
    out1[0u32] = p2
}
