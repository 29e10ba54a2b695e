@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    m0 = T.alloc_buffer((1,), "int32", scope="local")
    m0[0] = T.int32(0)
    m1 = T.alloc_buffer((1,), "bool", scope="local")
    m1[0] = T.bool(False)
    while m1[0]:
        m0[0] = T.int32(-2147483647) * m0[0]
        m1[0] = T.bool(False)
    A[0] = m0[0]
