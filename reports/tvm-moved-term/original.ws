warpsmith 1
blocks 1
threads 1
buffer in0: i32[1] = [0x60fabaed]
buffer in1: i32[1] = [0x60fabaed]
buffer out0: u32[1]

kernel {
    out0[0u32] = cast<u32>(lt(neg(in0[0u32]), in1[0u32]))
}
