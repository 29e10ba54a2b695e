//! LLVM's optimiser and NVPTX back end, as libLLVM or as the programs `opt` and `llc`.
//!
//! Both forms give the same replies. One of LLVM's fatal errors or failed assertions is a crash,
//! with the message in its output.

mod api;
mod library;
mod passes;
pub(super) mod program;
mod programs;
pub(crate) mod targets;

use serde::{Deserialize, Serialize};

pub use passes::{PASSES, Pass};
pub use targets::TRIPLE;

use super::Rejection;
use crate::toolchain::Installation;
use crate::worker::{Failure, Host, Job};
use library::Library;
use programs::Programs;

/// If this variable names a file in a worker's environment, libLLVM's optimisation remarks are
/// appended to it.
pub const REMARKS: &str = "WARPSMITH_REMARKS";

/// Verifies `ir`, runs `pipeline` on it, and verifies the result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Optimise {
    pub ir: String,
    /// As for `opt -passes=`. An empty one runs nothing.
    pub pipeline: String,
    /// 90 for `sm_90`.
    pub sm: u32,
    /// 80 for PTX 8.0.
    pub ptx_version: u32,
}

/// As [`Optimise`], but skips every optional pass after the first `limit`.
///
/// Passes that LLVM requires, such as `always-inline`, are neither counted nor skipped. With
/// libLLVM each job costs a new worker, and a crash's output has the `BISECT:` lines too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bisect {
    pub optimise: Optimise,
    pub limit: u32,
}

/// Where a [`Bisect`] stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prefix {
    pub ir: String,
    /// How many passes ran. It is below the limit only if the pipeline ended.
    pub count: u32,
    pub last: Option<Pass>,
    /// The first pass that was skipped.
    pub next: Option<Pass>,
}

/// Verifies `ir` and compiles it to PTX.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Codegen {
    pub ir: String,
    /// 0 to 3, as for `llc -O`.
    pub level: u8,
    pub sm: u32,
    pub ptx_version: u32,
}

/// Lists the architectures from `sm_70` on, in ascending order, each with a PTX version that suits
/// it: `(90, 80)` for `sm_90` and PTX 8.0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Architectures;

#[derive(Serialize, Deserialize)]
pub(crate) struct Version;

/// Why a pipeline gave no IR. Each variant holds LLVM's message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("the input does not parse or verify: {0}")]
    Input(String),
    #[error("the pipeline does not parse: {0}")]
    Pipeline(String),
    #[error("the output fails the verifier: {0}")]
    Output(String),
}

pub struct Llvm(Form);

enum Form {
    Library(Box<Library>),
    Programs(Programs),
}

impl Host for Llvm {
    type Key = Installation;

    fn describe(installation: &Installation) -> String {
        installation.location()
    }

    fn load(installation: &Installation) -> Result<Self, Failure> {
        let path = &installation.path;
        Ok(Self(match Programs::beside(path) {
            Some(programs) => Form::Programs(programs?),
            None => Form::Library(Box::new(Library::open(path)?)),
        }))
    }

    fn poisoned(&self) -> bool {
        matches!(&self.0, Form::Library(library) if library.is_altered())
    }
}

impl Job for Optimise {
    type Host = Llvm;
    type Reply = Result<String, Refusal>;

    fn run(self, llvm: &mut Llvm) -> Result<Self::Reply, Failure> {
        match &llvm.0 {
            Form::Library(library) => library.optimise(&self),
            Form::Programs(programs) => Ok(programs.optimise(&self, None)?.map(|(ir, _)| ir)),
        }
    }
}

impl Job for Bisect {
    type Host = Llvm;
    type Reply = Result<Prefix, Refusal>;

    fn run(self, llvm: &mut Llvm) -> Result<Self::Reply, Failure> {
        let flag = bisect_flag(self.limit);
        let reply = match &mut llvm.0 {
            Form::Library(library) => library.optimise_with(&self.optimise, &flag)?,
            Form::Programs(programs) => programs.optimise(&self.optimise, Some(&flag))?,
        };
        Ok(reply.map(|(ir, log)| Prefix::new(ir, &log)))
    }
}

pub(super) fn bisect_flag(limit: u32) -> String {
    // LLVM reads the limit as an `int`, and takes the greatest one to mean no bisection.
    format!("-opt-bisect-limit={}", limit.min(i32::MAX as u32 - 1))
}

impl Prefix {
    pub(super) fn new(ir: String, log: &str) -> Self {
        let mut ran = Pass::in_log(log, "running");
        Self {
            ir,
            count: ran.len() as u32,
            last: ran.pop(),
            next: Pass::in_log(log, "NOT running").into_iter().next(),
        }
    }
}

impl Job for Codegen {
    type Host = Llvm;
    type Reply = Result<String, Rejection>;

    fn run(self, llvm: &mut Llvm) -> Result<Self::Reply, Failure> {
        if self.level > 3 {
            let level = self.level;
            return Err(Failure::Ours(format!("a level is 0 to 3, not {level}")));
        }
        let reply = match &llvm.0 {
            Form::Library(library) => library.codegen(&self)?,
            Form::Programs(programs) => programs.codegen(&self)?,
        };
        let status = "error".to_owned();
        Ok(reply.map_err(|log| Rejection { status, log }))
    }
}

impl Job for Architectures {
    type Host = Llvm;
    type Reply = Vec<(u32, u32)>;

    fn run(self, llvm: &mut Llvm) -> Result<Self::Reply, Failure> {
        targets::in_help(&match &mut llvm.0 {
            Form::Library(library) => library.target_help()?,
            Form::Programs(programs) => programs.target_help()?,
        })
    }
}

impl Job for Version {
    type Host = Llvm;
    type Reply = String;

    fn run(self, llvm: &mut Llvm) -> Result<String, Failure> {
        match &llvm.0 {
            Form::Library(library) => Ok(library.version()),
            Form::Programs(programs) => programs.version(),
        }
    }
}
