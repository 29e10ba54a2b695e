import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint8"), B: T.Buffer((1,), "uint8")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    B[0] = T.min(T.uint8(253) + A[0], T.uint8(247))


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.cuda(0)
    A = tvm.runtime.empty((1,), "uint8", device)
    A.copyfrom(np.full(1, 128, "uint8"))
    B = tvm.runtime.empty((1,), "uint8", device)
    B.copyfrom(np.full(1, 0, "uint8"))
    module(A, B)
    np.testing.assert_array_equal(A.numpy(), np.full(1, 128, "uint8"))
    np.testing.assert_array_equal(B.numpy(), np.full(1, 125, "uint8"))


if __name__ == "__main__":
    test_kernel()
