; RUN: opt -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 -mattr=+ptx80 '-passes=function(vector-combine)' -S < %s
; The pass fails within its pipeline. It was not seen to fail alone.

; ModuleID = 'kernel.cu'
source_filename = "kernel.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.uint2 = type { i32, i32 }

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @k0(ptr nofree noundef writeonly captures(none) %0, ptr nofree noundef readonly byval(%struct.uint2) align 8 captures(none) %1) local_unnamed_addr #0 {
  %3 = getelementptr inbounds nuw i8, ptr %1, i64 4
  %4 = load i32, ptr %3, align 4, !tbaa !8
  %5 = and i32 %4, 255
  %6 = add nsw i32 %5, -1
  %7 = insertelement <2 x i32> <i32 -1, i32 poison>, i32 %6, i64 1
  %8 = mul nuw nsw <2 x i32> %7, <i32 0, i32 1>
  store <2 x i32> %8, ptr %0, align 8, !tbaa !10
  ret void
}

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" "uniform-work-group-size" }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!3 = !{!4, !5, i64 0}
!4 = !{!"__libc_errno", !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!9, !5, i64 4}
!9 = !{!"_ZTS5uint2", !5, i64 0, !5, i64 4}
!10 = !{!6, !6, i64 0}
