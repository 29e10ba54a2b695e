//! The instrumented SPIRV-Tools.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use warpsmith_backends::toolchain::{Choice, Store, Tool};

const TOOL: Tool = Tool::SpirvTools;
const CLANG: &str = "clang@19";

/// Builds it under the folder `fuzz` and chooses it, unless the user has chosen another.
pub(crate) fn provide(fuzz: &Path, choices: &mut Vec<Choice>) -> Result<()> {
    if choices.iter().any(|choice| choice.tool() == TOOL) {
        return Ok(());
    }
    let (store, release) = (Store::open()?, CLANG.parse()?);
    if store.installed(release).is_none() {
        eprintln!("warpsmith: installing {release}, to build SPIRV-Tools with");
    }
    let path = fuzz.join("target/spirv-tools");
    let status = Command::new("python3")
        .arg(fuzz.join("spirv-tools/build.py"))
        .args([&store.install(release)?.path, &path])
        .status()
        .context("cannot run python3")?;
    ensure!(status.success(), "SPIRV-Tools did not build");
    choices.push(Choice::Path { tool: TOOL, path });
    Ok(())
}
