@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((2,), "uint32"), B: T.Buffer((1,), "int32"), C: T.Buffer((6,), "int32"), D: T.Buffer((2,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 2)
    C[T.Ramp(T.Cast("int32", A[tx]), 1, 2)] = T.Broadcast(T.int32(0), 2)
    D[tx] = T.if_then_else(T.Cast("uint32", tx) != T.uint32(0), C[5], B[0])
