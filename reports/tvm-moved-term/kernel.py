@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((1,), "int32"), C: T.Buffer((1,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    C[0] = T.Cast("uint32", (T.int32(0) - A[0]) < B[0])
