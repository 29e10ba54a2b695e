//! `warpsmith run`: check kernel files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use warpsmith_backends::{Backend, Chain, Extent, Verdict};
use warpsmith_reference::{Invalid, Output, Solved};
use warpsmith_triage::{Error, Folder, Groups, KnownList, Sighting, files};

use crate::setup::{self, LabFlags};
use crate::summary::{self, Counts, CpuSeconds, Entry, Summary};
use crate::{Exit, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  warpsmith run kernel.ws
  warpsmith run kernels/ -b nvrtc -b vulkan")]
pub struct Arguments {
    /// Kernel files, findings, or folders to search for both
    #[arg(required = true, value_name = "FILE.ws|DIR")]
    paths: Vec<PathBuf>,
    /// A backend to check them on
    #[arg(long = "backend", short, value_name = "BACKEND", value_delimiter = ',')]
    backends: Vec<&'static Backend>,
    /// A TOML list of known bugs, which do not fail the run
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lab: LabFlags,
}

type Kernel = (PathBuf, Solved);

pub fn run(arguments: Arguments) -> Result<Exit> {
    let started = Instant::now();
    let known = arguments
        .known
        .as_deref()
        .map(KnownList::read)
        .transpose()?;
    let mut summary = Summary::default();
    let mut kernels = Vec::new();
    for path in arguments.paths.iter().flat_map(|path| kernel_files(path)) {
        match path.and_then(|path| Ok((path.clone(), files::read_kernel(&path)?))) {
            Ok(kernel) => kernels.push(kernel),
            Err(error) => summary.errors.push(error.to_string()),
        }
    }
    if arguments.backends.is_empty() || kernels.is_empty() {
        ensure!(
            !kernels.is_empty() || !summary.errors.is_empty(),
            "there is no .ws file to run"
        );
        summary.seconds = summary::round(started.elapsed().as_secs_f64());
        return print_reference(&kernels, summary, arguments.json);
    }

    let lab = arguments.lab.lab()?;
    let chains = setup::chains(&lab, &arguments.backends)?;
    setup::note_unused_choices(&lab.setup.choices, &chains);
    let groups = Groups::of_known(
        &known.unwrap_or_default(),
        &chains.iter().collect::<Vec<_>>(),
    )?;
    for chain in &chains {
        let mut counts = Counts::new(chain);
        let checked = kernels
            .par_iter()
            .map(|kernel| check(chain, &groups, kernel));
        for ((path, case), checked) in kernels.iter().zip(checked.collect::<Vec<_>>()) {
            let (verdict, finding) = checked?;
            counts.add(&verdict);
            summary.findings.extend(finding);
            let mut place = format!("{} on {}", path.display(), chain.backend);
            if let Some(sm) = chain.substitute_architecture(&case.options) {
                place += &format!(", for sm_{sm}");
            }
            match verdict {
                Verdict::Error(cause) => summary.errors.push(format!("{place}: {cause}")),
                _ if arguments.json => {}
                Verdict::Pass => output::print(&format!("{place}: pass"))?,
                Verdict::Unsupported(why) => {
                    output::print(&format!("{place}: unsupported: {why}"))?
                }
                Verdict::Fail(failure) => {
                    let (kind, stage) = (failure.kind, failure.stage);
                    let detail = failure.detail.trim().replace('\n', "\n    ");
                    output::print(&format!("{place}: {kind} in {stage}\n    {detail}"))?;
                }
            }
        }
        summary.backends.push(counts);
    }
    summary.fixed = groups.fixed.iter().map(Into::into).collect();
    summary.not_checked = summary::blind_spots(&chains, Extent::Thorough);
    summary.seconds = summary::round(started.elapsed().as_secs_f64());
    summary.cpu_seconds = CpuSeconds::default().plus_used(&lab.pool);
    summary.finish(arguments.json)
}

/// A finding stands for its smallest kernel.
fn kernel_files(root: &Path) -> Vec<Result<PathBuf, Error>> {
    if !root.is_dir() {
        return vec![Ok(root.to_owned())];
    }
    let mut found = Vec::new();
    let mut walk = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        match entry.map(walkdir::DirEntry::into_path) {
            Err(error) => found.push(Err(Error::read(root, error))),
            Ok(path) if Folder::is_at(&path) => {
                let folder = Folder(path);
                found.push(folder.open().map(|finding| folder.smallest(&finding)));
                walk.skip_current_dir();
            }
            Ok(path) if is_kernel_file(&path) => found.push(Ok(path)),
            Ok(_) => {}
        }
    }
    found
}

/// libFuzzer names an input by its SHA-1, and an artifact by its kind and that.
fn is_kernel_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let hash = name.rsplit('-').next().unwrap_or_default();
    let is_hash = hash.len() == 40 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_ws = |end: &OsStr| end.eq_ignore_ascii_case("ws");
    is_hash && path.is_file() || path.extension().is_some_and(is_ws)
}

fn check(
    chain: &Chain,
    groups: &Groups,
    (path, case): &Kernel,
) -> Result<(Verdict, Option<Entry>)> {
    let case = match Solved::new(case.to_case(), &chain.profile) {
        Ok(case) => case,
        Err(Invalid::Undefined(undefined)) => {
            let reason = format!("the backend leaves this undefined: {}", undefined.act);
            return Ok((Verdict::Unsupported(reason), None));
        }
        Err(invalid) => return Ok((Verdict::Unsupported(invalid.to_string()), None)),
    };
    let verdict = chain.check_one(&case, Extent::Thorough)?;
    let sighting = verdict
        .failure()
        .map(|failure| Sighting::alone(case, failure.clone()));
    let finding = sighting
        .map(|sighting| groups.classify(chain, &sighting))
        .transpose()?;
    Ok((
        verdict,
        finding.map(|finding| Entry::new(finding, path.clone())),
    ))
}

#[derive(Serialize)]
struct Reference<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    results: Vec<KernelResult<'a>>,
}

#[derive(Serialize)]
struct KernelResult<'a> {
    path: &'a Path,
    buffers: Vec<Contents>,
}

#[derive(Serialize)]
struct Contents {
    name: String,
    element: String,
    /// The lanes of each element, as decimal text.
    values: Vec<Vec<String>>,
}

impl From<&Output> for Contents {
    fn from(output: &Output) -> Self {
        let scalar = output.element.scalar;
        let show = |lanes: Vec<u64>| {
            lanes
                .iter()
                .map(|&lane| scalar.value(lane).to_string())
                .collect()
        };
        Self {
            name: output.name.to_string(),
            element: output.element.to_string(),
            values: output
                .elements()
                .map(|element| show(element.lanes))
                .collect(),
        }
    }
}

fn print_reference(kernels: &[Kernel], mut summary: Summary, json: bool) -> Result<Exit> {
    let results = kernels.iter().map(|(path, case)| KernelResult {
        path,
        buffers: case.expected.iter().map(Contents::from).collect(),
    });
    if json {
        summary.kernels = kernels.len() as u64;
        let (summary, results) = (&summary, results.collect());
        output::print_json(&Reference { summary, results })?;
    } else {
        for KernelResult { path, buffers } in results {
            output::print(&format!("{}:", path.display()))?;
            for Contents {
                name,
                element,
                values,
            } in buffers
            {
                let show = |lanes: &Vec<String>| match &lanes[..] {
                    [scalar] => scalar.clone(),
                    _ => format!("({})", lanes.join(", ")),
                };
                let (length, values) = (values.len(), values.iter().map(show));
                let values = values.collect::<Vec<_>>().join(", ");
                output::print(&format!("  {name}: {element}[{length}] = [{values}]"))?;
            }
        }
    }
    Ok(summary.report_errors().unwrap_or(Exit::NothingNew))
}
