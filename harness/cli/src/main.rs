//! The `warpsmith` program.

mod book;
mod commands;
mod config;
mod hunt;
mod output;
mod pack;
mod seeds;
mod setup;
mod signals;
mod summary;

use std::process::ExitCode;

use clap::Parser;

/// The interpreter and the emulators make many small allocations. Compilers keep their own malloc.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(version, about, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

const AFTER_HELP: &str = "Examples:
  warpsmith hunt --install --time 1m
  warpsmith report warpsmith-out --out report
  warpsmith help hunt

Exit status: 0 nothing new, 1 new findings, 2 warpsmith could not do the job.";

/// The exit status. clap uses 2 for bad arguments too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    NothingNew = 0,
    NewFindings = 1,
    CouldNotRun = 2,
}

fn main() -> ExitCode {
    let exit = Arguments::parse().command.run().unwrap_or_else(|error| {
        output::error(error);
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}
