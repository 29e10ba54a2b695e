//! A Vulkan 1.2 device. Its jobs are keyed by the [`Installation`] of a `vulkan-driver`.
//!
//! [`Installation`]: crate::toolchain::Installation

mod declared;
mod dispatch;
mod driver;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use warpsmith_emulate::Launch;

pub use driver::Vulkan;

use super::{Fault, FaultKind, Runs};
use crate::worker::{Failure, Job};

/// Describes the device. A driver that has none fails to load.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Probe;

/// Runs launches of one module, which must be valid. It is unsupported if the device lacks a feature.
/// Each entry point states its own workgroup size, which must be the launch's `threads`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub words: Vec<u32>,
    pub launches: Vec<Launch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description {
    pub name: String,
    pub driver_version: String,
    pub is_gpu: bool,
    /// All of these are enabled.
    pub features: BTreeSet<Feature>,
    /// Loops silently stop once their iterations, summed over the kernel, reach this number.
    pub loop_limit: Option<u32>,
}

/// An optional feature of a device. It displays as its name in the Vulkan specification.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[strum(serialize_all = "camelCase")]
pub enum Feature {
    ShaderInt8,
    ShaderInt16,
    ShaderInt64,
    StorageBuffer8BitAccess,
    UniformAndStorageBuffer8BitAccess,
    StoragePushConstant8,
    StorageBuffer16BitAccess,
    UniformAndStorageBuffer16BitAccess,
    StoragePushConstant16,
    VariablePointersStorageBuffer,
    VariablePointers,
    ShaderBufferInt64Atomics,
    ShaderSharedInt64Atomics,
    /// This and the next two are classes of operation, on subgroups of at least eight threads.
    SubgroupBallot,
    SubgroupShuffle,
    SubgroupClustered,
    ShaderStorageBufferArrayDynamicIndexing,
    ShaderStorageBufferArrayNonUniformIndexing,
}

impl Job for Probe {
    type Host = Vulkan;
    type Reply = Description;

    fn run(self, vulkan: &mut Vulkan) -> Result<Description, Failure> {
        Ok(vulkan.description.clone())
    }
}

impl Job for Run {
    type Host = Vulkan;
    type Reply = Runs;

    fn run(self, vulkan: &mut Vulkan) -> Result<Runs, Failure> {
        let entries = declared::entry_points(&self.words);
        let has = &vulkan.description.features;
        let lacking = declared::features(&self.words).find(|one| !has.contains(one));
        let mut runs = Runs::new();
        for launch in &self.launches {
            // A driver may crash on a name that is not there, and would get the blame.
            if !entries.contains(launch.entry.as_bytes()) {
                let message = format!("the module has no entry point {}", launch.entry);
                runs.push(Err(Fault::new(FaultKind::Invalid, message)));
            } else if let Some(feature) = lacking {
                let message = format!("the device lacks {feature}");
                runs.push(Err(Fault::new(FaultKind::Unsupported, message)));
            } else if vulkan.lost {
                runs.push(Err(Fault::not_run()));
            } else {
                let run = dispatch::run(vulkan, &self.words, launch)?;
                vulkan.lost = matches!(&run, Err(fault) if fault.kind == FaultKind::DeviceLost);
                runs.push(run);
            }
        }
        Ok(runs)
    }
}
