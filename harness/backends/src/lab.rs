//! Binds backends to the compilers and devices of this machine.

use std::sync::Arc;

use warpsmith_reference::{Feature, Features, Profile};

use crate::chain::{Runner, Step};
use crate::devices::{cuda, host, vulkan};
use crate::stages::Stage;
use crate::toolchain::{self, Choice, IfMissing, Installation, Store, Tool};
use crate::worker::{self, Pool};
use crate::{Backend, Chain, Device, Language, Maker};

/// What the user chose.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The last that names a tool wins.
    pub choices: Vec<Choice>,
    /// Whether to fetch managed versions that are missing.
    pub install: bool,
    /// Otherwise the best one present.
    pub device: Option<Device>,
    /// Otherwise the GPU's, or the case's own.
    pub architecture: Option<u32>,
}

#[derive(Clone)]
pub struct Lab {
    pub pool: Arc<Pool>,
    pub store: Store,
    pub setup: Setup,
    /// Called before a download.
    pub announce: fn(toolchain::Release),
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Toolchain(#[from] toolchain::Error),
    #[error(transparent)]
    Worker(#[from] worker::Error),
    #[error("the device `{device}` cannot run what the backend `{backend}` makes")]
    WrongDevice {
        backend: &'static Backend,
        device: Device,
    },
    #[error("{tool} {reason}")]
    Unfit {
        tool: Installation,
        reason: &'static str,
    },
    #[error("the device `cuda` is not available: {0}")]
    NoGpu(String),
    #[error("the device `host` is not available: {0}")]
    NoHost(String),
    #[error("the GPU is sm_{gpu} and cannot run sm_{wanted}; add `--device emulator`")]
    OtherGpu { gpu: u32, wanted: u32 },
    #[error(
        "{tool} cannot target sm_{wanted}; choose another version with `--use`, or another `--arch`"
    )]
    Architecture { tool: Installation, wanted: u32 },
    #[error("the backend `{backend}`, with {setting}, {reason}")]
    Unproven {
        backend: &'static Backend,
        setting: String,
        reason: String,
    },
    #[error("the backend `{0}` has other stages here than where the code was made")]
    OtherStages(&'static Backend),
    #[error("a pack holds only code for GPUs, and not that of `{0}` for the device `host`")]
    PackOnHost(&'static Backend),
}

impl SetupError {
    /// Whether the backend merely is not there, so that a hunt on all others can go ahead.
    pub fn is_absence(&self) -> bool {
        matches!(
            self,
            Self::Toolchain(toolchain::Error::Missing(_))
                | Self::Unfit { .. }
                | Self::WrongDevice { .. }
                | Self::Architecture { .. }
        )
    }
}

impl Lab {
    /// The same lab with another build of one tool.
    pub fn with(&self, choice: Choice) -> Self {
        let mut lab = self.clone();
        lab.setup.choices.push(choice);
        lab
    }

    pub fn locate(&self, tool: Tool) -> Result<Installation, toolchain::Error> {
        let (store, choices) = (&self.store, &self.setup.choices);
        match store.locate(tool, choices, IfMissing::Fail, &self.pool) {
            Err(toolchain::Error::Missing(release)) if self.setup.install => {
                (self.announce)(release);
                store.install(release)
            }
            located => located,
        }
    }

    fn locate_for(&self, stage: &dyn Stage) -> Result<Installation, toolchain::Error> {
        let (tool, release) = (stage.tool(), stage.default_release());
        let is_chosen = self.setup.choices.iter().any(|one| one.tool() == tool);
        match is_chosen || release == tool.default_release() {
            true => self.locate(tool),
            false => self.with(Choice::Managed(release)).locate(tool),
        }
    }

    pub fn chain(&self, backend: &'static Backend) -> Result<Chain, SetupError> {
        let runner = self.runner(backend, backend.devices[0])?;
        let mut steps: Vec<Step> = Vec::new();
        // No compiler has a part in what the host makes of warpsmith's own CUDA.
        let stages = match (&runner, backend.language) {
            (Runner::Host, Language::Cuda) => &[],
            _ => backend.stages,
        };
        for &stage in stages {
            let (installation, architectures) = match steps.last() {
                Some(last) if last.stage.tool() == stage.tool() => {
                    (last.installation.clone(), last.architectures.clone())
                }
                _ => {
                    let installation = self.locate_for(stage)?;
                    let architectures = stage.probe(&self.pool, &installation)?;
                    (installation, architectures)
                }
            };
            // The host tells whose fault it is when generated CUDA goes wrong.
            if stage.output() == Some(Language::Cuda) {
                self.host_compiler()?;
            }
            steps.push(Step {
                has_hung: false.into(),
                dictated: stage.dictates(&self.pool, &installation)?,
                stage,
                installation,
                architectures,
            });
        }
        let architecture = match (&runner, self.setup.architecture) {
            (Runner::Cuda(gpu), Some(wanted)) if wanted != gpu.architecture => {
                let gpu = gpu.architecture;
                return Err(SetupError::OtherGpu { gpu, wanted });
            }
            (Runner::Cuda(gpu), _) => Some(gpu.architecture),
            (_, wanted) => wanted,
        };
        let profile = runner_profile(backend, &runner);
        Chain::new(backend, steps, runner, profile, architecture, &self.pool)
    }

    /// A chain that runs what `makers` compiled on another machine, on a GPU if there is one.
    pub fn remote_chain(
        &self,
        backend: &'static Backend,
        makers: &[Maker],
    ) -> Result<Chain, SetupError> {
        // Code for the host could do anything to this machine.
        if !backend.runs_on_gpu() || self.setup.device == Some(Device::Host) {
            return Err(SetupError::PackOnHost(backend));
        }
        let best = match backend.has_architecture() {
            true => Device::Cuda,
            false => Device::Vulkan,
        };
        let runner = self.runner(backend, best)?;
        let profile = runner_profile(backend, &runner);
        let mut chain = Chain::remote(backend, makers, runner, &self.pool)?;
        chain.profile = profile;
        Ok(chain)
    }

    /// The C++ compiler of the device `host`, which is known to work.
    pub fn host_compiler(&self) -> Result<String, SetupError> {
        let probed = self.pool.ask(&(), &host::Probe)?;
        probed.map_err(SetupError::NoHost)
    }

    fn runner(&self, backend: &'static Backend, best: Device) -> Result<Runner, SetupError> {
        let device = self.setup.device.unwrap_or(best);
        if !backend.devices.contains(&device) {
            return Err(SetupError::WrongDevice { backend, device });
        }
        Ok(match device {
            Device::Emulator => Runner::Emulator,
            Device::Host if backend.stages[0].output() == Some(Language::Native) => {
                Runner::Native(self.locate_for(backend.stages[0])?)
            }
            Device::Host => {
                self.host_compiler()?;
                Runner::Host
            }
            Device::Cuda => match self.pool.ask(&(), &cuda::Probe)? {
                Ok(gpu) => Runner::Cuda(gpu),
                Err(_) if self.setup.device.is_none() => Runner::Emulator,
                Err(reason) => return Err(SetupError::NoGpu(reason)),
            },
            Device::Vulkan => {
                let driver = self.locate(Tool::VulkanDriver)?;
                let description = self.pool.ask(&driver, &vulkan::Probe)?;
                Runner::Vulkan(driver, description)
            }
        })
    }
}

fn runner_profile(backend: &Backend, runner: &Runner) -> Profile {
    let profile = backend.profile();
    let without_warps = Profile {
        features: profile.features - Feature::WARP - Feature::WideWarps,
        ..profile
    };
    match runner {
        Runner::Vulkan(_, device) => narrow(profile, device),
        Runner::Cuda(gpu) if gpu.architecture < warpsmith_emit::OLDEST_SM => without_warps,
        Runner::Host => without_warps,
        _ => profile,
    }
}

/// Leaves out what a Vulkan device lacks.
fn narrow(profile: Profile, device: &vulkan::Description) -> Profile {
    use vulkan::Feature::*;
    let needs: [(Features, &[vulkan::Feature]); 8] = [
        (
            Feature::Int8.into(),
            &[ShaderInt8, StorageBuffer8BitAccess, StoragePushConstant8],
        ),
        (
            Feature::Int16.into(),
            &[ShaderInt16, StorageBuffer16BitAccess, StoragePushConstant16],
        ),
        (Feature::Int64 | Feature::Atomics64, &[ShaderInt64]),
        (
            Feature::Pointers.into(),
            &[VariablePointers, VariablePointersStorageBuffer],
        ),
        (
            Feature::Atomics64.into(),
            &[ShaderBufferInt64Atomics, ShaderSharedInt64Atomics],
        ),
        (Feature::WarpVotes.into(), &[SubgroupBallot]),
        (Feature::WarpShuffles.into(), &[SubgroupShuffle]),
        (
            Feature::WarpReductions.into(),
            &[SubgroupShuffle, SubgroupClustered],
        ),
    ];
    let mut features = profile.features;
    for (ours, needed) in needs {
        if !needed.iter().all(|one| device.features.contains(one)) {
            features -= ours;
        }
    }
    // The driver also counts the loops to which it lowers switches and early returns.
    let steps = device.loop_limit.map_or(u32::MAX, |limit| limit / 4);
    Profile {
        features,
        steps: profile.steps.min(steps),
        ..profile
    }
}
