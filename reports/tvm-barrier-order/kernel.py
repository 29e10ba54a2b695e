@T.prim_func
def kernel():
    bx = T.launch_thread("blockIdx.x", 1)
    tx = T.launch_thread("threadIdx.x", 1)
    T.tvm_storage_sync("shared")
