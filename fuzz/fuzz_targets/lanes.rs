//! Vectors, their lanes and shuffles, guided by the compiler's output.

#![no_main]

warpsmith_fuzz::kernel_target!(Lanes);
