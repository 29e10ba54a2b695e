//! What a chain says of one case.

use serde::{Deserialize, Serialize};
use warpsmith_emulate::Buffer;

use crate::toolchain::Installation;
use crate::{Compiled, Extent};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    /// A tool says on purpose that it lacks something, or an emulator does.
    Unsupported(String),
    Fail(Box<Failure>),
    /// warpsmith is at fault, and no compiler.
    Error(String),
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Kind {
    /// The tool died, or ran out of memory.
    Crash,
    /// The tool, or the code that it made, did not end.
    Hang,
    RejectsValid,
    /// The tool's output breaks a rule of its language.
    InvalidOutput,
    /// The compiled kernel accesses memory out of bounds, misaligned or in the wrong space.
    BadAccess,
    WrongResult,
    /// The generated source has undefined behaviour or a race when it runs on the host.
    Sanitizer,
}

/// A compiler's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: Kind,
    /// The stage to blame, or `vulkan-driver`.
    pub stage: &'static str,
    pub tool: Installation,
    /// The message and stack, without whatever differs between two kernels that hit one bug.
    /// It is empty for a wrong value.
    pub signature: String,
    /// The message as it was given.
    pub detail: String,
    /// The buffers of a kernel that ran to its end.
    pub actual: Option<Vec<Buffer>>,
    /// Whether it showed in running the kernel, where unrelated bugs look alike.
    pub at_run_time: bool,
    /// The least that a check must do to see it.
    pub extent: Extent,
    /// The code that ran wrongly, if the blamed stage makes PTX.
    pub compiled: Option<Compiled>,
}

impl Failure {
    /// Whether a compiler hangs, so that each further check waits out the time limit.
    pub fn is_endless(&self) -> bool {
        self.kind == Kind::Hang && !self.at_run_time
    }
}

impl Verdict {
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Fail(failure) => Some(failure),
            _ => None,
        }
    }

    /// Whether this is a failure that looks like `other`.
    pub fn repeats(&self, other: &Failure) -> bool {
        self.failure().is_some_and(|failure| {
            (failure.kind, failure.stage) == (other.kind, other.stage)
                && failure.signature == other.signature
        })
    }
}
