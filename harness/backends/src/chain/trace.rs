//! Everything that a chain does to one module, for a report to show.

use warpsmith_reference::Solved;

use super::build::Build;
use super::{Chain, Extent};
use crate::options::Options;
use crate::stages::Stop;
use crate::toolchain::{Installation, Tool};
use crate::tools::spirv_tools::Disassemble;
use crate::worker::{Error, Limits};
use crate::{Artifact, Failure, Kind, Language};

#[derive(Clone, Debug)]
pub struct Trace {
    pub source: Artifact,
    /// As they were used.
    pub options: Options,
    /// Those that made something, and then the one that failed, if any did.
    pub stages: Vec<TracedStage>,
}

#[derive(Clone, Debug)]
pub struct TracedStage {
    pub name: &'static str,
    pub tool: Installation,
    pub flags: Vec<String>,
    /// Of what it makes when it succeeds. Absent for a stage that only checks.
    pub language: Option<Language>,
    /// Absent if the stage failed, unless it made what it then found fault with.
    pub output: Option<Artifact>,
}

impl Chain {
    /// Compiles a module again as far as `failure` let it get, with the options of the
    /// first case. The stage that failed is listed but not run, since it may never end.
    pub fn trace(&self, cases: &[&Solved], failure: &Failure) -> Result<Trace, Error> {
        let options = self.settle(&cases[0].options);
        let (extent, failed) = match failure.extent {
            Extent::Stages(count) => (Extent::Stages(count - 1), true),
            whole => (whole, false),
        };
        let build = self.build(cases, &options, extent)?;
        let tried = build.done + usize::from(failed || build.stop.is_some());
        // A check that passed, or a stage that changed nothing, has no part in the failure.
        let failing = (tried > build.done).then_some(build.done);
        let mut trace = self.trace_of(&build, &options, failing);
        if let (Some(at), Some(last), Kind::InvalidOutput) =
            (failing, trace.stages.last_mut(), failure.kind)
        {
            let call = self.call(at, &options, true);
            last.output = match self.steps[at].stage.examined(&call, &build.last().artifact) {
                Err(Stop::Error(error)) => return Err(error),
                examined => examined.ok().flatten(),
            };
        }
        Ok(trace)
    }

    pub(super) fn trace_of(
        &self,
        build: &Build,
        options: &Options,
        failing: Option<usize>,
    ) -> Trace {
        let stages = self.steps.iter().enumerate().filter_map(|(at, step)| {
            let output = build.made.iter().find(|made| made.maker == Some(at));
            (output.is_some() || failing == Some(at)).then(|| TracedStage {
                name: step.stage.name(),
                tool: step.installation.clone(),
                flags: step.stage.flags(&self.call(at, options, true).setting),
                language: step.stage.output(),
                output: output.map(|made| made.artifact.clone()),
            })
        });
        Trace {
            stages: stages.collect(),
            source: build.made[0].artifact.clone(),
            options: options.clone(),
        }
    }

    /// Each stage's name, and what `options` come to on its command line.
    pub fn flags(&self, options: &Options) -> Vec<(&'static str, Vec<String>)> {
        let options = self.settle(options);
        let steps = self.steps.iter().enumerate();
        let flags = steps.map(|(at, step)| {
            let call = self.call(at, &options, true);
            (step.stage.name(), step.stage.flags(&call.setting))
        });
        flags.collect()
    }

    /// Beyond these a stage hangs, or runs out of memory.
    pub fn limits(&self, stage: &str) -> Limits {
        let mut limits = self.pool.limits();
        if let Some(step) = self.steps.iter().find(|step| step.stage.name() == stage) {
            limits.cpu = step.stage.patience(limits.cpu);
        }
        limits
    }

    /// An artifact of this chain as people read it, unless it is machine code.
    pub fn listing(&self, artifact: &Artifact) -> Result<Option<String>, Error> {
        let tools = self.tools();
        let disassembler = tools.into_iter().find(|tool| tool.tool == Tool::SpirvTools);
        Ok(match (artifact.language, disassembler) {
            (Language::Spirv, Some(tools)) if !self.is_remote => {
                let words = artifact.words();
                self.pool.ask(tools, &Disassemble { words })?.ok()
            }
            (Language::Spirv | Language::Cubin, _) => None,
            _ => Some(artifact.text()),
        })
    }
}
