@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint8"), B: T.Buffer((1,), "uint8")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    B[0] = T.min(T.uint8(253) + A[0], T.uint8(247))
