@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    s0 = T.alloc_buffer((4,), "uint32", scope="shared")
    tx = T.launch_thread("threadIdx.x", 1)
    v1: T.let = T.uint32(1)
    s0[(T.Cast("int32", v1) * 2) + 1] = T.uint32(0)
    A[0] = s0[3]
