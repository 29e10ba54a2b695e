import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((2,), "uint32")):
    for bx in range(1):
        for tx in range(1):
            m0 = T.alloc_buffer((2,), "uint32", scope="local")
            for l1 in T.vectorized(2):
                m0[l1] = T.uint32(0)
            m2 = T.alloc_buffer((1,), "int32", scope="local")
            m2[0] = A[0]
            while m2[0] != T.int32(0):
                m3 = T.alloc_buffer((2,), "uint32", scope="local")
                for l4 in T.vectorized(2):
                    m3[l4] = T.uint32(0)
                for l5 in T.vectorized(2):
                    m0[l5] = m3[l5]
                m2[0] = m2[0] + T.int32(0)
            for l6 in T.vectorized(2):
                B[l6] = m0[l6]


def test_kernel():
    target = tvm.target.Target({"kind": "llvm"})
    tvm.tirx.build(kernel, target=target, pipeline="tirx")


if __name__ == "__main__":
    test_kernel()
