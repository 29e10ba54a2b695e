warpsmith 1
blocks 1
threads 1
shared s0: u32[2]
global g0: u32[121]
param p0 = 0u32
param p1 = 0u32
param p2 = 0u32
param p3 = 0u32

kernel {
    s0[p0] as u32x2 align 2 = u32x2(0)
    g0[mul(add(gid, 15u32), 8u32)] = 0u32
    let v0 = convert<generic>(offset(s0, p1))
    if in_space<global>(select(lt(p2, p3), convert<generic>(offset(g0, mul(add(gid, 15u32), 8u32))), v0)) {
        convert<global>(select(lt(p2, p3), convert<generic>(offset(g0, mul(add(gid, 15u32), 8u32))), v0))[0u32] = 0u32
    }
}
