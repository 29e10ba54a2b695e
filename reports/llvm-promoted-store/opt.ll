; ModuleID = 'kernel.ll'
source_filename = "kernel.ll"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write)
define ptx_kernel void @k0(ptr addrspace(1) noalias nofree writeonly align 4 captures(none) dereferenceable(4) initializes((0, 4)) %out0) local_unnamed_addr #0 {
entry.0:
  store i32 0, ptr addrspace(1) %out0, align 4
  ret void
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write) }
