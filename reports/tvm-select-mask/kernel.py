@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint32"), B: T.Buffer((2,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    v0: T.let = A[0] != T.uint32(0)
    m1 = T.alloc_buffer((2,), "int32", scope="local")
    m1[0] = T.int32(32513)
    m1[1] = T.int32(0)
    for l2 in T.vectorized(2):
        B[l2] = T.Select(v0, m1[l2], T.int32(0))
