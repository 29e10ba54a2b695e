//! A backend that is bound to its compilers and its device.

mod batch;
mod blame;
mod build;
mod culprit;
mod device;
mod effort;
mod host;
mod native;
mod packing;
mod proof;
mod repair;
mod spirv_pass;
mod trace;
mod tvm_pass;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use warpsmith_reference::Profile;

pub use culprit::Culprit;
pub(crate) use device::Runner;
pub use device::{Device, launch};
pub use packing::{Maker, Module};
pub use proof::Proof;
pub use repair::{Compiled, Fit, untyped};
pub use trace::{Trace, TracedStage};

use crate::options::{self, OLDEST_ARCHITECTURE, Options};
use crate::stages::{Architecture, Call, Setting, Stage};
use crate::toolchain::{Installation, Origin, Tool};
use crate::worker::Pool;
use crate::{Backend, Kind, SetupError};

/// Stands for warpsmith's own emitter where a stage's name is expected.
const EMITTER: &str = "emitter";

pub struct Chain {
    pub backend: &'static Backend,
    /// The backend's, without what the device lacks.
    pub profile: Profile,
    steps: Vec<Step>,
    /// How many steps it takes to reach an artifact that the device runs.
    needed: usize,
    /// How many steps every kernel goes through. The others see a sample.
    usual: usize,
    runner: Runner,
    /// Ascending. Empty if the backend has no notion of them.
    architectures: Vec<u32>,
    pool: Arc<Pool>,
    /// Whether the stages ran on another machine, so that only their output is here.
    is_remote: bool,
}

pub(crate) struct Step {
    pub stage: &'static dyn Stage,
    pub installation: Installation,
    pub architectures: Option<Vec<Architecture>>,
    /// See [`Stage::dictates`].
    pub dictated: Options,
    pub has_hung: AtomicBool,
}

/// How much of a chain a check uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// This many stages, and no device.
    Stages(usize),
    /// What leads to the device, and the device.
    Usual,
    /// Also the emulator, on the artifact before the one that the device runs.
    Audited,
    /// Also the sampled checks, and the stages whose output nothing here can run.
    Thorough,
}

impl Step {
    fn targets(&self, architecture: u32) -> bool {
        let known = self.architectures.as_ref();
        known.is_none_or(|known| known.iter().any(|one| one.sm == architecture))
    }
}

impl Chain {
    pub(crate) fn new(
        backend: &'static Backend,
        steps: Vec<Step>,
        runner: Runner,
        profile: Profile,
        architecture: Option<u32>,
        pool: &Arc<Pool>,
    ) -> Result<Self, SetupError> {
        let leads_to_device = |step: &&Step| {
            let output = step.stage.output();
            output.is_none_or(|language| runner.device().runs(language))
        };
        let last = steps.iter().rposition(|step| leads_to_device(&step));
        let needed = last.map_or(0, |last| last + 1);
        // Where no compiler's output can be run, crashes and rejections are all there is to find.
        let usual = if needed == 0 { steps.len() } else { needed };

        let mut architectures = Vec::new();
        if backend.has_architecture() && !steps.is_empty() {
            let listed = steps.iter().find_map(|step| step.architectures.as_ref());
            let listed = listed.into_iter().flatten().map(|one| one.sm);
            let supported = listed.filter(|&sm| sm >= OLDEST_ARCHITECTURE).collect();
            architectures = architecture.map_or(supported, |only| vec![only]);
            for step in &steps[..usual] {
                let wanted = architectures.first().copied();
                architectures.retain(|&sm| step.targets(sm));
                if architectures.is_empty() {
                    return Err(SetupError::Architecture {
                        tool: step.installation.clone(),
                        wanted: wanted.unwrap_or(OLDEST_ARCHITECTURE),
                    });
                }
            }
        }
        Ok(Self {
            backend,
            profile,
            steps,
            needed,
            usual,
            runner,
            architectures,
            pool: Arc::clone(pool),
            is_remote: false,
        })
    }

    fn call<'a>(&'a self, step: usize, options: &'a Options, alone: bool) -> Call<'a> {
        let step = &self.steps[step];
        let setting = Setting {
            installation: &step.installation,
            architectures: step.architectures.as_deref().unwrap_or_default(),
            options,
        };
        Call {
            pool: &self.pool,
            setting,
            alone,
            has_hung: step.has_hung.load(Ordering::Relaxed),
            cpu: step.stage.patience(self.pool.limits().cpu),
        }
    }

    /// From now on a stage gets a tenth of the CPU limit for a kernel, and one try. This is for a
    /// stage whose hang has been reported: further ones only add to its count.
    pub fn expect_hangs(&self, stage: &str) {
        for step in self.steps.iter().filter(|step| step.stage.name() == stage) {
            step.has_hung.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_managed(&self, tool: Tool) -> bool {
        let tools = self.tools();
        (tools.iter()).any(|one| one.tool == tool && one.origin == Origin::Managed)
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    pub fn device(&self) -> Device {
        self.runner.device()
    }

    /// The name of the GPU or of the Vulkan device.
    pub fn hardware(&self) -> Option<&str> {
        match &self.runner {
            Runner::Cuda(gpu) => Some(&gpu.name),
            Runner::Vulkan(_, device) => Some(&device.name),
            Runner::Emulator | Runner::Host | Runner::Native(_) => None,
        }
    }

    /// Each tool once, in the order of use.
    pub fn tools(&self) -> Vec<&Installation> {
        let mut tools: Vec<_> = self.steps.iter().map(|step| &step.installation).collect();
        tools.extend(self.runner.driver());
        tools.dedup();
        tools
    }

    pub fn uses(&self, tool: Tool) -> bool {
        self.backend.uses(tool) || self.tools().iter().any(|used| used.tool == tool)
    }

    /// The last stage whose output really runs.
    pub fn checked_through(&self) -> &'static str {
        if self.runner.driver().is_some() {
            return device::VULKAN_DRIVER;
        }
        let mut stages = self.steps[..self.needed].iter().map(|step| step.stage);
        let last = stages.rfind(|stage| stage.output().is_some());
        last.map_or(EMITTER, Stage::name)
    }

    /// Whether a thorough check would show a failure of `kind` in `tool`.
    pub fn can_see(&self, tool: Tool, kind: Option<Kind>) -> bool {
        let runs = self
            .runner
            .driver()
            .is_some_and(|driver| driver.tool == tool)
            || (self.steps[..self.needed].iter()).any(|step| step.installation.tool == tool);
        runs || matches!(kind, Some(Kind::Crash | Kind::RejectsValid))
    }

    /// What this chain cannot see on this machine, in sentences, if most checks go to `extent`.
    pub fn blind_spots(&self, extent: Extent) -> Vec<String> {
        let mut spots = Vec::new();
        for (at, step) in self.steps.iter().enumerate().skip(self.needed) {
            if self.is_remote {
                let name = step.stage.name();
                spots.push(format!(
                    "{name}'s output needs an NVIDIA GPU, and is not run"
                ));
                continue;
            }
            let sees_all = at < self.usual || extent == Extent::Thorough;
            let kernels = if sees_all { "" } else { ", on a sample" };
            spots.push(format!(
                "{}'s output needs an NVIDIA GPU to run, so only its crashes, hangs and \
                 rejections are seen{kernels}",
                step.stage.name()
            ));
            let lacking = self.architectures.iter().filter(|&&sm| !step.targets(sm));
            let lacking: Vec<_> = lacking.map(|sm| format!("sm_{sm}")).collect();
            if !lacking.is_empty() {
                let (tool, lacking) = (&step.installation, lacking.join(", "));
                spots.push(format!(
                    "{tool} lacks {lacking}, so it gets no such kernels"
                ));
            }
        }
        if self.backend.devices[0] == Device::Vulkan && self.device() == Device::Emulator {
            spots.push("the emulator stands in for the driver, so no driver is tested".to_owned());
        }
        if self.steps.is_empty() {
            spots.push("the host runs warpsmith's own source, so no compiler is tested".to_owned());
        }
        let lacking = self.backend.profile().features - self.profile.features;
        spots.extend(lacking.iter().map(|one| format!("the device lacks {one}")));
        spots
    }

    /// Whether every stage can target the architecture that `options` ask for.
    pub fn honours(&self, options: &Options) -> bool {
        let wanted = options::architecture(options);
        self.steps.iter().all(|step| step.targets(wanted))
    }

    /// The architecture that stands in for the one that `options` ask for, if that is not to be had.
    pub fn substitute_architecture(&self, options: &Options) -> Option<u32> {
        let used = options::architecture(&self.settle(options));
        (self.backend.has_architecture() && used != options::architecture(options)).then_some(used)
    }

    /// The options as they will be used: only this backend's, and with an architecture that the
    /// tools and the device have.
    pub fn settle(&self, options: &Options) -> Options {
        let mut settled = Options::new();
        for knob in self.backend.knobs() {
            let dictated = self
                .steps
                .iter()
                .find_map(|step| step.dictated.get(&knob.name()));
            knob.set(
                &mut settled,
                dictated.map_or(knob.get(options), String::as_str),
            );
        }
        let wanted = options::architecture(&settled);
        let below = self.architectures.iter().rfind(|&&sm| sm <= wanted);
        if let Some(&nearest) = below.or(self.architectures.first()) {
            options::set_architecture(&mut settled, nearest);
        }
        settled
    }
}
