import numpy as np
import tvm
from tvm.script import tirx as T


@T.prim_func
def kernel(A: T.Buffer((1,), "uint32"), B: T.Buffer((1,), "uint32"), C: T.Buffer((1,), "uint32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    v0 = B[0]
    B[0] = T.uint32(4294967280)
    C[0] = A[T.Cast("int32", v0 & T.uint32(28))]


def test_kernel():
    target = tvm.target.Target({"kind": "vulkan", "vulkan_api_version": 4202496, "max_spirv_version": 66304, "max_num_threads": 1024, "max_shared_memory_per_block": 32768, "max_per_stage_descriptor_storage_buffer": 16, "supports_int8": True, "supports_int16": True, "supports_int64": True, "supports_8bit_buffer": True, "supports_16bit_buffer": True, "supports_storage_buffer_storage_class": True})
    module = tvm.tirx.build(kernel, target=target)

    device = tvm.vulkan(0)
    A = tvm.runtime.empty((1,), "uint32", device)
    A.copyfrom(np.full(1, 0, "uint32"))
    B = tvm.runtime.empty((1,), "uint32", device)
    B.copyfrom(np.full(1, 0, "uint32"))
    C = tvm.runtime.empty((1,), "uint32", device)
    C.copyfrom(np.full(1, 0, "uint32"))
    module(A, B, C)
    np.testing.assert_array_equal(A.numpy(), np.full(1, 0, "uint32"))
    np.testing.assert_array_equal(B.numpy(), np.full(1, 4294967280, "uint32"))
    np.testing.assert_array_equal(C.numpy(), np.full(1, 0, "uint32"))


if __name__ == "__main__":
    test_kernel()
