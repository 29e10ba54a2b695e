//! How a script finds a tool.

use std::path::{Path, PathBuf};

use serde::Serialize;
use warpsmith_backends::toolchain::{Installation, Origin, Release, Tool};

use super::template::word;

#[derive(Serialize)]
pub(super) struct Program {
    /// Overrides the candidates.
    pub variable: &'static str,
    /// What it is called on the PATH, or by the dynamic loader.
    pub name: &'static str,
    /// Paths as shell words, best first.
    candidates: Vec<String>,
}

impl Program {
    pub fn of(stage: &str, tool: &Installation) -> Self {
        let (variable, name) = match tool.tool {
            Tool::Nvrtc => ("NVRTC", "libnvrtc.so"),
            Tool::Ptxas => ("PTXAS", "ptxas"),
            Tool::Clang => ("CLANG", "clang"),
            Tool::Llvm if stage == "opt" => ("OPT", "opt"),
            Tool::Llvm => ("LLC", "llc"),
            Tool::SpirvTools if stage == "spirv-opt" => ("SPIRV_OPT", "spirv-opt"),
            Tool::SpirvTools => ("SPIRV_VAL", "spirv-val"),
            Tool::Glslang => ("GLSLANG", "glslang"),
            Tool::Tvm => ("TVM_PYTHON", "python3"),
            Tool::VulkanDriver => ("VULKAN_DRIVER", "driver.json"),
        };
        let path = match tool.tool {
            Tool::SpirvTools => beside(tool, name),
            Tool::Glslang if tool.path.to_string_lossy().contains(".so") => beside(tool, name),
            // The script has a stand-in that takes libLLVM.
            Tool::Llvm => beside(tool, name).or_else(|| Some(tool.path.clone())),
            _ => Some(tool.path.clone()),
        };
        let mut candidates = match tool.path.as_os_str().is_empty() {
            true => in_store(tool, name),
            false => Vec::from_iter(path.map(|path| portable(tool, &path))),
        };
        if tool.tool == Tool::Nvrtc {
            candidates.push(r#""${CUDA_HOME:-/usr/local/cuda}"/lib64/libnvrtc.so"#.to_owned());
        }
        Self {
            variable,
            name,
            candidates,
        }
    }

    /// For a shader that only the emulator has run: the newest lavapipe in the store.
    pub fn lavapipe() -> Self {
        let manifest = |release: Release| {
            let folder = format!("tools/{}/{}", release.tool(), release.version());
            format!(r#""$store"/{folder}/share/vulkan/icd.d/lvp_icd*.json"#)
        };
        Self {
            variable: "VULKAN_DRIVER",
            name: "driver.json",
            candidates: vec![manifest(Tool::VulkanDriver.default_release())],
        }
    }
}

/// Where a managed tool would be, on the machine that made a pack.
fn in_store(tool: &Installation, name: &str) -> Vec<String> {
    let release = tool.tool.release(&tool.version).ok();
    let Some(release) = release.filter(|_| tool.origin == Origin::Managed) else {
        return Vec::new();
    };
    let version = release.version();
    let major = version.split('.').next().unwrap_or_default();
    let places = match tool.tool {
        Tool::Nvrtc => vec!["nvidia/*/lib/libnvrtc.so.*".to_owned()],
        Tool::Ptxas => vec!["nvidia/*/bin/ptxas".to_owned()],
        Tool::Clang => vec![format!("bin/clang-{major}")],
        Tool::Llvm => vec![format!("bin/{name}-{major}"), "lib/libLLVM.so.*".to_owned()],
        _ => vec![format!("bin/{name}")],
    };
    let word = |place| format!(r#""$store"/tools/{}/{version}/{place}"#, tool.tool);
    places.into_iter().map(word).collect()
}

/// The program `name` of the build that `tool` is a library or another program of.
fn beside(tool: &Installation, name: &str) -> Option<PathBuf> {
    let file = tool.path.file_name()?.to_str()?;
    if let Some(suffix) = file.strip_prefix("llc").or(file.strip_prefix("opt")) {
        return Some(tool.path.with_file_name(format!("{name}{suffix}")));
    }
    let root = tool.path.ancestors().nth(2)?;
    let major = tool.version.split('.').next()?;
    let places = [
        format!("bin/{name}-{major}"),
        format!("bin/{name}"),
        format!("tools/{name}"),
        format!("StandAlone/{name}"),
    ];
    let mut paths = places.into_iter().map(|place| root.join(place));
    paths.find(|path| path.is_file())
}

/// Findings get published, so a path names neither the store's place nor the home folder.
fn portable(tool: &Installation, path: &Path) -> String {
    let release = format!("tools/{}/{}", tool.tool, tool.version);
    let prefix = path.ancestors().find(|folder| folder.ends_with(&release));
    let store = prefix.and_then(|prefix| prefix.ancestors().nth(3));
    let store = store.filter(|_| tool.origin == Origin::Managed);
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    let roots = [("$store", store), ("${HOME-}", home.as_deref())];
    let relative = |(variable, root): (&str, Option<&Path>)| {
        let rest = path.strip_prefix(root?).ok()?.to_string_lossy();
        Some(format!("\"{variable}\"/{}", word(&rest)))
    };
    let found = roots.into_iter().find_map(relative);
    found.unwrap_or_else(|| word(&path.to_string_lossy()))
}
