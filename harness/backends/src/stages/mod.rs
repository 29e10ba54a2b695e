//! A stage turns one kind of artifact into another, or checks it. Backends share stages.

mod clang;
mod glslang;
mod llvm;
mod nvrtc;
pub mod pipeline;
mod ptxas;
mod spirv_opt;
pub mod spirv_passes;
mod spirv_val;
pub(crate) mod tvm;

pub(crate) use clang::{Clang, ClangFrontEnd, Codegen};
pub(crate) use glslang::Glslang;
pub(crate) use llvm::{Llc, Opt};
pub(crate) use nvrtc::Nvrtc;
pub(crate) use ptxas::Ptxas;
pub(crate) use spirv_opt::SpirvOpt;
pub(crate) use spirv_val::SpirvVal;
pub(crate) use tvm::Tvm;

use std::time::Duration;

use crate::options::{self, Knob, Options};
use crate::toolchain::{Installation, Release, Tool};
use crate::tools::{self, Rejection};
use crate::worker::{self, Death, Host, Job, Pool};
use crate::{Artifact, Language, SetupError};

pub trait Stage: Sync {
    fn name(&self) -> &'static str;

    fn tool(&self) -> Tool;

    /// `None` for a stage that only checks.
    fn output(&self) -> Option<Language>;

    /// Whether it looks for a fault that any kernel would show, so that a sample will do.
    fn is_sampled(&self) -> bool {
        false
    }

    fn knobs(&self) -> &'static [Knob] {
        &[]
    }

    /// The CPU time after which a call hangs, where a module of many kernels has `limit`.
    fn patience(&self, limit: Duration) -> Duration {
        limit
    }

    /// Makes sure that this build can do the stage's work, and asks what it can target.
    /// Of stages in a row that share a tool, only the first is asked.
    fn probe(&self, _: &Pool, _: &Installation) -> Result<Option<Vec<Architecture>>, SetupError> {
        Ok(None)
    }

    /// The options that this build allows only one value of. It fails if the build is unfit.
    fn dictates(&self, _: &Pool, _: &Installation) -> Result<Options, SetupError> {
        Ok(Options::new())
    }

    /// The release to use unless the user or the machine has another.
    fn default_release(&self) -> Release {
        self.tool().default_release()
    }

    /// What the options come to on the tool's command line.
    fn flags(&self, setting: &Setting) -> Vec<String>;

    /// Returns the bytes of the output, which are ignored if there is no [`Stage::output`].
    fn run(&self, call: &Call, input: &Artifact) -> Result<Vec<u8>, Stop>;

    /// What a stage that only checks looks at, if it makes that itself.
    fn examined(&self, _: &Call, _input: &Artifact) -> Result<Option<Artifact>, Stop> {
        Ok(None)
    }

    /// The stage's LLVM passes, if it has any that can be stopped midway.
    fn passes(&self) -> Option<&dyn Passes> {
        None
    }
}

pub trait Passes {
    /// The IR after the first `limit` optional passes.
    fn prefix(
        &self,
        call: &Call,
        input: &Artifact,
        limit: u32,
    ) -> Result<tools::llvm::Prefix, Stop>;

    /// Runs only `pipeline`, if the tool can.
    fn only(&self, _: &Call, _ir: &str, _pipeline: &str) -> Option<Result<String, Stop>> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    /// 90 for `sm_90`.
    pub sm: u32,
    /// 80 for PTX 8.0, where the tool must be told.
    pub ptx_version: Option<u32>,
}

/// One build of a stage's tool, with the options of one batch.
pub struct Setting<'a> {
    pub(crate) installation: &'a Installation,
    pub(crate) architectures: &'a [Architecture],
    pub(crate) options: &'a Options,
}

/// What a stage needs to run its tool on one batch.
pub struct Call<'a> {
    pub(crate) pool: &'a Pool,
    pub(crate) setting: Setting<'a>,
    /// Whether the batch is one kernel.
    pub(crate) alone: bool,
    /// See [`crate::Chain::expect_hangs`].
    pub(crate) has_hung: bool,
    /// See [`Stage::patience`].
    pub(crate) cpu: Duration,
}

/// Why a stage gave no output.
#[derive(Debug)]
pub enum Stop {
    Died(Death),
    /// The tool refused its input, and there is no reason to doubt the input.
    Rejected(Rejection),
    /// The tool says which rule of the language its input breaks.
    BadInput(String),
    /// What the tool made breaks this rule.
    BadOutput(String),
    /// The tool says on purpose that it lacks something.
    Unsupported(String),
    /// Nothing can be said about the tool.
    Error(worker::Error),
}

fn without_ptx(numbers: Vec<u32>) -> Option<Vec<Architecture>> {
    let ptx_version = None;
    Some(
        numbers
            .into_iter()
            .map(|sm| Architecture { sm, ptx_version })
            .collect(),
    )
}

fn with_ptx(pairs: Vec<(u32, u32)>) -> Option<Vec<Architecture>> {
    let architecture = |(sm, version)| Architecture {
        sm,
        ptx_version: Some(version),
    };
    Some(pairs.into_iter().map(architecture).collect())
}

impl Setting<'_> {
    fn sm(&self) -> u32 {
        options::architecture(self.options)
    }

    fn ptx_version(&self) -> u32 {
        let found = self.architectures.iter().find(|one| one.sm == self.sm());
        let version = found.and_then(|one| one.ptx_version);
        version.expect("a chain settles on an architecture that its stages have")
    }
}

impl Call<'_> {
    fn run<J>(&self, job: &J) -> Result<J::Reply, Stop>
    where
        J: Job<Host: Host<Key = Installation>>,
    {
        let (pool, tool) = (self.pool, self.setting.installation);
        let reply = match self.alone && self.has_hung {
            true => pool.call_within(self.cpu / 10, tool, job),
            false => confirmed_within(pool, self.cpu, tool, job, self.alone),
        };
        reply.map_err(Stop::Error)?.map_err(Stop::Died)
    }
}

/// Calls a job. One kernel that exceeds a limit gets a second try in a fresh worker, since the
/// first may have carried the leaks of earlier requests.
pub(crate) fn confirmed<J: Job>(
    pool: &Pool,
    key: &<J::Host as Host>::Key,
    job: &J,
    alone: bool,
) -> Result<Result<J::Reply, Death>, worker::Error> {
    confirmed_within(pool, pool.limits().cpu, key, job, alone)
}

fn confirmed_within<J: Job>(
    pool: &Pool,
    cpu: Duration,
    key: &<J::Host as Host>::Key,
    job: &J,
    alone: bool,
) -> Result<Result<J::Reply, Death>, worker::Error> {
    match pool.call_within(cpu, key, job)? {
        Err(Death::Hang { .. } | Death::OutOfMemory { .. }) if alone => {
            pool.call_fresh(cpu, key, job)
        }
        reply => Ok(reply),
    }
}
