import unittest

import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((1,), "int32"), C: T.Buffer((1,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    C[0] = T.max(A[0] + T.int32(-2147483648), B[0])


def test_kernel():
    if not tvm.runtime.enabled("cuda"):
        raise unittest.SkipTest("a TVM without cuda does not check the code that it makes")
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
