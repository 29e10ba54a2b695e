@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((1,), "int32"), C: T.Buffer((1,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    v0: T.let = A[0]
    v1: T.let = B[0]
    v2: T.let = T.if_then_else(T.int32(0) <= v1, v0 + v0, T.int32(0))
    C[0] = v2
