//! Takes compiled modules out of one machine's chain, and runs them on another's.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpsmith_reference::Solved;

use super::build::{Build, Made};
use super::device::{Outcome, Symptom};
use super::{Chain, Device, Extent, Runner, Step, Trace};
use crate::options::{self, Options};
use crate::stages::{Architecture, Stage};
use crate::toolchain::{Installation, Origin, Tool};
use crate::worker::{Error, Pool};
use crate::{Artifact, Backend, Language, SetupError, Verdict};

/// What a chain has made of a batch, through its last stage.
pub struct Module {
    pub options: Options,
    pub(super) build: Build,
}

/// What is known elsewhere of one stage's tool. It has no path, so nothing can be run from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maker {
    stage: String,
    version: String,
    origin: Origin,
    /// Each with the version of PTX, where the tool must be told.
    architectures: Option<Vec<(u32, Option<u32>)>>,
}

impl Module {
    /// The source, and what each stage made that made something new, by the stage's name.
    pub fn parts(&self, chain: &Chain) -> Vec<(Option<&'static str>, &[u8])> {
        let name = |made: &Made| made.maker.map(|at| chain.steps[at].stage.name());
        let made = self.build.made.iter();
        made.map(|made| (name(made), &made.artifact.bytes[..]))
            .collect()
    }
}

impl Chain {
    /// A chain for modules that `makers` compiled elsewhere. Only [`Chain::replay`] checks with it.
    pub(crate) fn remote(
        backend: &'static Backend,
        makers: &[Maker],
        runner: Runner,
        pool: &Arc<Pool>,
    ) -> Result<Self, SetupError> {
        let names = backend.stages.iter().map(|stage| stage.name());
        let is_whole = |(stage, maker): (&&dyn Stage, &Maker)| {
            let told = |all: &Vec<(u32, Option<u32>)>| all.iter().all(|one| one.1.is_some());
            !matches!(stage.tool(), Tool::Clang | Tool::Llvm)
                || maker.architectures.as_ref().is_some_and(told)
        };
        if !names.eq(makers.iter().map(|maker| &maker.stage))
            || !backend.stages.iter().zip(makers).all(is_whole)
        {
            return Err(SetupError::OtherStages(backend));
        }
        let architecture = |&(sm, ptx_version): &(u32, _)| Architecture { sm, ptx_version };
        let steps = backend.stages.iter().zip(makers);
        let steps = steps.map(|(&stage, maker)| Step {
            stage,
            installation: Installation {
                tool: stage.tool(),
                version: maker.version.clone(),
                origin: maker.origin,
                path: PathBuf::new(),
            },
            architectures: (maker.architectures.as_ref())
                .map(|all| all.iter().map(architecture).collect()),
            dictated: Options::new(),
            has_hung: false.into(),
        });
        let chain = Self::new(
            backend,
            steps.collect(),
            runner,
            backend.profile(),
            None,
            pool,
        )?;
        Ok(Self {
            is_remote: true,
            ..chain
        })
    }

    pub fn makers(&self) -> Vec<Maker> {
        let used = |all: &Vec<Architecture>| {
            let used = all
                .iter()
                .filter(|one| self.architectures.contains(&one.sm));
            used.map(|one| (one.sm, one.ptx_version)).collect()
        };
        let maker = |step: &Step| Maker {
            stage: step.stage.name().to_owned(),
            version: step.installation.version.clone(),
            origin: step.installation.origin,
            architectures: step.architectures.as_ref().map(used),
        };
        self.steps.iter().map(maker).collect()
    }

    /// A pack holds code for a GPU, from the last stage.
    pub fn check_can_pack(&self) -> Result<(), SetupError> {
        if !self.backend.runs_on_gpu() || self.device() == Device::Host {
            return Err(SetupError::PackOnHost(self.backend));
        }
        for &wanted in &self.architectures {
            if let Some(step) = self.steps.iter().find(|step| !step.targets(wanted)) {
                let tool = step.installation.clone();
                return Err(SetupError::Architecture { tool, wanted });
            }
        }
        Ok(())
    }

    /// As [`Chain::check`] with [`Extent::Thorough`]. Also gives each module that went through all
    /// stages, with the places of its kernels among `cases`.
    pub fn check_and_pack(&self, cases: &[&Solved]) -> Result<(Vec<Verdict>, Modules), Error> {
        let mut modules = Vec::new();
        let verdicts =
            self.check_with(cases, Extent::Thorough, &mut |places, options, build| {
                if build.done == self.steps.len() {
                    let options = options.clone();
                    modules.push((places.to_vec(), Module { options, build }));
                }
            })?;
        Ok((verdicts, modules))
    }

    /// The inverse of [`Module::parts`].
    pub fn assemble(
        &self,
        options: &Options,
        parts: impl IntoIterator<Item = (Option<String>, Vec<u8>)>,
    ) -> Result<Module, String> {
        let options = options::read(options)?;
        if self.backend.has_architecture() && !self.honours(&options) {
            return Err("its tools lack its architecture".to_owned());
        }
        let made = |(stage, bytes): (Option<String>, _)| {
            let Some(name) = stage else {
                let artifact = Artifact::new(self.backend.language, bytes);
                return Ok(Made {
                    artifact,
                    maker: None,
                });
            };
            let at = self.steps.iter().position(|step| step.stage.name() == name);
            let language = at.and_then(|at| self.steps[at].stage.output());
            let language = language.ok_or(format!("no stage {name:?} makes code"))?;
            let artifact = Artifact::new(language, bytes);
            Ok(Made {
                artifact,
                maker: at,
            })
        };
        let made: Vec<_> = parts.into_iter().map(made).collect::<Result<_, String>>()?;
        let has_source = made.first().is_some_and(|first| first.maker.is_none());
        let has_code = (made.iter()).any(|one| self.device().runs(one.artifact.language));
        if !has_source || !has_code {
            return Err("it lacks its source or its code".to_owned());
        }
        let (done, stop) = (self.steps.len(), None);
        let build = Build { made, done, stop };
        Ok(Module { options, build })
    }

    /// Why this machine's GPU cannot run a module, if it cannot.
    pub(super) fn misfit(&self, module: &Module) -> Option<String> {
        let Runner::Cuda(gpu) = &self.runner else {
            return None;
        };
        let (wanted, gpu) = (options::architecture(&module.options), gpu.architecture);
        (wanted != gpu).then(|| format!("compiled for sm_{wanted}, and the GPU is sm_{gpu}"))
    }

    /// Gives a verdict for kernels of a module, each with its position there.
    pub fn replay(
        &self,
        module: &Module,
        kernels: &[(usize, &Solved)],
    ) -> Result<Vec<Verdict>, Error> {
        if let Some(reason) = self.misfit(module) {
            return Ok(vec![Verdict::Unsupported(reason); kernels.len()]);
        }
        let code = &self.runnable(&module.build).artifact;
        let outcomes = match self.runner.run(&self.pool, code, kernels)? {
            Ok(outcomes) => outcomes,
            Err(death) if kernels.len() == 1 => vec![Outcome::Wrong(Symptom::of_death(&death))],
            Err(_) => {
                let each = kernels.chunks(1).map(|one| self.replay(module, one));
                return Ok(each.collect::<Result<Vec<_>, _>>()?.concat());
            }
        };
        self.blame_runs(&module.build, kernels, outcomes, Extent::Usual)
    }

    /// What [`Chain::trace`] would give where the module was made.
    pub fn trace_module(&self, module: &Module) -> Trace {
        let mut trace = self.trace_of(&module.build, &module.options, None);
        let is_reached = |language| self.device() == Device::Cuda || language != Language::Cubin;
        (trace.stages).retain(|stage| stage.language.is_some_and(is_reached));
        trace
    }
}

type Modules = Vec<(Vec<usize>, Module)>;
