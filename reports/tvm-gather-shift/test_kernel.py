import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((5,), "int8"), B: T.Buffer((1,), "int8x4")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    B[0] = A[T.Ramp(1, 1, 4)]


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.cuda(0)
    A = tvm.runtime.empty((5,), "int8", device)
    A.copyfrom(np.full(5, -1, "int8"))
    B = tvm.runtime.empty((1,), "int8x4", device)
    B.copyfrom(np.full(4, 0, "int8").reshape(-1, 4))
    module(A, B)
    np.testing.assert_array_equal(A.numpy(), np.full(5, -1, "int8"))
    np.testing.assert_array_equal(B.numpy(), np.full(4, -1, "int8").reshape(-1, 4))


if __name__ == "__main__":
    test_kernel()
