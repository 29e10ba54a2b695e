//! The jobs that a worker can be asked for by name.

use std::any::{Any, type_name};

use super::{Failure, Host, Job};
use crate::devices::{cuda, emulator, host, vulkan};
use crate::tools::{clang, glslang, llvm, nvrtc, ptxas, spirv_opt, spirv_tools, tvm};

const JOBS: &[Entry] = &[
    Entry::of::<nvrtc::Compile>(),
    Entry::of::<nvrtc::Architectures>(),
    Entry::of::<nvrtc::Version>(),
    Entry::of::<ptxas::Assemble>(),
    Entry::of::<ptxas::Architectures>(),
    Entry::of::<ptxas::Version>(),
    Entry::of::<clang::Compile>(),
    Entry::of::<clang::Bisect>(),
    Entry::of::<clang::Architectures>(),
    Entry::of::<clang::HasClangIr>(),
    Entry::of::<clang::Version>(),
    Entry::of::<llvm::Optimise>(),
    Entry::of::<llvm::Bisect>(),
    Entry::of::<llvm::Codegen>(),
    Entry::of::<llvm::Architectures>(),
    Entry::of::<llvm::Version>(),
    Entry::of::<spirv_opt::Optimise>(),
    Entry::of::<spirv_opt::Recipe>(),
    Entry::of::<spirv_tools::Validate>(),
    Entry::of::<spirv_tools::Disassemble>(),
    Entry::of::<spirv_tools::Assemble>(),
    Entry::of::<spirv_tools::Version>(),
    Entry::of::<glslang::Compile>(),
    Entry::of::<glslang::Version>(),
    Entry::of::<tvm::Generate>(),
    Entry::of::<tvm::Run>(),
    Entry::of::<tvm::Spell>(),
    Entry::of::<tvm::Describe>(),
    Entry::of::<cuda::Probe>(),
    Entry::of::<cuda::Run>(),
    Entry::of::<emulator::Run>(),
    Entry::of::<host::Probe>(),
    Entry::of::<host::Run>(),
    Entry::of::<vulkan::Probe>(),
    Entry::of::<vulkan::Run>(),
];

pub(super) type AnyHost = Box<dyn Any>;

/// A job with its types erased.
pub(super) struct Entry {
    name: fn() -> &'static str,
    pub load: fn(&[u8]) -> Result<AnyHost, Failure>,
    pub run: fn(&mut AnyHost, &[u8]) -> Result<Answer, Failure>,
}

pub(super) struct Answer {
    pub reply: Vec<u8>,
    pub poisoned: bool,
}

impl Entry {
    const fn of<J: Job>() -> Self {
        Self {
            name: type_name::<J>,
            load: load::<J::Host>,
            run: run::<J>,
        }
    }

    pub fn named(name: &str) -> Result<&'static Self, Failure> {
        JOBS.iter()
            .find(|entry| (entry.name)() == name)
            .ok_or_else(|| Failure::Ours(format!("the job {name} is not in the worker's registry")))
    }
}

fn load<H: Host>(key: &[u8]) -> Result<AnyHost, Failure> {
    Ok(Box::new(H::load(&postcard::from_bytes(key)?)?))
}

fn run<J: Job>(host: &mut AnyHost, job: &[u8]) -> Result<Answer, Failure> {
    let host = host
        .downcast_mut::<J::Host>()
        .ok_or_else(|| Failure::Ours("the worker has loaded another host".into()))?;
    let reply = postcard::from_bytes::<J>(job)?.run(host)?;
    Ok(Answer {
        reply: postcard::to_stdvec(&reply)?,
        poisoned: host.poisoned(),
    })
}
