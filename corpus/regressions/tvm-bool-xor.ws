warpsmith 1
blocks 1
threads 1
buffer out0: u32[1]

kernel {
    out0[0u32] = cast<u32>(xor(false, false))
}
