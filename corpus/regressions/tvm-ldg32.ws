warpsmith 1
threads 4
option tvm_ldg32 = "on"
buffer a: i32[4] = [5, 6, 7, 8]
buffer out: i32[4]
kernel { out[gid] = when(lt(gid, 3), a[gid], 0) }
