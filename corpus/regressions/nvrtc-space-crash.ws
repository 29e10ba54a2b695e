warpsmith 1
blocks 1
threads 1
constant c0: u32[1]
buffer in0: u32[1]
buffer in1: u32[1]
buffer out0: u32[1]
param p0 = 0u32
param p1 = 0u32

kernel {
    if cast<bool>(p0) {
        let v0 = convert<shared>(when(cast<bool>(p1), convert<generic>(c0), convert<generic>(offset(in0, in1[0u32]))))
        out0[0u32] = when(in_space<shared>(convert<generic>(v0)), v0[0u32], 0u32)
    }
}
