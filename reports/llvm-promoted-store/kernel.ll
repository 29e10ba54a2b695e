target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k0(ptr addrspace(1) noalias align 4 dereferenceable(4) %out0) mustprogress {
entry.0:
  %l0.array = alloca [1 x i32], align 4
  %l0.local = addrspacecast ptr %l0.array to ptr addrspace(5)
  br label %loop.1

loop.1:
  %k0.4 = phi i32 [ 0, %entry.0 ], [ %k0.7, %body.5 ]
  %T6 = icmp ult i32 %k0.4, 2
  br i1 %T6, label %body.5, label %end.3

body.5:
  store i32 1, ptr addrspace(5) %l0.local, align 4
  %k0.7 = add i32 %k0.4, 1
  br label %loop.1

end.3:
  br label %loop.8

loop.8:
  %k1.11 = phi i32 [ 1, %end.3 ], [ %k1.20, %end.17 ]
  %T13 = icmp sgt i32 %k1.11, 0
  br i1 %T13, label %body.12, label %end.10

body.12:
  %T14 = addrspacecast ptr addrspace(5) %l0.local to ptr
  %T15 = call i1 @llvm.nvvm.isspacep.global(ptr %T14)
  br i1 %T15, label %then.16, label %end.17

then.16:
  %T18 = addrspacecast ptr addrspace(5) %l0.local to ptr
  %T19 = addrspacecast ptr %T18 to ptr addrspace(1)
  store i32 0, ptr addrspace(1) %T19, align 4
  br label %end.17

end.17:
  %k1.20 = add nsw i32 %k1.11, -1
  br label %loop.8

end.10:
  %T21 = load i32, ptr addrspace(5) %l0.local, align 4
  store i32 %T21, ptr addrspace(1) %out0, align 4
  ret void
}

declare i1 @llvm.nvvm.isspacep.global(ptr)
