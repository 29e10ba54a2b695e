warpsmith 1
blocks 1
threads 1
option llvm_passes = "default<O3>"
buffer out0: i32[1]

kernel {
    local l0: i32[1]
    for k0 = 0u32 while lt 2u32 step 1u32 {
        l0[0u32] = 1i32
    }
    for k1 = 1i32 while gt 0i32 step -1i32 {
        if in_space<global>(convert<generic>(l0)) {
            convert<global>(convert<generic>(l0))[0i32] = 0i32
        }
    }
    out0[0u32] = l0[0u32]
}
