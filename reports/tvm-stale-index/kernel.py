@T.prim_func
def kernel(A: T.Buffer((1,), "uint32"), B: T.Buffer((1,), "uint32"), C: T.Buffer((1,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    v0 = B[0]
    B[0] = T.uint32(4294967280)
    C[0] = A[T.Cast("int32", v0 & T.uint32(28))]
