@T.prim_func
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((1,), "int64")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    v0 = T.Cast("int64", A[0])
    B[0] = (~v0) & T.int64(0)
