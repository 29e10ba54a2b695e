@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int64x2")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[0] = T.Broadcast(T.int64(-9223372036854775808), 2) // T.Shuffle([T.int64(11), T.int64(1)], [0, 1])
