//! The hunt loop.
//!
//! All cores check batches until a failure turns up that no known bug explains. Then all cores
//! reduce it, and they go back to checking.

mod batch;
mod budget;
mod crew;
mod progress;
mod schedule;
mod tally;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use warpsmith_backends::worker::{self, Pool};
use warpsmith_generate::Policy;
use warpsmith_triage::{Groups, KnownList, Ledger, Target};

use budget::{Budget, Phase};
use crew::Crew;
use progress::Progress;
use tally::Tally;
pub use tally::fingerprint;

use crate::output;
use crate::seeds::{Seeds, Shard};
use crate::summary::{Entry, Summary};

/// How long after its time a hunt may go on with what it has begun.
const GRACE: Duration = Duration::from_secs(60);
/// A core waits at least so long for the others before it takes one of them to be stuck.
const PATIENCE: Duration = Duration::from_secs(2);
const SAVE_EVERY: Duration = Duration::from_secs(2);

pub struct Campaign {
    pub targets: Vec<Target>,
    pub policy: Policy,
    /// Go into every LLVM pipeline.
    pub passes: Vec<String>,
    pub time: Option<Duration>,
    pub seeds: Option<Seeds>,
    pub shard: Shard,
    pub architecture: Option<u32>,
    pub known: KnownList,
    pub reduces: bool,
    pub out: PathBuf,
}

impl Campaign {
    /// All that decides which cases a backend gets.
    pub fn plan(&self) -> String {
        let seeds = self.seeds.as_ref().map(|seeds| format!("{:?}", seeds.0));
        let mut plan = format!(
            "seeds {} shard {}",
            seeds.as_deref().unwrap_or("fresh"),
            self.shard
        );
        plan.extend(
            self.policy
                .focus
                .iter()
                .map(|feature| format!(" {feature}")),
        );
        plan.extend(self.passes.iter().map(|pass| format!(" pass {pass}")));
        plan.extend(self.architecture.map(|sm| format!(" sm_{sm}")));
        plan
    }
}

struct Hunt<'a> {
    campaign: &'a Campaign,
    pool: &'a Pool,
    ledger: Ledger<'a>,
    tally: Mutex<Tally>,
    progress: &'a Progress,
    started: Instant,
    /// Set when the hunt itself cancels the workers.
    overdue: AtomicBool,
}

pub fn run(campaign: &Campaign, pool: &Pool) -> Result<Summary> {
    let tally = Tally::open(campaign)?;
    let progress = Progress::start(campaign);
    let chains: Vec<_> = campaign
        .targets
        .iter()
        .map(|target| &target.chain)
        .collect();
    let groups = Groups::of_known(&campaign.known, &chains)?;
    let fixed = groups.fixed.iter().map(Into::into).collect();
    let announce = |finding: &_| progress.announce(finding);
    let ledger = Ledger::open(
        &campaign.out.join("findings"),
        &campaign.targets,
        groups,
        campaign.reduces,
        tally.earlier_seconds(),
        &announce,
    )?;
    let hunt = Hunt {
        campaign,
        pool,
        ledger,
        tally: Mutex::new(tally),
        progress: &progress,
        started: Instant::now(),
        overdue: AtomicBool::new(false),
    };

    let (finished, wait) = mpsc::channel::<()>();
    let (hunted, watched) = thread::scope(|scope| {
        let watcher = scope.spawn(|| hunt.watch(wait));
        let hunted = hunt.alternate();
        drop(finished);
        (hunted, watcher.join().expect("the watcher does not panic"))
    });
    progress.finish();
    let cancelled = hunted.as_ref().is_err_and(is_cancellation);
    let ends = [hunted, watched.and_then(|()| hunt.save())];
    let failures = ends
        .into_iter()
        .filter_map(Result::err)
        .filter(|error| !is_cancellation(error));

    let mut summary = hunt.tally().summary();
    summary
        .errors
        .extend(hunt.ledger.damage()?.iter().map(ToString::to_string));
    summary
        .errors
        .extend(failures.map(|error| format!("{error:#}")));
    let findings = hunt.ledger.findings().into_iter();
    summary.findings = findings
        .map(|(finding, folder)| Entry::new(finding, folder.0))
        .collect();
    summary.fixed = fixed;
    summary.interrupted = cancelled && !hunt.overdue.load(Ordering::Relaxed);
    summary.out = Some(campaign.out.clone());
    if summary.interrupted {
        output::note("Interrupted. The same command goes on from here.");
    } else if hunt.tally().kernels_in_this_run() == 0 && summary.errors.is_empty() {
        output::note("This run checked no kernel: its seeds are done, or its shard has none.");
    }
    Ok(summary)
}

fn is_cancellation(error: &anyhow::Error) -> bool {
    let of_triage = error.downcast_ref::<warpsmith_triage::Error>();
    matches!(error.downcast_ref(), Some(worker::Error::Cancelled))
        || of_triage.is_some_and(warpsmith_triage::Error::is_cancellation)
}

impl Hunt<'_> {
    /// Takes turns between checking and examining, until the seeds or the time run out.
    fn alternate(&self) -> Result<()> {
        let mut budget = Budget {
            examining: Duration::ZERO,
            learning: true,
            phase: Phase::Checking,
        };
        loop {
            let due = || budget.is_due(self.ledger.backlog(), self.started.elapsed());
            if due() {
                let begun = Instant::now();
                self.progress.set_reducing(true);
                budget.learning = self.ledger.examine_next()?;
                self.progress.set_reducing(false);
                budget.examining += begun.elapsed();
            } else if budget.phase != Phase::Checking {
                return Ok(());
            } else {
                let crew = Crew::default();
                let ends = rayon::broadcast(|_| self.check_until(&due, &crew));
                let mut exhausted = true;
                let (errors, cancellations): (Vec<_>, Vec<_>) = (ends.into_iter())
                    .filter_map(|end| end.map(|more| exhausted &= !more).err())
                    .partition(|error| !is_cancellation(error));
                if let Some(error) = errors.into_iter().chain(cancellations).next() {
                    return Err(error);
                }
                budget.phase = match (self.is_late(), exhausted) {
                    (true, _) => Phase::OutOfTime,
                    (false, true) => Phase::OutOfSeeds,
                    (false, false) => Phase::Checking,
                };
            }
        }
    }

    /// Returns whether there is more to check.
    fn check_until(&self, due: &(impl Fn() -> bool + Sync), crew: &Crew) -> Result<bool> {
        let mut has_waited = false;
        while !self.is_late() {
            let Some(unit) = self.tally().next_unit() else {
                break;
            };
            let begun = Instant::now();
            // The other cores must not go on without this one.
            (crew.work(|| self.check(&unit))).inspect_err(|_| self.pool.cancel())?;
            if due() {
                // The stuck one will wait for this one in turn.
                let patience = PATIENCE.max(begun.elapsed() * 2);
                if crew.gathers(patience * u32::from(!has_waited)) {
                    return Ok(true);
                }
                has_waited = true;
            }
        }
        Ok(false)
    }

    /// Shows progress, saves it, and ends a hunt that overruns.
    fn watch(&self, finished: mpsc::Receiver<()>) -> Result<()> {
        let mut saved = Instant::now();
        while finished.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
            let counts = self.tally().counts();
            self.progress
                .show(&counts, self.tally().kernels_in_this_run());
            if saved.elapsed() >= SAVE_EVERY {
                self.save().inspect_err(|_| self.pool.cancel())?;
                saved = Instant::now();
            }
            let limit = self.campaign.time.map(|time| time + GRACE);
            if limit.is_some_and(|limit| self.started.elapsed() > limit) {
                self.overdue.store(true, Ordering::Relaxed);
                self.pool.cancel();
            }
        }
        Ok(())
    }

    fn save(&self) -> Result<()> {
        self.ledger.save_counts()?;
        self.tally().save(self.started.elapsed(), self.pool)
    }

    fn is_late(&self) -> bool {
        self.campaign
            .time
            .is_some_and(|time| self.started.elapsed() >= time)
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
