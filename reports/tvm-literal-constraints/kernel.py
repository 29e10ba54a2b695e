@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint64")):
    for bx in range(1):
        for tx in range(1):
            A[0] = T.Select(T.uint64(0) > T.bitwise_not(T.uint64(9187202493765910272)), T.uint64(0), T.bitwise_not(T.uint64(9187202493765910272)))
