//! Pointers, conversions and space tests, guided by the compiler's output.

#![no_main]

warpsmith_fuzz::kernel_target!(AddressSpaces);
