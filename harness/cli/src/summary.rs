//! What `hunt` and `run` print at their end.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use warpsmith_backends::toolchain::Tool;
use warpsmith_backends::worker::Pool;
use warpsmith_backends::{Chain, Device, Extent, Kind, Verdict};
use warpsmith_triage::{Finding, KnownBug, Status, ToolVersion};

use crate::Exit;
use crate::output::{self, plural};

/// How many different reasons for `unsupported` a backend's counts name.
const REASONS: usize = 20;

#[derive(Default, Serialize)]
pub struct Summary {
    pub kernels: u64,
    pub seconds: f64,
    pub backends: Vec<Counts>,
    pub cpu_seconds: CpuSeconds,
    pub findings: Vec<Entry>,
    /// Known bugs that no longer reproduce.
    pub fixed: Vec<Fixed>,
    /// What could not be checked on this machine.
    pub not_checked: Vec<String>,
    /// Faults of warpsmith's own, and files that could not be read.
    pub errors: Vec<String>,
    pub interrupted: bool,
    /// The hunt's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out: Option<PathBuf>,
}

/// `kernels` is the sum of `passed`, `unsupported`, `failed`, `preexisting` and `errors`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counts {
    pub name: String,
    pub device: Device,
    pub checked_through: String,
    pub tools: Vec<ToolVersion>,
    pub kernels: u64,
    pub passed: u64,
    pub unsupported: u64,
    pub failed: u64,
    /// Failed on the baseline too.
    pub preexisting: u64,
    pub errors: u64,
    /// Rewritten to avoid a frequent bug.
    pub steered: u64,
    /// Drafts that the generator could not repair. They are not among the kernels.
    pub discarded: u64,
    pub unsupported_reasons: BTreeMap<String, u64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct CpuSeconds {
    pub compilers: f64,
    pub warpsmith: f64,
}

#[derive(Serialize)]
pub struct Entry {
    pub id: String,
    pub kind: Kind,
    pub backend: String,
    pub tool: Tool,
    pub version: String,
    pub stage: String,
    pub title: String,
    pub count: u64,
    pub known: bool,
    /// That of its entry in the list of known bugs, even one for other versions.
    pub status: Option<Status>,
    pub statements: usize,
    pub path: PathBuf,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fixed {
    pub id: String,
    title: String,
    upstream: Option<String>,
}

impl Counts {
    pub fn new(chain: &Chain) -> Self {
        Self {
            name: chain.backend.name.to_owned(),
            device: chain.device(),
            checked_through: chain.checked_through().to_owned(),
            tools: chain.tools().into_iter().map(ToolVersion::from).collect(),
            kernels: 0,
            passed: 0,
            unsupported: 0,
            failed: 0,
            preexisting: 0,
            errors: 0,
            steered: 0,
            discarded: 0,
            unsupported_reasons: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, verdict: &Verdict) {
        self.kernels += 1;
        match verdict {
            Verdict::Pass => self.passed += 1,
            Verdict::Fail(_) => self.failed += 1,
            Verdict::Error(_) => self.errors += 1,
            Verdict::Unsupported(reason) => {
                self.unsupported += 1;
                let reasons = &mut self.unsupported_reasons;
                let has_room = reasons.len() < REASONS || reasons.contains_key(reason);
                let reason = if has_room { reason } else { "other" };
                *reasons.entry(reason.to_owned()).or_default() += 1;
            }
        }
    }

    /// `12 passed, 1 failed`.
    pub fn verdicts(&self) -> String {
        let mut text = format!("{} passed, {} failed", self.passed, self.failed);
        let others = [
            (self.unsupported, "unsupported"),
            (self.preexisting, "failed on the baseline too"),
            (self.errors, "lost to errors in warpsmith"),
        ];
        for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
            text += &format!(", {count} {what}");
        }
        text
    }
}

impl CpuSeconds {
    /// What this process and its workers have used, on top of `self`.
    pub fn plus_used(self, pool: &Pool) -> Self {
        let workers = pool.cpu_seconds();
        let own = cpu_time::ProcessTime::now().as_duration().as_secs_f64();
        Self {
            compilers: round(self.compilers + workers.compilers),
            warpsmith: round(self.warpsmith + workers.warpsmith + own),
        }
    }
}

pub fn round(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

impl Entry {
    pub fn new(finding: Finding, path: PathBuf) -> Self {
        Self {
            id: finding.id,
            kind: finding.kind,
            backend: finding.backend,
            tool: finding.tool,
            version: finding.version,
            stage: finding.stage,
            title: finding.title,
            count: finding.count,
            known: finding.known,
            status: finding.status,
            statements: finding.statements,
            path,
        }
    }

    pub fn describe(&self) -> String {
        let listing = match (self.status, self.known) {
            (Some(status), true) => format!(", {status}"),
            (Some(status), false) => format!(", listed as {status} but not for this version"),
            (None, _) => String::new(),
        };
        format!(
            "{:5}  {}\n       {} {} through {}, {}, {}{listing}\n       {}",
            if self.known { "known" } else { "NEW" },
            self.title,
            self.tool,
            self.version,
            self.backend,
            plural(self.count, "kernel"),
            plural(self.statements, "statement"),
            self.path.display()
        )
    }
}

impl From<&KnownBug> for Fixed {
    fn from(bug: &KnownBug) -> Self {
        Self {
            id: bug.id.clone(),
            title: bug.title.clone(),
            upstream: bug.upstream.clone(),
        }
    }
}

/// Each chain's blind spots, with its backend's name.
pub fn blind_spots<'a>(chains: impl IntoIterator<Item = &'a Chain>, extent: Extent) -> Vec<String> {
    let named = |chain: &'a Chain| {
        let spots = chain.blind_spots(extent).into_iter();
        spots.map(move |spot| format!("{}: {spot}", chain.backend))
    };
    chains.into_iter().flat_map(named).collect()
}

impl Summary {
    /// Prints the summary of a command that a signal ended before it had a folder.
    pub fn of_nothing(json: bool) {
        let summary = Self {
            errors: vec!["interrupted before the first kernel".to_owned()],
            interrupted: true,
            ..Self::default()
        };
        // The process ends next, whether or not anyone listens.
        let _ = summary.finish(json);
    }

    pub fn add_up(&mut self) {
        let each = self.backends.iter().map(|counts| counts.kernels);
        self.kernels = each.fold(0, u64::saturating_add);
    }

    /// Prints the summary, and returns the exit status that goes with it.
    pub fn finish(mut self, json: bool) -> Result<Exit> {
        self.add_up();
        match json {
            true => output::print_json(&self)?,
            false => output::print(&self.text()?)?,
        }
        let is_new = self.findings.iter().any(|finding| !finding.known);
        let usual = if is_new {
            Exit::NewFindings
        } else {
            Exit::NothingNew
        };
        Ok(self.report_errors().unwrap_or(usual))
    }

    /// Prints the errors, and returns their exit status if there are any.
    pub fn report_errors(&self) -> Option<Exit> {
        for error in &self.errors {
            output::note(&format!("error: {error}"));
        }
        (!self.errors.is_empty()).then_some(Exit::CouldNotRun)
    }

    fn text(&self) -> Result<String> {
        let mut text = String::new();
        let ending = if self.interrupted {
            ", then interrupted"
        } else {
            ""
        };
        let kernels = plural(self.kernels, "kernel");
        writeln!(text, "Checked {kernels} in {:.1} s{ending}", self.seconds)?;
        for counts in &self.backends {
            let (name, device, through) = (&counts.name, counts.device, &counts.checked_through);
            let verdicts = counts.verdicts();
            writeln!(
                text,
                "  {name:8} {verdicts} (output of {through}, run on {device})"
            )?;
            for (reason, count) in &counts.unsupported_reasons {
                writeln!(text, "{:11}unsupported {count} times: {reason}", "")?;
            }
        }
        if !self.not_checked.is_empty() {
            writeln!(text, "\nNot checked on this machine:")?;
            writeln!(text, "  {}", self.not_checked.join("\n  "))?;
        }
        let new = self
            .findings
            .iter()
            .filter(|finding| !finding.known)
            .count();
        let known = self.findings.len() - new;
        writeln!(text, "\n{}, {known} known", plural(new, "new finding"))?;
        for finding in &self.findings {
            writeln!(text, "{}", finding.describe())?;
        }
        for Fixed { id, title, .. } in &self.fixed {
            writeln!(text, "fixed  {id} no longer reproduces: {title}")?;
        }
        Ok(text)
    }
}
