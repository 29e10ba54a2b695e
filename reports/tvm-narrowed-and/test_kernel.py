import unittest

import tvm
from tvm.script import tirx as T


@T.prim_func
def kernel(A: T.Buffer((1,), "int32"), B: T.Buffer((1,), "int64")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    v0 = T.Cast("int64", A[0])
    B[0] = (~v0) & T.int64(0)


def test_kernel():
    if not tvm.runtime.enabled("vulkan"):
        raise unittest.SkipTest("a TVM without vulkan does not check the code that it makes")
    target = tvm.target.Target({"kind": "vulkan", "vulkan_api_version": 4202496, "max_spirv_version": 66304, "max_num_threads": 1024, "max_shared_memory_per_block": 32768, "max_per_stage_descriptor_storage_buffer": 16, "supports_int8": True, "supports_int16": True, "supports_int64": True, "supports_8bit_buffer": True, "supports_16bit_buffer": True, "supports_storage_buffer_storage_class": True})
    tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
