import tvm
from tvm.script import tirx as T


@T.prim_func
def kernel(A: T.Buffer((2,), "int32")):
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    for i0 in T.serial(T.int32(0), T.int32(2)):
        m1 = T.alloc_buffer((2,), "int32", scope="local")
        if T.bool(False):
            for l2 in range(2):
                m1[l2] = T.int32(0)
        else:
            m3 = T.alloc_buffer((2,), "int32", scope="local")
            m3[0] = T.int32(19164)
            m3[1] = T.int32(0)
            for l4 in range(2):
                m1[l4] = m3[l4]
        for l5 in range(2):
            A[l5] = m1[l5]


def test_kernel():
    target = tvm.target.Target({"kind": "vulkan", "vulkan_api_version": 4202496, "max_spirv_version": 66304, "max_num_threads": 1024, "max_shared_memory_per_block": 32768, "max_per_stage_descriptor_storage_buffer": 16, "supports_int8": True, "supports_int16": True, "supports_int64": True, "supports_8bit_buffer": True, "supports_16bit_buffer": True, "supports_storage_buffer_storage_class": True})
    with tvm.transform.PassContext(config={"tirx.UnrollLoop": {"auto_max_step": 64, "explicit_unroll": True}}):
        tvm.tirx.build(kernel, target=target)


if __name__ == "__main__":
    test_kernel()
