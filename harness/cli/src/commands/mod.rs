//! One module for each command.

mod bisect;
mod completions;
mod doctor;
mod generate;
mod hunt;
mod reduce;
mod replay;
mod report;
mod run;
mod toolchain;
mod worker;

use anyhow::Result;

pub use hunt::Arguments as HuntFlags;

use crate::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check random kernels on real compilers, and reduce what fails
    Hunt(Box<hunt::Arguments>),
    /// Print the kernel of a seed
    Gen(generate::Arguments),
    /// Check kernel files; with no backend, print the reference's result
    Run(run::Arguments),
    /// Shrink a failing kernel, and write its report
    Reduce(reduce::Arguments),
    /// Find the versions of a tool that have a finding's bug
    Bisect(bisect::Arguments),
    /// Merge hunts, and write one HTML page about their findings
    Report(report::Arguments),
    /// Run the kernels of a pack on this machine's GPU
    Replay(replay::Arguments),
    /// List or install the compilers to test
    Toolchain(toolchain::Arguments),
    /// Show the tools and devices here, and what each backend can check
    Doctor(doctor::Arguments),
    /// Print a shell's script for completing commands and flags
    Completions(completions::Arguments),
    #[command(name = warpsmith_backends::worker::SUBCOMMAND, hide = true)]
    Worker,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Hunt(arguments) => hunt::run(*arguments),
            Self::Gen(arguments) => generate::run(arguments),
            Self::Run(arguments) => run::run(arguments),
            Self::Reduce(arguments) => reduce::run(arguments),
            Self::Bisect(arguments) => bisect::run(arguments),
            Self::Report(arguments) => report::run(arguments),
            Self::Replay(arguments) => replay::run(arguments),
            Self::Toolchain(arguments) => toolchain::run(arguments),
            Self::Doctor(arguments) => doctor::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
            Self::Worker => worker::run(),
        }
    }
}
