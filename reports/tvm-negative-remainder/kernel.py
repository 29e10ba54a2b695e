@T.prim_func
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((1,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    B[0] = T.int32(-1) // A[0]
