import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((2,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    m0 = T.alloc_buffer((2,), "bool", scope="local")
    for l1 in T.vectorized(2):
        m0[l1] = T.bool(False)
    for l2 in T.vectorized(2):
        A[l2] = T.Cast("int32", m0[l2])


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.cuda(0)
    A = tvm.runtime.empty((2,), "int32", device)
    A.copyfrom(np.full(2, 0, "int32"))
    module(A)
    np.testing.assert_array_equal(A.numpy(), np.full(2, 0, "int32"))


if __name__ == "__main__":
    test_kernel()
