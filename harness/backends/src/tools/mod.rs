//! Jobs for compilers and checkers. Each is keyed by the [`Installation`] of its tool.
//!
//! [`Installation`]: crate::toolchain::Installation

pub mod clang;
pub mod cuda_globals;
pub mod glslang;
pub mod llvm;
pub mod nvrtc;
pub mod ptxas;
pub mod spirv_opt;
pub mod spirv_tools;
pub mod tvm;

use std::fs;
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::worker::{Ending, Failure, subprocess};
use crate::{Artifact, Language};

/// A tool's orderly refusal of its input or flags.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{status}: {log}")]
pub struct Rejection {
    /// In the tool's own terms, such as `NVRTC_ERROR_COMPILATION` or `exit status 255`.
    pub status: String,
    pub log: String,
}

/// Runs a program that writes a SPIR-V module to the file after `-o`.
fn compile_to_spirv(mut command: Command) -> Result<Result<Vec<u32>, Rejection>, Failure> {
    const OUTPUT: &str = "output.spv";
    // Without this, a program that wrote nothing would seem to repeat its last output.
    fs::write(OUTPUT, [])?;
    command.args(["-o", OUTPUT]);
    let finished = subprocess::run(command)?;
    match finished.ending {
        Ending::Exit(0) => Ok(Ok(Artifact::new(Language::Spirv, fs::read(OUTPUT)?).words())),
        // The dynamic loader's and the shell's way to say that the program never started.
        Ending::Exit(126 | 127) => Err(Failure::Ours(finished.output)),
        Ending::Exit(_) => Ok(Err(Rejection {
            status: finished.ending.to_string(),
            log: finished.output,
        })),
        Ending::Signal(_) => Err(finished.into_crash()),
    }
}

/// Reads `13.0.88` from `Cuda compilation tools, release 13.0, V13.0.88`.
fn cuda_version(text: &str) -> Result<String, Failure> {
    text.lines()
        .find_map(|line| line.split_once("release ")?.1.split_once(", V"))
        .map(|(_, version)| version.trim().to_owned())
        .ok_or_else(|| Failure::Ours(format!("it names no CUDA release in: {}", text.trim())))
}
