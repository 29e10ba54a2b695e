warpsmith 1
blocks 1
threads 1
option llvm_passes = "default<O2>"
buffer out0: i32[1]
param p0 = 0i32

kernel {
    constant c0: i32[1]
    local l0: i32[1]
    out0[0u32] = when(in_space<local>(select(eq(p0, 0i32), convert<generic>(c0), convert<generic>(l0))), convert<local>(select(eq(p0, 0i32), convert<generic>(c0), convert<generic>(l0)))[0i32], 0i32)
}
