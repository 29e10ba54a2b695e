//! Kernels and pass lists for SPIRV-Tools' optimiser, guided by its edges.

#![no_main]

warpsmith_fuzz::kernel_target!(SpirvOpt);
