warpsmith 1
blocks 1
threads 1
buffer in0: u16[2]
buffer out0: u32[1]
param p0 = 0u32
param p1 = 0u32
param p2 = 1u32

fn f0(a0: ptr<global, u16>) -> ptr<global, u16> {
    return a0
}

kernel {
    local l0: u16[1]
    let v0 = 0u32
    let v1 = f0(offset(in0, add(p0, p1)))
    if in_space<local>(when(cast<bool>(p2), convert<generic>(l0), convert<generic>(v1))) {
        v0 = v1[0i32] as u32
    }
    out0[0u32] = v0
}
