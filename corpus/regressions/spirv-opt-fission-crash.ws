warpsmith 1
blocks 1
threads 1
option spirv_passes = "loop-fission=8"
buffer in0: u32[1]
buffer in1: u32[1]
buffer out0: u32[1]
param p0 = 1u32
param p1 = 0u32

kernel {
    let v0 = 0u32
    let v1 = p0
    for@rotated k0 = 0u32 while le 0u32 step v1 {
        v1 = in0[0u32]
        v0 = in1[0u32]
    }
    out0[0u32] = add(p1, v0)
}
