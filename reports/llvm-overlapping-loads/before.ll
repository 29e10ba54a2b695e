; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 -mattr=+ptx80 -O2 < %s

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k0(ptr addrspace(1) noalias align 16 dereferenceable(4) %in0, ptr addrspace(1) noalias align 4 dereferenceable(4) %out0) {
  %T1 = getelementptr inbounds i8, ptr addrspace(1) %in0, i64 1
  %T2 = load i8, ptr addrspace(1) %T1, align 1
  %T3 = sext i8 %T2 to i64
  %T4 = icmp ne i64 %T3, 0
  %T5 = zext i1 %T4 to i32
  %T6 = and i32 %T5, 2
  %T7 = zext i32 %T6 to i64
  %T8 = getelementptr inbounds i8, ptr addrspace(1) %in0, i64 %T7
  %T9 = load <4 x i8>, ptr addrspace(1) %T8, align 4
  store <4 x i8> %T9, ptr addrspace(1) %out0, align 4
  ret void
}
