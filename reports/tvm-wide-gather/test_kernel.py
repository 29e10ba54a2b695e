import unittest

import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((9,), "uint8"), B: T.Buffer((1,), "uint8x8")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    B[0] = A[T.Ramp(1, 1, 8)]


def test_kernel():
    if not tvm.runtime.enabled("cuda"):
        raise unittest.SkipTest("a TVM without cuda does not check the code that it makes")
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
