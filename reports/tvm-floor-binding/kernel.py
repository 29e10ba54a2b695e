@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((2,), "int32")):
    for bx in range(1):
        for tx in range(2):
            v0: T.let = T.Cast("int32", A[0] == (T.int32(1) % ((T.Cast("int32", T.Cast("uint32", tx)) - T.int32(2)) // T.int32(106))))
            B[tx] = v0
