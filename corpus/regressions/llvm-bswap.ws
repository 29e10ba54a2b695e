warpsmith 1
blocks 1
threads 1
option arch = "sm_100"
option llvm_passes = "default<O2>"
buffer out0: i32x2[1]
param p0 = i32x2(0)

kernel {
    out0[0u32] = permute@expanded(p0, i32x2(0), i32x2(374))
}
