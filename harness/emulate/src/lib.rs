//! Interpreters for the output of GPU compilers.
//!
//! This crate uses no other part of warpsmith, so that a slip in the reference interpreter cannot
//! hide by being made here too.

mod bits;
mod block;
mod launch;
pub mod llvm;
mod memory;
pub mod ptx;
pub mod spirv;
mod trap;
mod warp;

pub use launch::{Argument, Buffer, Launch, Schedule, Trap, TrapKind};

/// Every emulator runs at least so many instructions before it traps a launch as a hang.
pub const STEPS_PER_THREAD: u64 = 4_000_000;
pub const STEPS_PER_LAUNCH: u64 = 100_000_000;
