warpsmith 1
blocks 1
threads 1
option arch = "sm_120"
option nvrtc_opt = "fast-min"
buffer out0: u32[1]
param p0 = 0u16
param p1 = 0u16

kernel {
    out0[0u32] = cast<u32>(cast<bool>(mul_high(p0, p1)))
}
