//! Loops and the jumps out of them, guided by the compiler's output.

#![no_main]

warpsmith_fuzz::kernel_target!(Loops);
