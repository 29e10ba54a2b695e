//! Runs CUDA source on the CPU, under the sanitizers of the machine's C++ compiler.
//!
//! The *shim* makes CUDA compile as C++. The *scheduler* runs a grid, and the *driver* around it
//! survives a launch's fault. A worker builds those two once, and each module as a shared
//! library for them to load.

mod compiler;
mod driver;
mod probe;
mod report;
mod source;
mod standalone;

use serde::{Deserialize, Serialize};
use warpsmith_emulate::Launch;

pub use probe::Probe;
pub use source::{SHIM, uses_plain_char};
pub use standalone::Standalone;

use super::{Fault, FaultKind, Runs};
use crate::worker::{Failure, Host, Job};
use compiler::Compiler;

/// Runs launches of one source. Each must pass exactly the parameters that its entry declares.
/// If the source does not compile, every launch is unsupported.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub source: String,
    pub launches: Vec<Launch>,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mode {
    /// CUDA takes it from the host: signed on x86, unsigned on Arm.
    pub char: Sign,
    pub sanitizers: Sanitizers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Sign {
    Signed,
    Unsigned,
}

/// The sets that can share a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sanitizers {
    UndefinedAndAddress,
    Thread,
}

impl Mode {
    /// What a C++ compiler needs to judge a kernel as the device does.
    pub fn flags(self) -> Vec<String> {
        let mut flags = compiler::LANGUAGE.map(String::from).to_vec();
        flags.push(format!("-f{}-char", self.char));
        flags.extend(self.sanitizers.flags().iter().map(|&flag| flag.into()));
        flags
    }
}

impl Sanitizers {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::UndefinedAndAddress => &[
                "-fsanitize=undefined,address",
                // These double the time to compile, and a bad pointer still faults when it is used.
                "-fno-sanitize=null,pointer-overflow,nonnull-attribute,vptr",
                "-fno-sanitize-address-use-after-scope",
                "-fno-sanitize-recover=all",
            ],
            Self::Thread => &["-fsanitize=thread"],
        }
    }
}

pub struct Cpu(Result<Compiler, String>);

impl Host for Cpu {
    type Key = ();

    fn describe((): &()) -> String {
        "the device `host`".to_owned()
    }

    fn load((): &()) -> Result<Self, Failure> {
        driver::fix_addresses();
        Ok(Self(Compiler::find()))
    }
}

impl Job for Run {
    type Host = Cpu;
    type Reply = Runs;

    fn run(self, cpu: &mut Cpu) -> Result<Runs, Failure> {
        let compiler = cpu.0.as_mut().map_err(|why| Failure::Ours(why.clone()))?;
        let driver = compiler.driver(self.mode.sanitizers)?;
        let unit = source::unit(&self.source, &self.launches);
        match compiler.module(&unit, self.mode)? {
            Ok(module) => driver::run(driver, module, &self.launches, &self.source),
            Err(log) => {
                let fault = Fault::new(FaultKind::Unsupported, report::refusal(&log));
                Ok(vec![Err(fault); self.launches.len()])
            }
        }
    }
}
