import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((1,), "int32"), C: T.Buffer((1,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    v0: T.let = A[0]
    v1: T.let = B[0]
    v2: T.let = T.if_then_else(T.int32(0) <= v1, v0 + v0, T.int32(0))
    C[0] = v2


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.cuda(0)
    A = tvm.runtime.empty((1,), "int32", device)
    A.copyfrom(np.full(1, 2147483646, "int32"))
    B = tvm.runtime.empty((1,), "int32", device)
    B.copyfrom(np.full(1, -1, "int32"))
    C = tvm.runtime.empty((1,), "int32", device)
    C.copyfrom(np.full(1, 0, "int32"))
    module(A, B, C)
    np.testing.assert_array_equal(A.numpy(), np.full(1, 2147483646, "int32"))
    np.testing.assert_array_equal(B.numpy(), np.full(1, -1, "int32"))
    np.testing.assert_array_equal(C.numpy(), np.full(1, 0, "int32"))


if __name__ == "__main__":
    test_kernel()
