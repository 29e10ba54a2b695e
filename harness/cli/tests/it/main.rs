//! Tests of the `warpsmith` executable, in one binary to keep linking short.

mod cli;
mod cuda;
mod emulator;
mod fixtures;
mod host;
mod hunt;
mod known;
mod llvm;
mod report;
mod repro;
mod run;
mod shaders;
mod toolchain;
mod triage;
mod tvm;
mod vulkan;
mod worker;
