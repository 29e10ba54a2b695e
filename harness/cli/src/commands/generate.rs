//! `warpsmith gen`: print the kernel of a seed.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use warpsmith_backends::{Backend, Language, options};
use warpsmith_reference::Profile;

use crate::seeds::{self, Recipe};
use crate::{Exit, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  warpsmith gen --seed 7
  warpsmith gen --seed 7 -b nvrtc --emit cuda
  warpsmith gen --seed 7 --emit spirv > kernel.spv")]
pub struct Arguments {
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Keep to this backend's features, and draw its options
    #[arg(long, short, value_name = "BACKEND")]
    backend: Option<&'static Backend>,
    /// The language to print; SPIR-V is binary
    #[arg(long, value_enum, default_value_t = Emit::Ws, ignore_case = true)]
    emit: Emit,
    #[command(flatten)]
    recipe: Recipe,
    /// Compile for this architecture, such as sm_90
    #[arg(long, value_parser = options::parse_architecture)]
    arch: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    Ws,
    Cuda,
    Llvm,
    Ptx,
    Spirv,
    Glsl,
    Tir,
}

#[derive(Serialize)]
struct Generated {
    seed: u64,
    statements: usize,
    /// Absent for SPIR-V, which has `words`.
    text: Option<String>,
    words: Option<Vec<u32>>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let language = match arguments.emit {
        Emit::Ws => None,
        Emit::Cuda => Some(Language::Cuda),
        Emit::Llvm => Some(Language::Llvm),
        Emit::Ptx => Some(Language::Ptx),
        Emit::Spirv => Some(Language::Spirv),
        Emit::Glsl => Some(Language::Glsl),
        Emit::Tir => Some(Language::Tir),
    };
    let writer = language.map(|language| {
        let mut backends = arguments.backend.into_iter().chain(Backend::all());
        let writer = backends.find(|backend| backend.language == language);
        writer.expect("each language is some backend's source")
    });
    let backend = arguments.backend.or(writer);
    let profile = backend.map_or(Profile::FULL, Backend::profile);
    arguments.recipe.check(backend.as_slice())?;
    let policy = arguments.recipe.policy(backend);
    let mut options = backend
        .map(|backend| arguments.recipe.options(backend, arguments.seed))
        .unwrap_or_default();
    if let Some(sm) = arguments.arch {
        options::set_architecture(&mut options, sm);
    }
    let case = seeds::case(arguments.seed, &profile, &policy, options)?.solved;

    let mut generated = Generated {
        seed: arguments.seed,
        statements: case.statements().len(),
        text: Some(case.to_string()),
        words: None,
    };
    let mut bytes = case.to_string().into_bytes();
    if let Some(writer) = writer {
        warpsmith_reference::Solved::new(case.to_case(), &writer.profile())
            .with_context(|| format!("the backend `{writer}` cannot take this kernel"))?;
        let artifact = writer.emit(&[&case], &case.options);
        let is_binary = artifact.language == Language::Spirv;
        ensure!(
            !is_binary || arguments.json || !io::stdout().is_terminal(),
            "SPIR-V is binary; send it to a file, or to spirv-dis"
        );
        generated.text = (!is_binary).then(|| artifact.text());
        generated.words = is_binary.then(|| artifact.words());
        bytes = artifact.bytes;
    }
    match arguments.json {
        true => output::print_json(&generated)?,
        false => output::write(&bytes)?,
    }
    Ok(Exit::NothingNew)
}
