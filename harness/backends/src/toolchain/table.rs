//! All that differs from one tool to the next.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::tvm::{Fork, Recipe};
use super::{Installation, search};
use crate::devices::vulkan;
use crate::tools::{clang, glslang, llvm, nvrtc, ptxas, spirv_tools, tvm};
use crate::worker::{self, Pool};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Tool {
    Nvrtc,
    Ptxas,
    Clang,
    Llvm,
    SpirvTools,
    VulkanDriver,
    Glslang,
    Tvm,
}

pub(super) struct Row {
    /// Oldest first.
    pub pins: &'static [Pin],
    /// The name of the tool's file, or several joined by ` or `. A `*` stands for any text.
    pub file: &'static str,
    /// Where the file may be, relative to the root of a toolkit, a package or a build.
    pub folders: &'static [&'static str],
    /// The files or roots at which the machine may have the tool already, best first.
    pub system: fn() -> Vec<PathBuf>,
    pub identify: fn(&Pool, &Installation) -> Result<Identity, worker::Error>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Pin {
    pub version: &'static str,
    pub source: Source,
}

/// The package that has the pinned version.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Source {
    Wheel(&'static str),
    Conda {
        package: &'static str,
        /// Further packages, in whichever version fits.
        with: &'static [&'static str],
    },
    Tvm(Recipe),
}

/// What a tool says of itself.
pub(super) struct Identity {
    pub version: String,
    /// Use it only if the search finds nothing better.
    pub last_resort: bool,
}

impl From<String> for Identity {
    fn from(version: String) -> Self {
        Self {
            version,
            last_resort: false,
        }
    }
}

impl Tool {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub(super) fn row(self) -> &'static Row {
        match self {
            Self::Nvrtc => &NVRTC,
            Self::Ptxas => &PTXAS,
            Self::Clang => &CLANG,
            Self::Llvm => &LLVM,
            Self::SpirvTools => &SPIRV_TOOLS,
            Self::VulkanDriver => &VULKAN_DRIVER,
            Self::Glslang => &GLSLANG,
            Self::Tvm => &TVM,
        }
    }
}

static NVRTC: Row = Row {
    pins: &[
        wheel("11.8.89", "nvidia-cuda-nvrtc-cu11"),
        wheel("12.1.105", "nvidia-cuda-nvrtc-cu12"),
        wheel("12.4.127", "nvidia-cuda-nvrtc-cu12"),
        wheel("12.6.85", "nvidia-cuda-nvrtc-cu12"),
        wheel("12.9.86", "nvidia-cuda-nvrtc-cu12"),
        wheel("13.0.88", "nvidia-cuda-nvrtc"),
        wheel("13.2.86", "nvidia-cuda-nvrtc"),
        wheel("13.5.79", "nvidia-cuda-nvrtc"),
    ],
    file: "libnvrtc.so*",
    folders: &[
        "lib64",
        "lib/x86_64-linux-gnu",
        "lib",
        "nvidia/cu13/lib",
        "nvidia/cuda_nvrtc/lib",
    ],
    system: search::cuda_toolkits,
    identify: |pool, nvrtc| Ok(pool.ask(nvrtc, &nvrtc::Version)?.into()),
};

static PTXAS: Row = Row {
    pins: &[
        wheel("11.8.89", "nvidia-cuda-nvcc-cu11"),
        wheel("12.1.105", "nvidia-cuda-nvcc-cu12"),
        wheel("12.4.131", "nvidia-cuda-nvcc-cu12"),
        wheel("12.6.85", "nvidia-cuda-nvcc-cu12"),
        wheel("12.9.86", "nvidia-cuda-nvcc-cu12"),
        wheel("13.0.88", "nvidia-cuda-nvcc"),
        wheel("13.2.86", "nvidia-cuda-nvcc"),
        wheel("13.5.37", "nvidia-cuda-nvcc"),
    ],
    file: "ptxas",
    folders: &["bin", "nvidia/cu13/bin", "nvidia/cuda_nvcc/bin"],
    system: search::cuda_toolkits,
    identify: |pool, ptxas| Ok(pool.ask(ptxas, &ptxas::Version)?.into()),
};

static CLANG: Row = Row {
    pins: &[
        conda("18.1.8", "clang-18", &[]),
        conda("19.1.7", "clang-19", &[]),
        conda("20.1.8", "clang-20", &[]),
        conda("21.1.8", "clang-21", &[]),
        conda("22.1.5", "clang-22", &[]),
        conda("23.1.3", "clang-23", &[]),
    ],
    file: "clang or clang-*",
    folders: &["bin"],
    system: Vec::new,
    identify: |pool, clang| Ok(pool.ask(clang, &clang::Version)?.into()),
};

// `opt` and `llc` come along where they are packaged, to run reproducers with.
static LLVM: Row = Row {
    pins: &[
        conda("18.1.8", "libllvm18", &["llvm-tools-18"]),
        conda("19.1.7", "libllvm19", &["llvm-tools-19"]),
        conda("20.1.8", "libllvm20", &["llvm-tools-20"]),
        conda("21.1.8", "libllvm21", &["llvm-tools-21"]),
        conda("22.1.6", "libllvm22", &["llvm-tools-22"]),
        conda("23.1.3", "libllvm23", &[]),
    ],
    file: "libLLVM.so* or llc or llc-*",
    folders: &["lib64", "lib", "bin"],
    system: Vec::new,
    identify: |pool, llvm| Ok(pool.ask(llvm, &llvm::Version)?.into()),
};

static SPIRV_TOOLS: Row = Row {
    pins: &[
        conda("2024.3", "spirv-tools", &[]),
        conda("2025.1", "spirv-tools", &[]),
        conda("2025.4", "spirv-tools", &[]),
        conda("2025.5", "spirv-tools", &[]),
        conda("2026.2", "spirv-tools", &[]),
        conda("2026.4", "spirv-tools", &[]),
    ],
    file: "libSPIRV-Tools-shared.so",
    folders: &["lib64", "lib", "source"],
    system: Vec::new,
    identify: |pool, tools| Ok(pool.ask(tools, &spirv_tools::Version)?.into()),
};

static VULKAN_DRIVER: Row = Row {
    pins: &[
        conda("25.0.5", "mesalib", &["libvulkan-loader"]),
        conda("25.2.8", "mesalib", &["libvulkan-loader"]),
        conda("26.2.3", "mesa-lavapipe", &["libvulkan-loader"]),
    ],
    file: "*.json",
    folders: &["share/vulkan/icd.d"],
    system: search::vulkan_manifests,
    identify: |pool, driver| {
        let device = pool.ask(driver, &vulkan::Probe)?;
        Ok(Identity {
            version: device.driver_version,
            last_resort: !device.is_gpu,
        })
    },
};

static GLSLANG: Row = Row {
    pins: &[
        conda("13.1.1", "glslang", &[]),
        conda("15.1.0", "glslang", &[]),
        conda("15.4.0", "glslang", &[]),
        conda("16.1.0", "glslang", &[]),
        conda("16.3.0", "glslang", &[]),
        conda("16.6.0", "glslang", &[]),
    ],
    file: "libglslang.so* or glslang or glslangValidator",
    folders: &["lib64", "lib", "glslang", "bin", "StandAlone"],
    system: Vec::new,
    identify: |pool, glslang| Ok(pool.ask(glslang, &glslang::Version)?.into()),
};

static TVM: Row = Row {
    pins: &[
        tvm(
            "tilelang-0.1.6.post2",
            "tilelang==0.1.6.post2",
            &[
                "apache-tvm-ffi==0.1.8.post2",
                "nvidia-cuda-nvrtc-cu12==12.9.86",
                "nvidia-cuda-runtime-cu12==12.9.79",
            ],
            Some(Fork::NeedsDriver),
        ),
        tvm(
            "tilelang-0.1.8",
            "tilelang==0.1.8",
            &["apache-tvm-ffi==0.1.8.post2"],
            Some(Fork::WithSpirv {
                folder: "src/target/spirv",
                libraries: &["tvm"],
            }),
        ),
        tvm(
            "tilelang-0.1.16",
            "tilelang==0.1.16",
            &["apache-tvm-ffi==0.1.11"],
            Some(Fork::WithSpirv {
                folder: "src/target/vulkan",
                libraries: &["tvm_compiler", "tvm_runtime"],
            }),
        ),
        tvm(
            "0.25",
            "apache-tvm==0.25.0.post1",
            &["apache-tvm-ffi==0.1.12"],
            None,
        ),
        tvm(
            "0.27",
            "apache-tvm==0.27.0.post1",
            &["apache-tvm-ffi==0.1.16"],
            None,
        ),
    ],
    file: "python",
    folders: &["bin"],
    system: Vec::new,
    identify: |pool, python| Ok(pool.ask(python, &tvm::Describe)?.version.into()),
};

const fn tvm(
    version: &'static str,
    wheel: &'static str,
    with: &'static [&'static str],
    fork: Option<Fork>,
) -> Pin {
    let source = Source::Tvm(Recipe { wheel, with, fork });
    Pin { version, source }
}

const fn wheel(version: &'static str, package: &'static str) -> Pin {
    let source = Source::Wheel(package);
    Pin { version, source }
}

const fn conda(version: &'static str, package: &'static str, with: &'static [&'static str]) -> Pin {
    let source = Source::Conda { package, with };
    Pin { version, source }
}
