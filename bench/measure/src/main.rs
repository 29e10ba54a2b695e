//! Benchmarks that look inside kernels and compilers' output. `docs/benchmarks.md` has the methods.

mod faults;
mod reach;
mod score;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{Parser, Subcommand};
use warpsmith_backends::toolchain::{Choice, Store};
use warpsmith_backends::worker::{Limits, Pool};
use warpsmith_backends::{Artifact, Backend, Chain, Lab, Setup, Verdict, options};
use warpsmith_generate::from_seed;
use warpsmith_reference::{Case, Solved};

#[derive(Parser)]
struct Arguments {
    #[arg(short, long)]
    backend: &'static Backend,
    #[arg(long = "use", value_name = "TOOL@VERSION")]
    choices: Vec<Choice>,
    /// The executable whose processes run the compilers
    #[arg(long, default_value = "target/release/warpsmith")]
    warpsmith: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the features and opcodes that kernels exercise, and how many operations survive
    Reach { kernels: u64 },
    /// Print faults for the instructions of the backend's PTX
    Draw,
    /// Print how many kernels it takes to catch each fault of a list
    Catch { list: PathBuf },
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let lab = Lab {
        pool: Arc::new(Pool::new(&arguments.warpsmith, Limits::default())?),
        store: Store::open()?,
        setup: Setup {
            choices: arguments.choices,
            install: true,
            ..Setup::default()
        },
        announce: |release| eprintln!("installing {release}"),
    };
    let chain = lab.chain(arguments.backend)?;
    match arguments.command {
        Command::Reach { kernels } => reach::print(&chain, kernels),
        Command::Draw => score::draw(&chain),
        Command::Catch { list } => score::catch(&chain, &list),
    }
}

/// The case that `hunt --seeds` makes of a seed.
fn case(chain: &Chain, seed: u64) -> Result<Solved> {
    let policy = warpsmith_guide::usual_policy(chain.backend);
    let case = from_seed(seed, &chain.profile, &policy)?.to_case();
    let options = options::draw(chain.backend, seed);
    Ok(Solved::new(Case { options, ..case }, &chain.profile)?)
}

/// The last stage's output, if the case passes.
fn output(chain: &Chain, case: &Solved) -> Result<Option<Artifact>> {
    let (verdict, mut artifacts) = chain.check_and_keep(case)?;
    Ok(artifacts.pop().filter(|_| verdict == Verdict::Pass))
}
