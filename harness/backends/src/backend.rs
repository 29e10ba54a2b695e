//! The table of backends.

use std::fmt;
use std::str::FromStr;

use warpsmith_emit::tir::Target;
use warpsmith_emit::{cuda, glsl, llvm, ptx, spirv};
use warpsmith_reference::{Checked, Profile};

use crate::options::{self, Knob, Options};
use crate::stages::{Clang, ClangFrontEnd, Codegen, Llc, Nvrtc, Opt, Ptxas, Stage};
use crate::stages::{Glslang, SpirvOpt, SpirvVal, Tvm, tvm};
use crate::toolchain::Tool;
use crate::{Artifact, Device, Language};

/// A source language, and the stages that take it to a device.
pub struct Backend {
    pub name: &'static str,
    pub language: Language,
    emit: fn(&[&Checked], &Options) -> Artifact,
    pub stages: &'static [&'static dyn Stage],
    /// Best first.
    pub devices: &'static [Device],
    profile: fn() -> Profile,
    /// Kernels to a module. It divides [`options::SEEDS_PER_DRAW`].
    pub batch: usize,
}

const NVIDIA: &[Device] = &[Device::Cuda, Device::Emulator];
/// The emulator is faster than a driver, has none of a driver's bugs, and sees undefined bits.
const SHADER_TOOLS: &[Device] = &[Device::Emulator, Device::Vulkan];

static BACKENDS: &[Backend] = &[
    Backend {
        name: "nvrtc",
        language: Language::Cuda,
        emit: |cases, options| as_cuda(cases, options, cuda::Dialect::Nvrtc),
        stages: &[&Nvrtc, &Ptxas],
        devices: &[Device::Cuda, Device::Emulator, Device::Host],
        profile: || Profile::FULL,
        batch: 32,
    },
    Backend {
        name: "ptxas",
        language: Language::Ptx,
        emit: |cases, options| {
            let sm = options::architecture(options);
            Artifact::new(Language::Ptx, ptx::emit(cases, sm))
        },
        stages: &[&Ptxas],
        devices: NVIDIA,
        profile: || Profile::FULL,
        batch: 32,
    },
    Backend {
        name: "llvm",
        language: Language::Llvm,
        emit: |cases, options| {
            let sm = options::architecture(options);
            Artifact::new(Language::Llvm, llvm::emit_for(cases, sm))
        },
        stages: &[&Opt, &Llc, &Ptxas],
        devices: NVIDIA,
        profile: || Profile::FULL,
        batch: 32,
    },
    Backend {
        name: "clang",
        language: Language::Cuda,
        emit: for_clang,
        stages: &[
            &ClangFrontEnd(Codegen::Classic),
            &Clang(Codegen::Classic),
            &Ptxas,
        ],
        devices: NVIDIA,
        profile: || Profile::FULL,
        batch: 16,
    },
    Backend {
        name: "clangir",
        language: Language::Cuda,
        emit: for_clang,
        stages: &[
            &ClangFrontEnd(Codegen::ClangIr),
            &Clang(Codegen::ClangIr),
            &Ptxas,
        ],
        devices: NVIDIA,
        profile: || Profile::FULL,
        // One construct that ClangIR lacks stops the whole module, and it lacks many.
        batch: 1,
    },
    Backend {
        name: "vulkan",
        language: Language::Spirv,
        emit: |cases, _| Artifact::spirv(&spirv::emit(cases[0])),
        stages: &[&SpirvVal],
        devices: &[Device::Vulkan, Device::Emulator],
        profile: || *spirv::PROFILE,
        // A driver compiles each entry point by itself, so a batch would save nothing.
        batch: 1,
    },
    Backend {
        name: "spirv-opt",
        language: Language::Spirv,
        emit: |cases, _| Artifact::spirv(&spirv::emit(cases[0])),
        stages: &[&SpirvVal, &SpirvOpt, &SpirvVal],
        devices: SHADER_TOOLS,
        profile: || *spirv::PROFILE,
        batch: 1,
    },
    Backend {
        name: "glslang",
        language: Language::Glsl,
        emit: |cases, _| Artifact::new(Language::Glsl, glsl::emit(cases[0])),
        stages: &[&Glslang, &SpirvVal],
        devices: SHADER_TOOLS,
        profile: || *glsl::PROFILE,
        // A shader has one entry point.
        batch: 1,
    },
    Backend {
        name: "tvm-cuda",
        language: Language::Tir,
        emit: |cases, options| tvm::emit(Target::Cuda, cases[0], options),
        stages: &[&Tvm(Target::Cuda), &Nvrtc, &Ptxas],
        devices: &[Device::Cuda, Device::Emulator, Device::Host],
        profile: || Target::Cuda.profile(),
        batch: 1,
    },
    Backend {
        name: "tvm-vulkan",
        language: Language::Tir,
        emit: |cases, options| tvm::emit(Target::Vulkan, cases[0], options),
        stages: &[&Tvm(Target::Vulkan), &SpirvVal],
        devices: &[Device::Vulkan, Device::Emulator],
        profile: || Target::Vulkan.profile(),
        batch: 1,
    },
    Backend {
        name: "tvm-llvm",
        language: Language::Tir,
        emit: |cases, options| tvm::emit(Target::Llvm, cases[0], options),
        stages: &[&Tvm(Target::Llvm)],
        devices: &[Device::Host],
        profile: || Target::Llvm.profile(),
        batch: 1,
    },
];

fn for_clang(cases: &[&Checked], options: &Options) -> Artifact {
    as_cuda(cases, options, cuda::Dialect::Clang)
}

fn as_cuda(cases: &[&Checked], options: &Options, dialect: cuda::Dialect) -> Artifact {
    let sm = options::architecture(options);
    Artifact::new(Language::Cuda, cuda::emit_for(cases, dialect, sm))
}

impl Backend {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        BACKENDS.iter()
    }

    /// What the language can express. A device may narrow it further.
    pub fn profile(&self) -> Profile {
        (self.profile)()
    }

    /// This many consecutive seeds share their options.
    pub(crate) fn seeds_per_draw(&self) -> u64 {
        match self.language {
            Language::Tir => 1,
            _ => options::SEEDS_PER_DRAW,
        }
    }

    /// Writes one module, from at most [`Backend::batch`] cases that are within the profile.
    pub fn emit(&self, cases: &[&Checked], options: &Options) -> Artifact {
        (self.emit)(cases, options)
    }

    pub fn knobs(&self) -> impl Iterator<Item = &'static Knob> {
        let architecture = self.has_architecture().then_some(&options::ARCHITECTURE);
        let of_stages = self.stages.iter().flat_map(|stage| stage.knobs());
        architecture.into_iter().chain(of_stages)
    }

    /// Whether it needs the tool on its usual device.
    pub fn uses(&self, tool: Tool) -> bool {
        self.stages.iter().any(|stage| stage.tool() == tool)
            || tool == Tool::VulkanDriver && self.devices[0] == Device::Vulkan
    }

    pub fn runs_on_gpu(&self) -> bool {
        self.has_architecture() || self.devices.contains(&Device::Vulkan)
    }

    pub fn has_architecture(&self) -> bool {
        self.devices.contains(&Device::Cuda)
    }
}

impl FromStr for &'static Backend {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Backend::all().find(|backend| backend.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let names: Vec<_> = Backend::all().map(|backend| backend.name).collect();
            let names = names.join(", ");
            format!("there is no backend `{name}`; the backends are {names}")
        })
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}
