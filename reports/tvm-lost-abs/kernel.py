@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[0] = T.abs(T.Cast("int32", T.bitwise_not(T.uint64(1644159116438449546))))
