@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((2,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    m0 = T.alloc_buffer((2,), "bool", scope="local")
    for l1 in T.vectorized(2):
        m0[l1] = T.bool(False)
    for l2 in T.vectorized(2):
        A[l2] = T.Cast("int32", m0[l2])
