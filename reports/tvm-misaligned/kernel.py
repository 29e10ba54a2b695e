@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((3,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[T.Ramp(1, 1, 2)] = T.Broadcast(T.uint32(0), 2)
