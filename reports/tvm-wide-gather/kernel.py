@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((9,), "uint8"), B: T.Buffer((1,), "uint8x8")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    B[0] = A[T.Ramp(1, 1, 8)]
