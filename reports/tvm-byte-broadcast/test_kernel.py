import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((2,), "int8x4")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 2)
    A[tx] = T.Cast("int8x4", T.Broadcast(T.Cast("uint32", tx), 4))


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
