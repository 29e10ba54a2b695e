//! Runs a module's kernels on a device, and holds the results against the reference's.

use serde::{Deserialize, Serialize};
use warpsmith_emulate::{Argument, Buffer, Launch, Schedule};
use warpsmith_reference::{Feature, Solved};

use super::effort::may_outlast_emulator;
use super::host::on_host;
use super::native;
use crate::devices::{Fault, FaultKind, Runs, cuda, emulator, vulkan};
use crate::stages::confirmed;
use crate::toolchain::Installation;
use crate::worker::{Death, Error, Pool};
use crate::{Artifact, Kind, Language, compare, signature};

/// The name under which the compiler inside a Vulkan driver is blamed.
pub(super) const VULKAN_DRIVER: &str = "vulkan-driver";

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Device {
    Cuda,
    Vulkan,
    Emulator,
    Host,
}

impl Device {
    pub fn runs(self, language: Language) -> bool {
        match self {
            Self::Cuda => language == Language::Cubin,
            Self::Vulkan => language == Language::Spirv,
            Self::Emulator => matches!(language, Language::Llvm | Language::Ptx | Language::Spirv),
            Self::Host => matches!(language, Language::Cuda | Language::Native),
        }
    }
}

/// A device that was found on this machine.
pub(crate) enum Runner {
    Cuda(cuda::Gpu),
    Vulkan(Installation, vulkan::Description),
    Emulator,
    Host,
    /// The CPU, through the TVM that made the code.
    Native(Installation),
}

/// How one kernel did on one device.
#[derive(Clone)]
pub(super) enum Outcome {
    Right,
    Unsupported(String),
    Wrong(Symptom),
}

/// A failure that has not been blamed on a stage yet.
#[derive(Clone)]
pub(super) struct Symptom {
    pub kind: Kind,
    pub signature: String,
    pub detail: String,
    pub actual: Option<Vec<Buffer>>,
    pub at_run_time: bool,
}

/// The launch of the kernel at `position` in a module of `language`.
pub fn launch(case: &Solved, position: usize, language: Language) -> Launch {
    let buffers = case.buffers().map(|buffer| buffer.contents().to_bytes());
    let values = case.parameters.iter().map(|value| value.to_bytes());
    Launch {
        entry: match language {
            Language::Spirv | Language::Glsl => warpsmith_emit::spirv::ENTRY.to_owned(),
            _ => warpsmith_emit::entry(position),
        },
        blocks: case.blocks,
        threads: case.threads,
        arguments: (buffers.map(Argument::Buffer))
            .chain(values.map(Argument::Value))
            .collect(),
    }
}

/// [`Runner::run`] on the emulator, whatever the chain's device is.
pub(super) fn emulate(
    pool: &Pool,
    module: &Artifact,
    kernels: &[(usize, &Solved)],
) -> Result<Vec<Outcome>, Error> {
    let outcomes = Runner::Emulator.run(pool, module, kernels)?;
    Ok(outcomes.expect("the pool makes an emulator's death an error"))
}

impl Runner {
    pub fn device(&self) -> Device {
        match self {
            Self::Cuda(_) => Device::Cuda,
            Self::Vulkan(..) => Device::Vulkan,
            Self::Emulator => Device::Emulator,
            Self::Host | Self::Native(_) => Device::Host,
        }
    }

    pub fn driver(&self) -> Option<&Installation> {
        match self {
            Self::Vulkan(driver, _) => Some(driver),
            _ => None,
        }
    }

    /// Runs kernels of `module`, each given with its position there. A death is not any one's.
    pub(super) fn run(
        &self,
        pool: &Pool,
        module: &Artifact,
        kernels: &[(usize, &Solved)],
    ) -> Result<Result<Vec<Outcome>, Death>, Error> {
        if let Self::Host = self {
            return on_host(pool, module, kernels, true).map(Ok);
        }
        let mut outcomes = vec![Outcome::Right; kernels.len()];
        let mut pending: Vec<_> = (0..kernels.len())
            .map(|at| (at, Schedule::Ascending))
            .collect();
        if self.device() == Device::Emulator {
            // A lost barrier shows only in the order that puts the reader first.
            let waits = |&at: &usize| kernels[at].1.features().contains(Feature::Barriers);
            let waiting = (0..kernels.len()).filter(waits);
            pending.extend(waiting.map(|at| (at, Schedule::Descending)));
        }
        while !pending.is_empty() {
            let launches = pending.iter().map(|&(at, schedule)| {
                let (position, case) = kernels[at];
                (launch(case, position, module.language), schedule)
            });
            let runs = match self.call(pool, module, launches.collect())? {
                Ok(runs) => runs,
                Err(death) => return Ok(Err(death)),
            };
            for ((at, schedule), run) in std::mem::take(&mut pending).into_iter().zip(runs) {
                match (
                    Outcome::of(kernels[at].1, run, self.device()),
                    &outcomes[at],
                ) {
                    (None, _) => pending.push((at, schedule)),
                    (Some(outcome), Outcome::Right) => outcomes[at] = outcome,
                    _ => {}
                }
            }
        }
        Ok(Ok(outcomes))
    }

    fn call(
        &self,
        pool: &Pool,
        module: &Artifact,
        launches: Vec<(Launch, Schedule)>,
    ) -> Result<Result<Runs, Death>, Error> {
        let alone = launches.len() == 1;
        let unscheduled = || launches.iter().map(|(launch, _)| launch.clone()).collect();
        match self {
            Self::Cuda(_) => {
                let (cubin, launches) = (module.bytes.clone(), unscheduled());
                confirmed(pool, &(), &cuda::Run { cubin, launches }, alone)
            }
            Self::Vulkan(driver, _) => {
                let (words, launches) = (module.words(), unscheduled());
                confirmed(pool, driver, &vulkan::Run { words, launches }, alone)
            }
            Self::Emulator => {
                let module = module.clone();
                pool.call(&(), &emulator::Run { module, launches })
            }
            Self::Native(tvm) => native::run(pool, tvm, module, &launches[0].0),
            Self::Host => unreachable!("the host runs a module in several modes"),
        }
    }
}

impl Outcome {
    /// `None` if the launch must be sent again.
    pub fn of(case: &Solved, run: Result<Vec<Buffer>, Fault>, device: Device) -> Option<Self> {
        let fault = match run {
            Ok(actual) if compare::agree(&case.expected, &actual) => return Some(Self::Right),
            Ok(actual) => return Some(Self::Wrong(Symptom::wrong_values(case, actual))),
            Err(fault) => fault,
        };
        let cause = fault.message.lines().next().unwrap_or_default();
        let kind = match fault.kind {
            FaultKind::NotRun => return None,
            FaultKind::Unsupported => return Some(Self::Unsupported(cause.to_owned())),
            FaultKind::Refused => Kind::RejectsValid,
            FaultKind::Invalid => Kind::InvalidOutput,
            FaultKind::BadAccess => Kind::BadAccess,
            FaultKind::Undefined if cause.contains("address") => Kind::BadAccess,
            FaultKind::Undefined => Kind::WrongResult,
            FaultKind::Hang if device == Device::Emulator && may_outlast_emulator(case) => {
                return Some(Self::Unsupported(
                    "the kernel is too long for the emulator".into(),
                ));
            }
            FaultKind::Hang if device == Device::Host && may_outlast_emulator(case) => {
                return Some(Self::Unsupported(
                    "the kernel is too long for the sanitizers".into(),
                ));
            }
            FaultKind::Hang => Kind::Hang,
            FaultKind::Sanitizer => Kind::Sanitizer,
            FaultKind::DeviceLost => Kind::Crash,
        };
        Some(Self::Wrong(Symptom {
            kind,
            signature: match kind {
                Kind::WrongResult => String::new(),
                _ => signature::of_log(cause),
            },
            detail: fault.message,
            actual: None,
            at_run_time: !matches!(kind, Kind::RejectsValid | Kind::InvalidOutput),
        }))
    }
}

impl Symptom {
    fn wrong_values(case: &Solved, actual: Vec<Buffer>) -> Self {
        let differences = compare::differences(&case.expected, &actual);
        let detail = match &differences[..] {
            [] => "the buffers are not those of the kernel".to_owned(),
            [only] => only.to_string(),
            [first, others @ ..] => format!("{first}; {} more lanes differ", others.len()),
        };
        Self {
            kind: Kind::WrongResult,
            signature: String::new(),
            detail,
            actual: Some(actual),
            at_run_time: true,
        }
    }

    pub fn of_death(death: &Death) -> Self {
        Self {
            kind: match death {
                Death::Hang { .. } => Kind::Hang,
                Death::Crash(_) | Death::OutOfMemory { .. } => Kind::Crash,
            },
            signature: signature::of_death(death),
            detail: death.report(),
            actual: None,
            at_run_time: false,
        }
    }
}
