@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    s0 = T.alloc_buffer((1,), "int32", scope="shared")
    tx = T.launch_thread("threadIdx.x", 1)
    if T.if_then_else(A[0] != T.uint32(0), s0[0], T.int32(0)) != T.int32(0):
        s0[0] = T.int32(0)
