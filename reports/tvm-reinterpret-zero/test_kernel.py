import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint8")):
    for bx in range(1):
        for tx in range(1):
            A[0] = T.reinterpret("uint8", T.int8(0))


def test_kernel():
    target = tvm.target.Target({"kind": "llvm"})
    tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
