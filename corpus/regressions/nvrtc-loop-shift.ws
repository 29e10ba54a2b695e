warpsmith 1
blocks 1
threads 1
buffer out0: u32[1]
param p0 = 0u32

kernel {
    let v0 = 0u32
    while true {
        if cast<bool>(v0) {
        } else {
            break
        }
        v0 = shr(v0, 0u32)
    }
    out0[0u32] = add_sat(v0, p0)
}
