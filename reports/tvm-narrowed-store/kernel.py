@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int64x2")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[0] = T.Broadcast(T.int64(1), 2)
