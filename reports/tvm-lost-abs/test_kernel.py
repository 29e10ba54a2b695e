import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[0] = T.abs(T.Cast("int32", T.bitwise_not(T.uint64(1644159116438449546))))


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.cuda(0)
    A = tvm.runtime.empty((1,), "int32", device)
    A.copyfrom(np.full(1, 0, "int32"))
    module(A)
    np.testing.assert_array_equal(A.numpy(), np.full(1, 1502129547, "int32"))


if __name__ == "__main__":
    test_kernel()
