import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    v0: T.let = T.uint32(0)
    A[0] = T.if_then_else(v0 >= T.uint32(1), T.uint32(0), T.uint32(0))


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
