warpsmith 1
blocks 1
threads 1
option llvm_passes = "default<O2>"
buffer out0: u32x2[1]
param p0 = u32x2(0)

kernel {
    out0[0u32] = fshl(u32x2(0), p0, u32x2(0, 1))
}
