warpsmith 1
blocks 1
threads 1
option spirv_passes = "eliminate-dead-branches,loop-fusion=64"
buffer out0: i32[1]
param p0 = 0i32

kernel {
    let v0 = p0
    while true {
        if cast<bool>(v0) {
        } else {
            break
        }
        v0 = 0i32
        out0[0u32] = 0i32
    }
}
