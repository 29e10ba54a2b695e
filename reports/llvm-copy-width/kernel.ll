target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k0(ptr addrspace(1) noalias align 16 dereferenceable(16) %out0, <3 x i64> noundef %p0) {
  %T1 = call <3 x i64> @llvm.cttz.v3i64(<3 x i64> %p0, i1 false)
  %T2 = icmp ult <3 x i64> splat (i64 1), %T1
  %T3 = zext <3 x i1> %T2 to <3 x i32>
  store <3 x i32> %T3, ptr addrspace(1) %out0, align 4
  ret void
}

declare <3 x i64> @llvm.cttz.v3i64(<3 x i64>, i1)
