//! `warpsmith completions`: print a shell's script for completing commands and flags.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Exit, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  warpsmith completions bash > ~/.local/share/bash-completion/completions/warpsmith
  warpsmith completions fish > ~/.config/fish/completions/warpsmith.fish")]
pub struct Arguments {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (mut command, mut script) = (crate::Arguments::command(), Vec::new());
    clap_complete::generate(arguments.shell, &mut command, "warpsmith", &mut script);
    output::write(&script)?;
    Ok(Exit::NothingNew)
}
