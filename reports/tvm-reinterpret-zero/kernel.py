@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint8")):
    for bx in range(1):
        for tx in range(1):
            A[0] = T.reinterpret("uint8", T.int8(0))
