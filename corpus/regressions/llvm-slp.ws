warpsmith 1
blocks 1
threads 1
option llvm_passes = "function(slp-vectorizer)"
buffer in0: u32[1] = [2]
global g0: u32[1]
shared s0: u32[1]
buffer in1: u32[1]
buffer out0: u32[1]
param p0 = 1u32

fn f0(a0: ptr<generic, u32>) -> u32 {
    return 0u32
}

kernel {
    local l0: u32[1]
    let v0 = select(le(in0[0u32], 1u32), convert<generic>(l0), select(cast<bool>(p0), convert<generic>(g0), convert<generic>(s0)))
    let v1 = add(p0, 0u32)
    let v2 = f0(select(ge(0u32, v1), convert<generic>(in1), convert<generic>(in1)))
    let v3 = convert<global>(when(le(v1, v1), convert<generic>(g0), v0))
    v3 = convert<global>(offset(v0, v2))
    out0[0u32] = v3[0u32]
}
