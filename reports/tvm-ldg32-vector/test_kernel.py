import tvm
from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def kernel(A: T.Buffer((1,), "uint32"), B: T.Buffer((1,), "int32x2"), C: T.Buffer((1,), "int32x2")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    m0 = T.alloc_buffer((2,), "int32", scope="local")
    m0[T.Ramp(0, 1, 2)] = T.Broadcast(T.int32(0), 2)
    m1 = T.alloc_buffer((1,), "bool", scope="local")
    m1[0] = T.bool(False)
    while m1[0]:
        C[0] = m0[T.Ramp(0, 1, 2)]
        m0[T.Ramp(0, 1, 2)] = T.if_then_else(A[0] != T.uint32(0), B[0], T.Broadcast(T.int32(0), 2))
        m1[0] = T.bool(False)


def test_kernel():
    target = tvm.target.Target({"kind": "cuda", "arch": "sm_80"})
    with tvm.transform.PassContext(config={"tirx.s_tir.ldg32": True}):
        tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
