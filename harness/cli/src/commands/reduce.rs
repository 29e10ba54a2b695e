//! `warpsmith reduce`: shrink one failing kernel, and write its finding.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;
use warpsmith_backends::{Backend, Chain, Extent, Verdict, worker};
use warpsmith_reference::Solved;
use warpsmith_triage::{
    Diagnosis, Examination, Finding, Folder, Recurrence, Reduction, Sighting, Target, examine,
    files,
};

use crate::Exit;
use crate::output::{self, plural};
use crate::setup::{self, LabFlags};
use crate::signals::Signals;
use crate::summary::{self, Entry};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  warpsmith reduce hunt/findings/nvrtc-wrong-result-3fa9c1d2
  warpsmith reduce kernel.ws -b vulkan --out kernel-finding")]
pub struct Arguments {
    /// A finding's folder, which is updated, or a kernel file
    #[arg(value_name = "FINDING|FILE.ws")]
    path: PathBuf,
    /// [default: the finding's, or the first on which the kernel fails]
    #[arg(long, short, value_name = "BACKEND")]
    backend: Option<&'static Backend>,
    /// The folder to write [default: the finding's own, or FILE-finding]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop after this long, with the best kernel so far
    #[arg(long, value_parser = setup::parse_duration)]
    time: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lab: LabFlags,
}

#[derive(Serialize)]
struct Reduced {
    seconds: f64,
    original_statements: usize,
    reduction: Reduction,
    recurrence: Recurrence,
    findings: [Entry; 1],
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (source, folder) = places(&arguments)?;
    let stored = source.0.is_dir().then(|| source.open()).transpose()?;
    let (original, start) = match &stored {
        Some(finding) => (source.original(), source.smallest(finding)),
        None => (source.0.clone(), source.0.clone()),
    };
    let (original, start) = (files::read_kernel(&original)?, files::read_kernel(&start)?);

    let lab = match &stored {
        Some(finding) => arguments.lab.lab_for(finding)?,
        None => arguments.lab.lab()?,
    };
    let named = stored.as_ref().map(|finding| finding.backend.parse());
    let chains = match arguments.backend.map(Ok).or(named) {
        Some(backend) => vec![lab.chain(backend.map_err(|error: String| anyhow!(error))?)?],
        None => setup::available_chains(&lab, Backend::all())?.0,
    };
    Signals::handle(|| {})?.cancel(&lab.pool);
    let started = Instant::now();
    let (chain, sighting) = first_failure(chains, &start)
        .with_context(|| format!("there is nothing to reduce in {}", source.0.display()))?;
    let target = Target::from(chain);

    // Only the same failure may take over a stored finding's id and count.
    let same = stored.filter(|finding| {
        (finding.kind, &*finding.stage) == (sighting.failure.kind, sighting.failure.stage)
    });
    if same.is_none() && folder == source {
        bail!("the kernel now fails differently; give `--out` to reduce it all the same");
    }
    let describe = |diagnosis: &Diagnosis| {
        let fresh = Finding::new(&target.chain, &sighting, diagnosis);
        let Some(mut finding) = same.clone() else {
            return fresh;
        };
        finding.adopt(Finding {
            seed: finding.seed,
            ..fresh
        });
        finding
    };
    let mut finding = match &same {
        Some(finding) if folder == source => finding.clone(),
        _ => {
            let mut finding = describe(&Diagnosis::untouched(&sighting, Recurrence::Unchecked));
            folder.write(&mut finding, &target.chain, &original, &sighting)?;
            finding
        }
    };

    let examination = Examination {
        target: &target,
        sighting: &sighting,
        guards: &[],
        budget: arguments.time.unwrap_or(Duration::MAX),
    };
    let mut saved = Ok(());
    let diagnosis = examine(&examination, &mut |best| {
        if saved.is_ok() {
            saved = folder.write_progress(&mut finding, best);
        }
    });
    saved?;
    match diagnosis {
        Ok(diagnosis) => {
            finding = describe(&diagnosis);
            folder.write(&mut finding, &target.chain, &original, &diagnosis.smallest)?;
        }
        Err(worker::Error::Cancelled) => {
            output::note("Interrupted. Reduce the finding's folder to go on from here.");
        }
        Err(error) => return Err(error.into()),
    }

    let reduced = Reduced {
        seconds: summary::round(started.elapsed().as_secs_f64()),
        original_statements: original.statements().len(),
        reduction: finding.reduction,
        recurrence: finding.recurrence,
        findings: [Entry::new(finding.clone(), folder.0.clone())],
    };
    if arguments.json {
        output::print_json(&reduced)?;
    } else {
        output::print(&files::read_text(&folder.smallest(&finding))?)?;
        output::note(&format!(
            "{} to {} in {:.1} s: {}\n{}",
            plural(reduced.original_statements, "statement"),
            finding.statements,
            reduced.seconds,
            finding.title,
            folder.0.display()
        ));
    }
    Ok(Exit::NothingNew)
}

/// What to reduce, and the folder to write. A folder that already holds the reduction of the same
/// kernel is gone on with, and no other is overwritten.
fn places(arguments: &Arguments) -> Result<(Folder, Folder)> {
    let source = Folder(arguments.path.clone());
    let (original, usual) = match source.0.is_dir() {
        true => (source.original(), source.0.clone()),
        false => (source.0.clone(), beside(&source.0)),
    };
    let folder = Folder(arguments.out.clone().unwrap_or(usual));
    let is_taken = folder
        .0
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some());
    if folder == source || !is_taken {
        return Ok((source, folder));
    }
    let shown = folder.0.display();
    ensure!(
        Folder::is_at(&folder.0),
        "{shown} holds other files; choose another `--out`"
    );
    folder.open()?;
    ensure!(
        files::read_kernel(&folder.original())?.case == files::read_kernel(&original)?.case,
        "{shown} holds the finding of another kernel; delete it, or choose another `--out`"
    );
    Ok((folder.clone(), folder))
}

fn beside(file: &Path) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push("-finding");
    file.with_file_name(name)
}

fn first_failure(chains: Vec<Chain>, case: &Solved) -> Result<(Chain, Sighting)> {
    let mut reasons = Vec::new();
    for chain in chains {
        let reason = match Solved::new(case.to_case(), &chain.profile) {
            Err(invalid) => format!("cannot take the kernel: {invalid}"),
            Ok(case) => match chain.check_one(&case, Extent::Thorough)? {
                Verdict::Fail(failure) => return Ok((chain, Sighting::alone(case, *failure))),
                Verdict::Pass => "passes it".to_owned(),
                Verdict::Unsupported(why) => format!("does not support it: {why}"),
                Verdict::Error(cause) => format!("shows a fault of warpsmith's own: {cause}"),
            },
        };
        let tools: Vec<_> = chain.tools().iter().map(ToString::to_string).collect();
        reasons.push(format!(
            "{} with {} {reason}",
            chain.backend,
            tools.join(", ")
        ));
    }
    bail!(reasons.join("; "))
}
