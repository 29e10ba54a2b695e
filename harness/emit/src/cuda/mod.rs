//! The CUDA C++ emitter.
//!
//! An expression becomes a [`value::Value`], which is made of [`term::Term`]s: C expressions that
//! may share operands. [`print::Printer`] writes them nested, with a temporary only for what is
//! shared. The prelude is derived from the finished text, so it holds nothing unused.
//!
//! | Spelling | [`Dialect::Nvrtc`] | [`Dialect::Clang`] |
//! |---|---|---|
//! | none | a vector is a struct, computed lane by lane | the same |
//! | `@packed` | small lanes share words, under CUDA's SIMD intrinsics | clang's own vectors |
//! | `@fused` | ignored | clang's own vectors |

mod access;
mod declaration;
mod expression;
mod loops;
mod name;
mod packed;
mod prelude;
mod print;
mod scalar;
mod simd;
mod statement;
mod term;
mod types;
mod value;
mod warp;

use warpsmith_reference::Checked;

/// The compiler that the source is written for. Neither needs a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// NVRTC and nvcc.
    Nvrtc,
    /// `clang -x cuda --cuda-device-only -nocudainc -nocudalib`
    Clang,
}

/// Writes one source file, with the `extern "C"` kernel [`crate::entry`]`(i)` for case `i`.
pub fn emit(cases: &[&Checked], dialect: Dialect) -> String {
    emit_for(cases, dialect, crate::OLDEST_SM)
}

/// As [`emit`], with the intrinsics of the architecture `sm_{sm}`.
pub fn emit_for(cases: &[&Checked], dialect: Dialect, sm: u32) -> String {
    let items = cases.iter().enumerate();
    let items = items.flat_map(|(position, case)| declaration::items(case, position, dialect, sm));
    let code = items.collect::<Vec<_>>().join("\n");
    prelude::complete(code, dialect)
}
