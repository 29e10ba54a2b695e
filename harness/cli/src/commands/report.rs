//! `warpsmith report`: merge hunts, and write one HTML page about them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use warpsmith_triage::files;
use warpsmith_triage::report::{Bug, Survey};

use crate::book::Record;
use crate::summary::{Counts, Entry, Summary, round};
use crate::{Exit, output};

#[derive(clap::Args)]
#[command(after_help = "Example:
  warpsmith report warpsmith-out --out report")]
pub struct Arguments {
    /// A hunt's folder, a finding's, or any folder that holds some
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Where to write index.html, summary.md, junit.xml and a copy of the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// By backend and number of shards, the ones that are there.
type Shards = BTreeMap<(String, u64), BTreeSet<u64>>;

pub fn run(arguments: Arguments) -> Result<Exit> {
    let mut survey = Survey::of(&arguments.folders, &arguments.out);
    let mut summary = Summary::default();
    let (mut lengths, mut unfinished, mut shards) = (Vec::new(), 0, Shards::new());
    for path in &survey.hunts {
        match files::read_json::<Record>(path) {
            Ok(hunt) => {
                lengths.push(hunt.seconds);
                unfinished += usize::from(hunt.unfinished.is_some());
                for stored in &hunt.backends {
                    for &(index, count) in &stored.shards {
                        let key = (stored.counts.name.clone(), count);
                        shards.entry(key).or_default().insert(index);
                    }
                }
                add_hunt(&mut summary, hunt);
            }
            Err(error) => survey.errors.push(error),
        }
    }
    summary.add_up();
    summary.backends.sort_by_cached_key(setting);
    let mut gaps = missing(&shards);
    let hunts = output::plural(unfinished, "hunt");
    gaps.extend((unfinished > 0).then(|| format!("{hunts} did not come to the end")));
    summary.interrupted = !gaps.is_empty();
    summary.not_checked.extend(gaps);
    summary.not_checked.sort();
    summary.not_checked.dedup();
    // Another hunt may have had another version, which still has the bug.
    let is_seen = |id: &str| survey.bugs.iter().any(|bug| bug.finding.id == id);
    summary.fixed.retain(|bug| !is_seen(&bug.id));
    summary.fixed.sort();
    summary.fixed.dedup_by(|a, b| a.id == b.id);
    summary.findings = survey.bugs.iter().map(entry).collect();
    summary.errors = survey.errors.iter().map(ToString::to_string).collect();
    summary.errors.sort();
    summary.errors.dedup();

    // A mistyped folder must not replace a good page with an empty one.
    if !lengths.is_empty() || !survey.bugs.is_empty() {
        let path = arguments.out.join("index.html");
        match survey.write(&summary, &lengths, &arguments.out) {
            Ok(()) => output::note(&format!("Wrote {}", path.display())),
            Err(error) => summary.errors.push(error.to_string()),
        }
    } else if !arguments.json {
        return Ok(summary.report_errors().unwrap_or(Exit::CouldNotRun));
    }
    summary.finish(arguments.json)
}

/// A sentence for each backend that lacks some of its shards.
fn missing(shards: &Shards) -> Vec<String> {
    const NAMED: usize = 20;
    let describe = |((backend, count), seen): (&(String, u64), &BTreeSet<u64>)| {
        let absent = (0..*count).filter(|index| !seen.contains(index));
        let absent: Vec<_> = absent.take(NAMED).map(|index| index.to_string()).collect();
        let lacking = count.saturating_sub(seen.len() as u64);
        let list = absent.join(", ");
        (lacking > 0)
            .then(|| format!("{backend}: the results lack {lacking} of {count} shards: {list}"))
    };
    shards.iter().filter_map(describe).collect()
}

fn entry(bug: &Bug) -> Entry {
    // JSON has no way to write a name that is not UTF-8.
    let path = bug.folder.0.display().to_string();
    Entry::new(bug.finding.clone(), path.into())
}

fn add_hunt(summary: &mut Summary, hunt: Record) {
    summary.fixed.extend(hunt.fixed);
    summary.not_checked.extend(hunt.not_checked);
    summary.seconds = round(summary.seconds + hunt.seconds);
    let (cpu, more) = (&mut summary.cpu_seconds, hunt.cpu_seconds);
    cpu.compilers = round(cpu.compilers + more.compilers);
    cpu.warpsmith = round(cpu.warpsmith + more.warpsmith);
    for counts in hunt.backends.into_iter().map(|stored| stored.counts) {
        let mut earlier = summary.backends.iter_mut();
        match earlier.find(|earlier| setting(earlier) == setting(&counts)) {
            Some(earlier) => add_counts(earlier, counts),
            None => summary.backends.push(counts),
        }
    }
}

/// A pass on one version or device says nothing of another, so each keeps its own row.
fn setting(of: &Counts) -> (String, String) {
    let rest = (&of.tools, of.device, &of.checked_through);
    (of.name.clone(), format!("{rest:?}"))
}

fn add_counts(total: &mut Counts, more: Counts) {
    let add = |total: &mut u64, more: u64| *total = total.saturating_add(more);
    add(&mut total.kernels, more.kernels);
    add(&mut total.passed, more.passed);
    add(&mut total.unsupported, more.unsupported);
    add(&mut total.failed, more.failed);
    add(&mut total.preexisting, more.preexisting);
    add(&mut total.errors, more.errors);
    add(&mut total.steered, more.steered);
    add(&mut total.discarded, more.discarded);
    for (reason, count) in more.unsupported_reasons {
        add(total.unsupported_reasons.entry(reason).or_default(), count);
    }
}
