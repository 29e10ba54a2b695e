//! Narrows the blame within a stage that runs passes, by bisecting them.

use warpsmith_reference::Solved;

use super::device::{Outcome, emulate};
use super::{Chain, Extent};
use crate::stages::{SpirvOpt, Stage, Stop};
use crate::toolchain::Tool;
use crate::worker::Error;
use crate::{Artifact, Failure, Language};

/// The part of a stage that goes wrong first.
#[derive(Clone, Debug)]
pub enum Culprit {
    /// The IR is wrong before any optional pass has run.
    FrontEnd,
    Pass {
        name: String,
        /// What the pass gets, which is still right.
        before: String,
        /// What it makes of that, unless it dies.
        after: Option<String>,
        /// Text for `opt -passes`, or the flag of spirv-opt, that runs this pass alone.
        pipeline: Option<String>,
        /// Whether `pipeline` was seen to fail on `before`.
        confirmed: bool,
    },
    /// The IR is right after the last pass.
    CodeGenerator { ir: String },
    /// The kernel is right once this pass is switched off.
    Optional(&'static str),
}

impl Culprit {
    pub fn name(&self) -> &str {
        match self {
            Self::FrontEnd => "front end",
            Self::Pass { name, .. } => name,
            Self::CodeGenerator { .. } => "code generator",
            Self::Optional(pass) => pass,
        }
    }
}

impl Chain {
    /// `None` if the blamed stage has no passes, or some IR on the way cannot be run.
    pub fn culprit(&self, case: &Solved, failure: &Failure) -> Result<Option<Culprit>, Error> {
        let found = self
            .steps
            .iter()
            .position(|step| step.stage.name() == failure.stage);
        let Some(at) = found.filter(|_| !failure.is_endless()) else {
            return Ok(None);
        };
        if failure.tool.tool == Tool::Tvm {
            return self.tvm_pass(case, failure);
        }
        if failure.stage == SpirvOpt.name() {
            return self.spirv_pass(at, case, failure);
        }
        let Some(passes) = self.steps[at].stage.passes() else {
            return Ok(None);
        };
        let options = self.settle(&case.options);
        let build = self.build(&[case], &options, Extent::Stages(at))?;
        let (input, call) = (&build.last().artifact, self.call(at, &options, true));

        // `None` where it cannot be told.
        let is_bad = |ir: Result<&str, &Stop>| match ir {
            Err(_) => Ok(Some(true)),
            Ok(_) if !failure.at_run_time => Ok(Some(false)),
            Ok(ir) => self.is_wrong(ir, case),
        };
        let prefix = |limit| match passes.prefix(&call, input, limit) {
            Err(Stop::Error(error)) => Err(error),
            result => Ok((is_bad(result.as_ref().map(|stop| &*stop.ir))?, result.ok())),
        };

        let (mut good, mut bad) = (0, MOST_PASSES);
        let mut after = match prefix(bad)? {
            (Some(true), stop) => stop,
            (Some(false), Some(stop)) if self.steps[at].stage.output() != Some(Language::Llvm) => {
                return Ok(Some(Culprit::CodeGenerator { ir: stop.ir }));
            }
            _ => return Ok(None),
        };
        bad = after.as_ref().map_or(bad, |stop| stop.count);
        let mut before = match prefix(good)? {
            (Some(false), Some(stop)) => stop,
            (Some(true), _) if input.language != Language::Llvm => {
                return Ok(Some(Culprit::FrontEnd));
            }
            _ => return Ok(None),
        };
        while bad > good + 1 {
            let middle = good.midpoint(bad);
            match prefix(middle)? {
                (Some(false), Some(stop)) => (good, before) = (middle, stop),
                (Some(true), stop) => (bad, after) = (middle, stop),
                _ => return Ok(None),
            }
        }

        let Some(pass) = before.next else {
            return Ok(None);
        };
        let (mut pipeline, mut confirmed) = (None, false);
        for candidate in pass.pipelines() {
            match passes.only(&call, &before.ir, candidate) {
                Some(Err(Stop::Error(error))) => return Err(error),
                Some(ir) if is_bad(ir.as_deref())? == Some(true) => {
                    (pipeline, confirmed) = (Some(candidate), true);
                    break;
                }
                Some(_) => {}
                None => pipeline = Some(candidate),
            }
        }
        Ok(Some(Culprit::Pass {
            name: pass.name,
            before: before.ir,
            after: after.map(|stop| stop.ir),
            pipeline: pipeline.map(str::to_owned),
            confirmed,
        }))
    }

    fn is_wrong(&self, ir: &str, case: &Solved) -> Result<Option<bool>, Error> {
        let module = Artifact::new(Language::Llvm, ir);
        let outcomes = emulate(&self.pool, &module, &[(0, case)])?;
        Ok(match &outcomes[..] {
            [Outcome::Right] => Some(false),
            [Outcome::Wrong(_)] => Some(true),
            _ => None,
        })
    }
}

/// More than any pipeline runs on one kernel.
const MOST_PASSES: u32 = 1 << 14;
