//! `warpsmith bisect`: find the versions of a tool that have a finding's bug.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::Serialize;
use warpsmith_backends::toolchain::Tool;
use warpsmith_triage::{Bisection, Folder, Standing, bisect, files};

use crate::setup::LabFlags;
use crate::{Exit, output};

#[derive(clap::Args)]
#[command(after_help = "Example:
  warpsmith bisect hunt/findings/nvrtc-wrong-result-3fa9c1d2 --install")]
pub struct Arguments {
    /// A finding's folder
    finding: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lab: LabFlags,
}

#[derive(Serialize)]
struct Bisected<'a> {
    id: &'a str,
    tool: Tool,
    #[serde(flatten)]
    bisection: &'a Bisection,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let folder = Folder(arguments.finding);
    let finding = folder.open()?;
    let case = files::read_kernel(&folder.smallest(&finding))?;
    let backend = finding
        .backend
        .parse()
        .map_err(|error: String| anyhow!(error))?;
    let lab = arguments.lab.lab_for(&finding)?;
    let bisection = bisect(&lab, backend, &finding, &case)?;

    let (id, tool) = (&finding.id, finding.tool);
    if arguments.json {
        let bisection = &bisection;
        output::print_json(&Bisected {
            id,
            tool,
            bisection,
        })?;
    } else {
        for point in &bisection.versions {
            let reason = point.reason.as_ref().map(|reason| format!(": {reason}"));
            let (version, origin, standing) = (&point.version, point.origin, point.standing);
            let reason = reason.unwrap_or_default();
            output::print(&format!(
                "{tool} {version:10} {origin:8} {standing}{reason}"
            ))?;
        }
        output::print(&conclusion(&bisection))?;
    }
    let standings = || bisection.versions.iter().map(|point| point.standing);
    if standings().any(|standing| standing == Standing::NotInstalled) {
        output::note("Add `--install` to try the versions that are not installed.");
    }
    let told = standings().any(|standing| matches!(standing, Standing::Good | Standing::Bad));
    Ok(if told {
        Exit::NothingNew
    } else {
        Exit::CouldNotRun
    })
}

/// A version is exact only where its neighbour is known to differ.
fn conclusion(bisection: &Bisection) -> String {
    let edge = |version: &Option<String>, before: Standing| {
        let Some(version) = version else {
            return "none of those tried".to_owned();
        };
        let mut pairs = bisection.versions.windows(2);
        match pairs.any(|pair| pair[1].version == *version && pair[0].standing == before) {
            true => version.clone(),
            false => format!("{version} or earlier"),
        }
    };
    format!(
        "\nfirst bad:   {}\nfirst fixed: {}",
        edge(&bisection.first_bad, Standing::Good),
        edge(&bisection.first_fixed, Standing::Bad)
    )
}
