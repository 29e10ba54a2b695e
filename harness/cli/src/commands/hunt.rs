//! `warpsmith hunt`: check random kernels, and triage what fails.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use warpsmith_backends::devices::cuda;
use warpsmith_backends::stages::pipeline;
use warpsmith_backends::toolchain::Choice;
use warpsmith_backends::{Backend, Chain, Extent, Lab, Verdict};
use warpsmith_reference::Solved;
use warpsmith_triage::{KnownList, Target, files};

use crate::hunt::{self, Campaign};
use crate::seeds::{Recipe, Seeds, Shard};
use crate::setup::{self, LabFlags};
use crate::signals::Signals;
use crate::summary::{self, Summary};
use crate::{Exit, book, config, output};

const DEFAULT_TIME: Duration = Duration::from_secs(600);
/// A pack is for one kind of NVIDIA GPU.
const PACK_ARCHITECTURE: u32 = 90;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  warpsmith hunt --install --time 1m
  warpsmith hunt -b nvrtc --use nvrtc@12.4 --seeds 0..10000 --known known.toml
  warpsmith hunt -b ptxas --use ptxas=/opt/cuda --baseline ptxas@13.0
  warpsmith hunt --config nightly.toml --shard 2/8 --out results/2
  warpsmith hunt -b tvm-cuda -b llvm --arch sm_90 --pack night.pack")]
pub struct Arguments {
    /// A campaign's settings, which flags override [default: warpsmith.toml, if it is here]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A backend to hunt on [default: all that can run here]
    #[arg(long = "backend", short, value_name = "BACKEND", value_delimiter = ',')]
    pub backends: Vec<&'static Backend>,
    /// How long to hunt, such as 90s or 8h [default: 10m, or until the seeds end]
    #[arg(long, value_parser = setup::parse_duration)]
    pub time: Option<Duration>,
    /// Check exactly these seeds, without B and without steering [default: fresh ones]
    #[arg(long, value_name = "A..B")]
    pub seeds: Option<Seeds>,
    /// Take only part I of N of the batches of seeds, counting from 0
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    shard: Shard,
    /// The folder for findings; a hunt that is in it goes on [default: one in warpsmith-out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// A TOML list of known bugs, which do not fail the run
    #[arg(long, value_name = "FILE")]
    pub known: Option<PathBuf>,
    #[command(flatten)]
    pub recipe: Recipe,
    /// Put a pass into every pipeline of the backend llvm, or of spirv-opt
    #[arg(long = "pass", value_name = "NAME")]
    pub passes: Vec<String>,
    /// Report only what does not fail with this build of the tool
    #[arg(long, value_name = "TOOL@VERSION|TOOL=PATH")]
    pub baseline: Option<Choice>,
    /// Save failing kernels as they are
    #[arg(long)]
    pub no_reduce: bool,
    /// Also write the compiled kernels to a file, for `replay` on a machine with a GPU
    #[arg(long, value_name = "FILE")]
    pub pack: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub lab: LabFlags,
}

pub fn run(mut arguments: Arguments) -> Result<Exit> {
    let json = arguments.json;
    let signals = Signals::handle(move || Summary::of_nothing(json))?;
    let flagged = arguments.lab.choices.clone();
    let usual = Some(PathBuf::from(config::USUAL)).filter(|path| path.exists());
    if let Some(path) = arguments.config.take().or(usual) {
        config::apply(&path, &mut arguments)?;
        output::note(&format!("Using {}", path.display()));
    }
    read_passes(&mut arguments)?;
    let known = arguments
        .known
        .as_deref()
        .map(KnownList::read)
        .transpose()?;
    arguments.recipe.check(&arguments.backends)?;
    let mut lab = arguments.lab.lab()?;
    let packs = arguments.pack.is_some();
    if packs {
        choose_architecture(&mut lab, &arguments.backends)?;
    }
    let baseline = arguments.baseline.as_ref();
    let (chains, mut not_checked) = match arguments.backends.is_empty() {
        true => {
            let affected = |backend: &&Backend| baseline.is_none_or(|one| backend.uses(one.tool()));
            let wanted = Backend::all().filter(|backend| !packs || backend.runs_on_gpu());
            setup::available_chains(&lab, wanted.filter(affected))?
        }
        false => (setup::chains(&lab, &arguments.backends)?, Vec::new()),
    };
    setup::note_unused_choices(&flagged, &chains);
    for chain in chains.iter().filter(|_| packs) {
        chain.check_can_pack()?;
    }
    for chain in chains.iter().filter(|_| !arguments.passes.is_empty()) {
        try_passes(chain, &arguments.passes)?;
    }
    let extent = if packs {
        Extent::Thorough
    } else {
        Extent::Usual
    };
    not_checked.extend(summary::blind_spots(&chains, extent));
    let targets = chains
        .into_iter()
        .map(|chain| target(&lab, chain, baseline));
    let targets = targets.collect::<Result<Vec<_>>>()?;
    signals.cancel(&lab.pool);

    let endless = arguments.seeds.as_ref().is_none_or(Seeds::is_endless);
    let mut campaign = Campaign {
        targets,
        recipe: arguments.recipe,
        passes: arguments.passes,
        time: arguments.time.or(endless.then_some(DEFAULT_TIME)),
        seeds: arguments.seeds,
        shard: arguments.shard,
        architecture: lab.setup.architecture,
        known: known.unwrap_or_default(),
        reduces: !arguments.no_reduce,
        out: PathBuf::new(),
        pack: arguments.pack,
        not_checked,
    };
    campaign.out = arguments.out.unwrap_or_else(|| default_folder(&campaign));
    hunt::run(&campaign, &lab.pool)?.finish(json)
}

fn choose_architecture(lab: &mut Lab, named: &[&Backend]) -> Result<()> {
    let is_needed = named.is_empty() || named.iter().any(|backend| backend.has_architecture());
    if is_needed && lab.setup.architecture.is_none() {
        let here = lab.pool.ask(&(), &cuda::Probe)?;
        let sm = here.map_or(PACK_ARCHITECTURE, |gpu| gpu.architecture);
        output::note(&format!(
            "Packing for sm_{sm}; `--arch` chooses another GPU"
        ));
        lab.setup.architecture = Some(sm);
    }
    Ok(())
}

/// A pass belongs to one optimiser: LLVM's, unless the user names another.
fn read_passes(arguments: &mut Arguments) -> Result<()> {
    if arguments.passes.is_empty() {
        return Ok(());
    }
    let backends = &mut arguments.backends;
    if backends.is_empty() {
        backends.push("llvm".parse().map_err(anyhow::Error::msg)?);
    }
    for backend in backends.iter() {
        ensure!(
            pipeline::is_among(backend.knobs()),
            "the backend `{backend}` has no pipeline for `--pass`; use `-b llvm` or `-b spirv-opt`"
        );
        ensure!(*backend == backends[0], "`--pass` takes one backend");
    }
    for pass in &mut arguments.passes {
        let read = pipeline::parse_for(backends[0], pass);
        *pass = read.map_err(|cause| anyhow!("cannot use `--pass {pass}`: {cause}"))?;
    }
    Ok(())
}

/// Refuses passes that do not exist, or that leave no kernel to run.
fn try_passes(chain: &Chain, passes: &[String]) -> Result<()> {
    let mut case = files::solve("kernel {}")
        .map_err(|cause| anyhow!(cause))?
        .to_case();
    pipeline::insert_for(chain.backend, &mut case.options, passes, 0);
    let verdict = chain.check_one(&Solved::new(case, &chain.profile)?, Extent::Usual);
    match verdict.context("cannot use `--pass`")? {
        Verdict::Error(cause) => bail!("with `--pass`, even an empty kernel cannot run: {cause}"),
        _ => Ok(()),
    }
}

fn target(lab: &Lab, chain: Chain, baseline: Option<&Choice>) -> Result<Target> {
    let Some(choice) = baseline else {
        return Ok(chain.into());
    };
    let (backend, tool) = (chain.backend, choice.tool());
    ensure!(
        chain.uses(tool),
        "the backend `{backend}` does not use {tool}, the baseline's tool"
    );
    let baseline = lab.with(choice.clone()).chain(backend)?;
    ensure!(
        baseline.tools() != chain.tools(),
        "the baseline is the {tool} under test; choose the one to test with `--use`"
    );
    let baseline = Some(baseline);
    Ok(Target { chain, baseline })
}

fn default_folder(campaign: &Campaign) -> PathBuf {
    let describe = |target: &Target| book::fingerprint(target) + target.chain.backend.name;
    let targets: String = campaign.targets.iter().map(describe).collect();
    let name = match &campaign.targets[..] {
        [only] => only.chain.backend.name,
        _ => "hunt",
    };
    book::default_folder(name, &(targets + &campaign.plan()))
}
