target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k0(ptr addrspace(1) noalias align 8 dereferenceable(8) %out0, <2 x i32> noundef %p0) {
  %T1 = zext <2 x i32> %p0 to <2 x i64>
  %T2 = zext <2 x i32> <i32 1048576, i32 1> to <2 x i64>
  %T3 = mul nuw <2 x i64> %T1, %T2
  %T4 = lshr <2 x i64> %T3, splat (i64 32)
  %T5 = trunc <2 x i64> %T4 to <2 x i32>
  store <2 x i32> %T5, ptr addrspace(1) %out0, align 8
  ret void
}
