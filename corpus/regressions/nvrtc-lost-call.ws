warpsmith 1
blocks 1
threads 1
buffer in0: u32[1]
buffer in1: u32x4[1]
buffer in2: u32[1]
buffer in3: u32[1]
buffer in4: u32x4[1]
buffer out0: u32x4[1]
buffer out1: u32[1]
buffer out2: u32x4[1]
buffer out3: u32[1]
buffer out4: u32x4[1]
param p0 = 0u32
param p1 = 0u32

fn@noinline f0(a0: u32, a1: ptr<global, u32>) -> ptr<global, u32> {
    a1[0u32] = a0
    return a1
}

kernel {
    let v0 = in0[0u32]
    let v1 = in1[gid]
    let v2 = f0(1u32, offset(in2, mul(gid, 16u32)))
    if cast<bool>(p0) {
        f0(0u32, v2)
        if cast<bool>(p1) {
            v1 = floor_mod(v1, u32x4(1))
        } else {
            f0(v0, offset(in2, mul(gid, 16u32)))
        }
        v0 = in3[0u32]
    }
    out0[0u32] = in4[0u32]
    out1[0u32] = v0
    out2[0u32] = v1
    out3[gid] = gid
    out4[0u32] = u32x4(0)
}
