@T.prim_func
def kernel(A: T.Buffer((2,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    for i0 in T.serial(T.int32(0), T.int32(2)):
        m1 = T.alloc_buffer((2,), "int32", scope="local")
        if T.bool(False):
            for l2 in range(2):
                m1[l2] = T.int32(0)
        else:
            m3 = T.alloc_buffer((2,), "int32", scope="local")
            m3[0] = T.int32(19164)
            m3[1] = T.int32(0)
            for l4 in range(2):
                m1[l4] = m3[l4]
        for l5 in range(2):
            A[l5] = m1[l5]
