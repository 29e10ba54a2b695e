//! The folder of a hunt or a replay, and its record `hunt.json`: counts, times, and what is done.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use warpsmith_backends::Chain;
use warpsmith_backends::toolchain::Installation;
use warpsmith_backends::worker::Pool;
use warpsmith_reference::Solved;
use warpsmith_triage::{Ledger, Target, files};

use crate::output::{self, plural};
use crate::signals::is_cancellation;
use crate::summary::{self, Counts, CpuSeconds, Entry, Fixed, Summary};

pub const SAVE_EVERY: Duration = Duration::from_secs(2);
/// How many kernels that show a fault of warpsmith's own are kept for each backend.
const KEPT_ERRORS: u64 = 32;
const KEPT_RUNS: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub seconds: f64,
    pub cpu_seconds: CpuSeconds,
    pub backends: Vec<BackendRecord>,
    /// A random name for each start, by which a report knows copies of the folder.
    #[serde(default)]
    runs: Vec<String>,
    /// Present unless the last run came to its end.
    #[serde(default)]
    pub unfinished: Option<Unfinished>,
    /// This and the next are of the last run.
    #[serde(default)]
    pub fixed: Vec<Fixed>,
    #[serde(default)]
    pub not_checked: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct BackendRecord {
    #[serde(flatten)]
    pub counts: Counts,
    #[serde(default)]
    fingerprint: String,
    /// Each as its index and the count.
    #[serde(default)]
    pub shards: BTreeSet<(u64, u64)>,
    /// By plan, for the plans that name their batches.
    #[serde(default)]
    pub done: BTreeMap<String, Done>,
    /// By the flags that give each policy that was used.
    #[serde(default)]
    pub effort: BTreeMap<String, Effort>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Effort {
    pub kernels: u64,
    pub seconds: f64,
    /// Pairs of instructions in the output that the run had not seen before.
    pub sequences: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Unfinished {
    /// The `--time` in seconds.
    time: Option<f64>,
    /// The hunt's seconds when that time began.
    since: f64,
}

/// Batches finish out of order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Done {
    /// Every batch with a lower number is done.
    pub below: u64,
    above: BTreeSet<u64>,
}

pub struct Book {
    out: PathBuf,
    /// Held until the process ends.
    _lock: File,
    pub record: Record,
    /// The times of the runs before this one.
    earlier: (f64, CpuSeconds),
    pub started: Instant,
}

impl Done {
    pub fn contains(&self, number: u64) -> bool {
        number < self.below || self.above.contains(&number)
    }

    pub fn insert(&mut self, number: u64) {
        self.above.insert(number);
        while self.above.remove(&self.below) {
            self.below += 1;
        }
    }
}

pub fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// The same `identity` gets the same folder, and so goes on; another gets its own.
pub fn default_folder(name: &str, identity: &str) -> PathBuf {
    let digest = files::digest(identity) & 0xff_ffff;
    Path::new("warpsmith-out").join(format!("{name}-{digest:06x}"))
}

/// Names the compilers and the device, whose results must not be mixed with those of others.
pub fn fingerprint(target: &Target) -> String {
    let build = |tool: &Installation| match tool.stamp() {
        Some(stamp) => format!("{tool} build {:08x}", files::digest(stamp) as u32),
        None => tool.to_string(),
    };
    let chains = [&target.chain].into_iter().chain(&target.baseline);
    let describe = |chain: &Chain| {
        let tools: Vec<_> = chain.tools().into_iter().map(build).collect();
        format!("{} on {}", tools.join(", "), chain.device())
    };
    chains.map(describe).collect::<Vec<_>>().join(" against ")
}

impl Book {
    pub fn open(out: &Path) -> Result<Self> {
        let shown = out.display();
        let lock = fs::create_dir_all(out).and_then(|()| {
            let mut options = File::options();
            options.append(true).create(true).open(out.join(".lock"))
        });
        let lock = lock.with_context(|| format!("cannot write in {shown}"))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another hunt is running in {shown}; give this one its own `--out`");
        }
        files::sweep(out);
        files::sweep(&out.join("errors"));
        let path = out.join("hunt.json");
        let mut record: Record = match path.exists() {
            true => files::read_json(&path)?,
            false => Record::default(),
        };
        let forgotten = record.runs.len().saturating_sub(KEPT_RUNS);
        record.runs.drain(..forgotten);
        record.runs.push(format!("{:016x}", random()));
        Ok(Self {
            out: out.to_owned(),
            _lock: lock,
            earlier: (record.seconds, record.cpu_seconds),
            record,
            started: Instant::now(),
        })
    }

    /// Returns the target's place among the record's backends, to which it is added if it is new.
    pub fn enter(&mut self, target: &Target) -> Result<usize> {
        let (backends, now) = (&mut self.record.backends, fingerprint(target));
        let is_it = |stored: &BackendRecord| stored.counts.name == target.chain.backend.name;
        let Some(place) = backends.iter().position(is_it) else {
            backends.push(BackendRecord {
                counts: Counts::new(&target.chain),
                fingerprint: now,
                shards: BTreeSet::new(),
                done: BTreeMap::new(),
                effort: BTreeMap::new(),
            });
            return Ok(backends.len() - 1);
        };
        let (shown, stored) = (self.out.display(), &backends[place].fingerprint);
        ensure!(
            *stored == now,
            "{shown} holds a hunt with {stored}, and this one has {now}; choose another `--out`"
        );
        Ok(place)
    }

    /// Starts the clock. Returns `time`, or what an unfinished run with the same one has left of it.
    pub fn begin(&mut self, time: Option<Duration>) -> Option<Duration> {
        self.started = Instant::now();
        let (seconds, now) = (time.map(|time| time.as_secs_f64()), self.record.seconds);
        let same = self.record.unfinished.filter(|run| run.time == seconds);
        let since = same.map_or(now, |run| run.since);
        self.record.unfinished = Some(Unfinished {
            time: seconds,
            since,
        });
        let spent = Duration::try_from_secs_f64(now - since).unwrap_or_default();
        time.map(|time| time.saturating_sub(spent))
    }

    pub fn findings(&self) -> PathBuf {
        self.out.join("findings")
    }

    /// Saves a kernel that shows a fault of warpsmith's own, with the cause as a comment.
    pub fn keep_error(&self, backend: usize, seed: u64, case: &Solved, cause: &str) -> Result<()> {
        let counts = &self.record.backends[backend].counts;
        if counts.errors < KEPT_ERRORS {
            let comment: String = cause.lines().map(|line| format!("// {line}\n")).collect();
            let path = self.out.join(format!("errors/{}-{seed}.ws", counts.name));
            files::write(&path, comment + &case.to_string())?;
        }
        Ok(())
    }

    pub fn save(&mut self, pool: &Pool) -> Result<()> {
        let elapsed = self.started.elapsed().as_secs_f64();
        self.record.seconds = summary::round(self.earlier.0 + elapsed);
        self.record.cpu_seconds = self.earlier.1.plus_used(pool);
        let text = files::to_json(&self.record);
        Ok(files::write(&self.out.join("hunt.json"), text)?)
    }

    /// Saves for the last time. `ends` are how the parts of the run ended.
    pub fn close(
        &mut self,
        ledger: &Ledger,
        pool: &Pool,
        ends: Vec<Result<()>>,
    ) -> Result<Summary> {
        let ends = ends.into_iter().filter_map(Result::err);
        let (cancellations, mut failures): (Vec<_>, Vec<_>) = ends.partition(is_cancellation);
        let interrupted = !cancellations.is_empty() && failures.is_empty();
        if !interrupted && failures.is_empty() {
            self.record.unfinished = None;
        }
        let saved = ledger.save_counts().map_err(Into::into);
        let saved = saved.and_then(|()| self.save(pool));
        // A full disk is told once.
        failures.extend(saved.err().filter(|_| failures.is_empty()));

        let backends = self.record.backends.iter();
        let backends: Vec<_> = backends.map(|stored| stored.counts.clone()).collect();
        let lost: u64 = backends.iter().map(|counts| counts.errors).sum();
        let complaint = format!(
            "{} showed a fault of warpsmith's own; please report those in {}",
            plural(lost, "kernel"),
            self.out.join("errors").display()
        );
        let mut errors = Vec::from_iter((lost > 0).then_some(complaint));
        errors.extend(ledger.damage()?.iter().map(ToString::to_string));
        errors.extend(failures.iter().map(|error| format!("{error:#}")));
        if interrupted {
            output::note("Interrupted. The same command goes on from here.");
        }
        let entry =
            |(finding, folder): (_, warpsmith_triage::Folder)| Entry::new(finding, folder.0);
        Ok(Summary {
            kernels: 0,
            seconds: self.record.seconds,
            cpu_seconds: self.record.cpu_seconds,
            findings: ledger.findings().into_iter().map(entry).collect(),
            fixed: self.record.fixed.clone(),
            not_checked: self.record.not_checked.clone(),
            out: Some(self.out.clone()),
            backends,
            errors,
            interrupted,
        })
    }
}
