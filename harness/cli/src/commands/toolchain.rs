//! `warpsmith toolchain`: list and install compilers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use warpsmith_backends::toolchain::{Installation, Origin, Release, Store, Tool};
use warpsmith_backends::worker::Limits;

use crate::{Exit, output, setup};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  warpsmith toolchain list
  warpsmith toolchain install llvm@21 tvm")]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show every managed version, and the tools that this machine already has
    List,
    /// Install managed versions, side by side and without root
    #[command(after_help = "Example:\n  warpsmith toolchain install nvrtc ptxas@13.0")]
    Install {
        /// A tool alone means its newest version
        #[arg(required = true, value_name = "TOOL[@VERSION]")]
        releases: Vec<Release>,
    },
}

#[derive(Serialize)]
struct Listing<'a> {
    home: &'a Path,
    tools: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    tool: Tool,
    version: String,
    origin: Origin,
    /// Whether this build is used when none is chosen.
    default: bool,
    /// Absent if it is not installed.
    path: Option<PathBuf>,
}

#[derive(Serialize)]
struct Installed {
    installed: Vec<Installation>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let store = Store::open()?;
    match arguments.action {
        Action::List => list(&store, arguments.json)?,
        Action::Install { releases } => install(&store, &releases, arguments.json)?,
    }
    Ok(Exit::NothingNew)
}

fn list(store: &Store, json: bool) -> Result<()> {
    let pool = setup::pool(Limits::default())?;
    let mut tools = Vec::new();
    for &tool in Tool::ALL {
        let system = tool.on_system(&pool)?;
        tools.extend(tool.releases().map(|release| Entry {
            tool,
            version: release.version().to_owned(),
            origin: Origin::Managed,
            default: system.is_none() && release == tool.default_release(),
            path: store.installed(release).map(|found| found.path),
        }));
        tools.extend(system.map(|found| Entry {
            tool,
            version: found.version,
            origin: found.origin,
            default: true,
            path: Some(found.path),
        }));
    }

    if json {
        let home = store.root();
        return output::print_json(&Listing { home, tools });
    }
    for entry in tools {
        let mark = if entry.default { '*' } else { ' ' };
        let (tool, version, origin) = (entry.tool, entry.version, entry.origin);
        let path = entry.path.as_deref().map(Path::to_string_lossy);
        let path = path.unwrap_or("not installed".into());
        output::print(&format!("{mark} {tool:14} {version:10} {origin:8} {path}"))?;
    }
    output::print("\n* is used unless --use chooses another")
}

fn install(store: &Store, releases: &[Release], json: bool) -> Result<()> {
    let mut installed = Vec::new();
    for &release in releases {
        if store.installed(release).is_none() {
            output::note(&format!("Installing {release}"));
        }
        let installation = store.install(release)?;
        if !json {
            output::print(&format!("{release} is at {}", installation.path.display()))?;
        }
        installed.push(installation);
    }
    if json {
        output::print_json(&Installed { installed })?;
    }
    Ok(())
}
