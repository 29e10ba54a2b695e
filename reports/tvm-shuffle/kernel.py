@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32x2")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[0] = T.Shuffle([T.Broadcast(T.int32(0), 2), T.Broadcast(T.int32(0), 2)], [2, 1])
