import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((2,), "uint32"), B: T.Buffer((1,), "int32"), C: T.Buffer((6,), "int32"), D: T.Buffer((2,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 2)
    C[T.Ramp(T.Cast("int32", A[tx]), 1, 2)] = T.Broadcast(T.int32(0), 2)
    D[tx] = T.if_then_else(T.Cast("uint32", tx) != T.uint32(0), C[5], B[0])


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.cuda(0)
    A = tvm.runtime.empty((2,), "uint32", device)
    A.copyfrom(np.array([0, 4], "uint32"))
    B = tvm.runtime.empty((1,), "int32", device)
    B.copyfrom(np.full(1, 0, "int32"))
    C = tvm.runtime.empty((6,), "int32", device)
    C.copyfrom(np.full(6, 7, "int32"))
    D = tvm.runtime.empty((2,), "int32", device)
    D.copyfrom(np.full(2, 0, "int32"))
    module(A, B, C, D)
    np.testing.assert_array_equal(A.numpy(), np.array([0, 4], "uint32"))
    np.testing.assert_array_equal(B.numpy(), np.full(1, 0, "int32"))
    np.testing.assert_array_equal(C.numpy(), np.array([0, 0, 7, 7, 0, 0], "int32"))
    np.testing.assert_array_equal(D.numpy(), np.full(2, 0, "int32"))


if __name__ == "__main__":
    test_kernel()
