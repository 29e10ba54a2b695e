; ModuleID = 'kernel.ll'
source_filename = "kernel.ll"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress
define ptx_kernel void @k0(ptr addrspace(1) noalias nofree writeonly align 4 captures(none) dereferenceable(4) %out0) local_unnamed_addr #0 {
entry.0:
  %l0.array = alloca [1 x i32], align 4
  %l0.local = addrspacecast ptr %l0.array to ptr addrspace(5)
  store i32 1, ptr addrspace(5) %l0.local, align 4
  br label %loop.1

loop.1:                                           ; preds = %loop.1, %entry.0
  %k0.4 = phi i32 [ 0, %entry.0 ], [ %k0.7, %loop.1 ]
  %T6 = icmp samesign ult i32 %k0.4, 2
  %k0.7 = add nuw nsw i32 %k0.4, 1
  br i1 %T6, label %loop.1, label %loop.8.preheader

loop.8.preheader:                                 ; preds = %loop.1
  %T15 = call i1 @llvm.nvvm.isspacep.global(ptr nonnull %l0.array)
  %T19 = addrspacecast ptr %l0.array to ptr addrspace(1)
  %T19.promoted = load i32, ptr addrspace(1) %T19, align 1
  br label %body.12

body.12:                                          ; preds = %loop.8.preheader, %end.17
  %0 = phi i32 [ %T19.promoted, %loop.8.preheader ], [ %1, %end.17 ]
  br i1 %T15, label %then.16, label %end.17

then.16:                                          ; preds = %body.12
  br label %end.17

end.17:                                           ; preds = %then.16, %body.12
  %1 = phi i32 [ 0, %then.16 ], [ %0, %body.12 ]
  br i1 false, label %body.12, label %end.10

end.10:                                           ; preds = %end.17
  %.lcssa = phi i32 [ %1, %end.17 ]
  store i32 %.lcssa, ptr addrspace(1) %T19, align 1
  %T21 = load i32, ptr addrspace(5) %l0.local, align 4
  store i32 %T21, ptr addrspace(1) %out0, align 4
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.nvvm.isspacep.global(ptr captures(none)) #1

attributes #0 = { mustprogress }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
