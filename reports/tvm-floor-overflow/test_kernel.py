import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "int64x2")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    A[0] = T.Broadcast(T.int64(-9223372036854775808), 2) // T.Shuffle([T.int64(11), T.int64(1)], [0, 1])


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.cuda(0)
    A = tvm.runtime.empty((1,), "int64x2", device)
    A.copyfrom(np.full(2, 0, "int64").reshape(-1, 2))
    module(A)
    np.testing.assert_array_equal(A.numpy(), np.array([-838488366986797801, -9223372036854775808], "int64").reshape(-1, 2))


if __name__ == "__main__":
    test_kernel()
