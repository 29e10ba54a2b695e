//! Tests of the `warpsmith` executable, in one binary to keep linking short.

mod cli;
mod cluster;
mod config;
mod cuda;
mod emulator;
mod fixtures;
mod host;
mod hunt;
mod known;
mod llvm;
mod merge;
mod pack;
mod report;
mod repro;
mod run;
mod shaders;
mod toolchain;
mod triage;
mod tvm;
mod unattended;
mod vulkan;
mod worker;
