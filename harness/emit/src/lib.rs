//! Lowers kernels to the source languages of the compilers under test.
//!
//! Every emitter is a pure function, and exact: a case that the reference interpreter accepts
//! under the language's profile becomes a program with the same one result.
//!
//! A kernel takes its buffers in order, and then its value parameters, each padded and aligned to
//! a power of two. Where a module holds a batch, its kernels share no symbol.

pub mod cuda;
mod expand;
pub mod glsl;
mod irreducible;
pub mod llvm;
pub mod ptx;
pub mod spirv;
pub mod tir;
mod warp;

/// The oldest NVIDIA architecture on which every kernel has its meaning. Before it, the threads of
/// a warp cannot wait for each other.
pub const OLDEST_SM: u32 = 70;

/// The entry point of the kernel at `position` in a batch, and the prefix of its other symbols.
pub fn entry(position: usize) -> String {
    format!("k{position}")
}

fn capitalised(word: impl ToString) -> String {
    let mut word = word.to_string();
    word[..1].make_ascii_uppercase();
    word
}
