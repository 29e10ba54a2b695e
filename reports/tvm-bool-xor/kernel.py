@T.prim_func
def kernel(A: T.Buffer((1,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[0] = T.Cast("uint32", T.bool(False) ^ T.bool(False))
