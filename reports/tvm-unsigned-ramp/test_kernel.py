import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint32"), B: T.Buffer((1,), "uint32x2")):
    for bx in range(1):
        for tx in range(1):
            B[0] = T.Ramp(T.if_then_else(A[0] != T.uint32(0), T.uint32(0), T.uint32(0)), T.uint32(0), 2)


def test_kernel():
    target = tvm.target.Target({"kind": "llvm"})
    tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
