; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 -mattr=+ptx80 -O2 < %s

; ModuleID = 'kernel.cu'
source_filename = "kernel.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: write)
define dso_local ptx_kernel void @k0(ptr nofree noundef writeonly captures(none) %0, ptr nofree noundef writeonly captures(none) %1) local_unnamed_addr #0 {
  br label %3

3:                                                ; preds = %2, %12
  %4 = phi i16 [ 0, %2 ], [ %51, %12 ]
  %5 = phi i16 [ 0, %2 ], [ %53, %12 ]
  %6 = phi i16 [ 7, %2 ], [ %13, %12 ]
  %7 = phi i16 [ 0, %2 ], [ %55, %12 ]
  %8 = and i16 %6, 1
  %9 = add nuw nsw i16 %8, 1
  br label %15

10:                                               ; preds = %12
  store i16 %53, ptr %0, align 4, !tbaa !8
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 2
  store i16 %51, ptr %11, align 2, !tbaa !8
  store i16 %55, ptr %1, align 2, !tbaa !8
  ret void

12:                                               ; preds = %49
  %13 = add nsw i16 %6, -1
  %14 = icmp samesign ugt i16 %6, 1
  br i1 %14, label %3, label %10, !llvm.loop !10

15:                                               ; preds = %49, %3
  %16 = phi i32 [ 0, %3 ], [ %58, %49 ]
  %17 = phi i16 [ %4, %3 ], [ %51, %49 ]
  %18 = phi i16 [ %5, %3 ], [ %53, %49 ]
  %19 = phi i16 [ 7, %3 ], [ %56, %49 ]
  %20 = phi i16 [ %7, %3 ], [ %55, %49 ]
  %21 = add i32 %16, 11
  %22 = lshr i32 %21, 1
  %23 = and i32 %22, 2147483646
  %24 = insertelement <2 x i16> <i16 poison, i16 0>, i16 %20, i64 0
  %25 = insertelement <2 x i16> <i16 poison, i16 0>, i16 %18, i64 0
  %26 = insertelement <2 x i16> <i16 poison, i16 0>, i16 %17, i64 0
  %27 = insertelement <2 x i32> poison, i32 %22, i64 0
  %28 = shufflevector <2 x i32> %27, <2 x i32> poison, <2 x i32> zeroinitializer
  %29 = insertelement <2 x i16> poison, i16 %19, i64 0
  %30 = shufflevector <2 x i16> %29, <2 x i16> poison, <2 x i32> zeroinitializer
  %31 = add nuw nsw <2 x i16> %30, <i16 0, i16 2>
  br label %32

32:                                               ; preds = %32, %15
  %33 = phi i32 [ 0, %15 ], [ %46, %32 ]
  %34 = phi <2 x i16> [ %24, %15 ], [ %43, %32 ]
  %35 = phi <2 x i16> [ %31, %15 ], [ %47, %32 ]
  %36 = phi <2 x i16> [ %25, %15 ], [ %44, %32 ]
  %37 = phi <2 x i16> [ %26, %15 ], [ %45, %32 ]
  %38 = insertelement <2 x i32> poison, i32 %33, i64 0
  %39 = shufflevector <2 x i32> %38, <2 x i32> poison, <2 x i32> zeroinitializer
  %40 = or disjoint <2 x i32> %39, <i32 0, i32 1>
  %41 = icmp ule <2 x i32> %40, %28
  %42 = tail call <2 x i16> @llvm.masked.urem.v2i16(<2 x i16> splat (i16 2), <2 x i16> %35, <2 x i1> %41)
  %43 = xor <2 x i16> %42, %34
  %44 = xor <2 x i16> %36, splat (i16 1)
  %45 = xor <2 x i16> %37, splat (i16 1)
  %46 = add nuw i32 %33, 2
  %47 = add nuw nsw <2 x i16> %35, splat (i16 4)
  %48 = icmp eq i32 %33, %23
  br i1 %48, label %49, label %32, !llvm.loop !12

49:                                               ; preds = %32
  %50 = select <2 x i1> %41, <2 x i16> %45, <2 x i16> %37
  %51 = tail call i16 @llvm.vector.reduce.xor.v2i16(<2 x i16> %50)
  %52 = select <2 x i1> %41, <2 x i16> %44, <2 x i16> %36
  %53 = tail call i16 @llvm.vector.reduce.xor.v2i16(<2 x i16> %52)
  %54 = select <2 x i1> %41, <2 x i16> %43, <2 x i16> %34
  %55 = tail call i16 @llvm.vector.reduce.xor.v2i16(<2 x i16> %54)
  %56 = add nsw i16 %19, -1
  %57 = icmp samesign ugt i16 %56, %9
  %58 = add i32 %16, 1
  br i1 %57, label %15, label %12, !llvm.loop !15
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare <2 x i16> @llvm.masked.urem.v2i16(<2 x i16>, <2 x i16>, <2 x i1>) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.vector.reduce.xor.v2i16(<2 x i16>) #2

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: write) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" "uniform-work-group-size" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!8 = !{!9, !9, i64 0}
!9 = !{!"short", !6, i64 0}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.mustprogress"}
!12 = distinct !{!12, !11, !13, !14}
!13 = !{!"llvm.loop.isvectorized", i32 1}
!14 = !{!"llvm.loop.unroll.runtime.disable"}
!15 = distinct !{!15, !11}
