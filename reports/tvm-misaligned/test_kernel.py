import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((3,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[T.Ramp(1, 1, 2)] = T.Broadcast(T.uint32(0), 2)


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.cuda(0)
    A = tvm.runtime.empty((3,), "uint32", device)
    A.copyfrom(np.full(3, 0, "uint32"))
    module(A)
    np.testing.assert_array_equal(A.numpy(), np.full(3, 0, "uint32"))


if __name__ == "__main__":
    test_kernel()
