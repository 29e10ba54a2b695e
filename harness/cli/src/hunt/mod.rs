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
use rayon::prelude::*;
use warpsmith_backends::Extent;
use warpsmith_backends::worker::Pool;
use warpsmith_guide::Tuner;
use warpsmith_reference::Features;
use warpsmith_triage::{Groups, KnownList, Ledger, Target};

use budget::{Budget, Phase};
use crew::Crew;
use progress::Progress;
use tally::Tally;

use crate::book::SAVE_EVERY;
use crate::seeds::{Recipe, Seeds, Shard};
use crate::signals::is_cancellation;
use crate::summary::Summary;
use crate::{output, pack};

/// How long after its time a hunt may go on with what it has begun.
const GRACE: Duration = Duration::from_secs(60);
/// A core waits at least so long for the others before it takes one of them to be stuck.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Campaign {
    pub targets: Vec<Target>,
    pub recipe: Recipe,
    /// Go into every LLVM pipeline.
    pub passes: Vec<String>,
    pub time: Option<Duration>,
    pub seeds: Option<Seeds>,
    pub shard: Shard,
    pub architecture: Option<u32>,
    pub known: KnownList,
    pub reduces: bool,
    pub out: PathBuf,
    pub pack: Option<PathBuf>,
    /// What this machine cannot check, in sentences.
    pub not_checked: Vec<String>,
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
        plan += &self.recipe.to_string();
        plan.extend(self.passes.iter().map(|pass| format!(" pass {pass}")));
        plan.extend(self.architecture.map(|sm| format!(" sm_{sm}")));
        plan.extend(self.pack.as_ref().map(|_| " pack"));
        plan
    }

    /// Named seeds mean the same kernels in every hunt, and a pack's code does not run here.
    fn tuner(&self, Target { chain, .. }: &Target) -> Tuner {
        let usual = self.recipe.policy(Some(chain.backend));
        match self.seeds.is_some() || self.pack.is_some() {
            true => Tuner::new(usual, true, Features::empty()),
            false => Tuner::new(usual, self.recipe.size.is_some(), chain.profile.features),
        }
    }

    /// Proves each chain, opens the pack, and tries the known bugs.
    fn prepare(&self) -> Result<(Groups, Option<pack::Writer>)> {
        let extent = match self.pack {
            Some(_) => Extent::Thorough,
            None => Extent::Usual,
        };
        let prove = |target: &Target| {
            // A baseline that fails everything would hide every finding.
            let baseline = target.baseline.as_ref();
            baseline
                .map(|chain| chain.prove(Extent::Usual))
                .transpose()?;
            target.chain.prove(extent)
        };
        let proofs: Vec<_> = self.targets.par_iter().map(prove).collect();
        let proofs = proofs.into_iter().collect::<Result<Vec<_>, _>>()?;
        let chains: Vec<_> = self.targets.iter().map(|target| &target.chain).collect();
        let open = |file: &PathBuf| pack::Writer::open(file, &chains, &proofs);
        let pack = self.pack.as_ref().map(open).transpose()?;
        Ok((Groups::of_known(&self.known, &chains)?, pack))
    }
}

struct Hunt<'a> {
    campaign: &'a Campaign,
    pool: &'a Pool,
    ledger: Ledger<'a>,
    tally: Mutex<Tally>,
    /// One for each target.
    tuners: Vec<Tuner>,
    progress: &'a Progress,
    pack: Option<pack::Writer>,
    started: Instant,
    /// Of this run.
    time: Option<Duration>,
    /// Set when the hunt itself cancels the workers.
    overdue: AtomicBool,
}

pub fn run(campaign: &Campaign, pool: &Pool) -> Result<Summary> {
    let (groups, pack) = match campaign.prepare() {
        // The first batch meets the cancellation too, and what the folder holds is summed up.
        Err(error) if is_cancellation(&error) => (Groups::untried(&campaign.known), None),
        prepared => prepared?,
    };
    let mut tally = Tally::open(campaign, pack.as_ref().map(|pack| pack.id))?;
    let progress = Progress::start(campaign);
    let book = &mut tally.book;
    book.record.fixed = groups.fixed.iter().map(Into::into).collect();
    book.record.not_checked.clone_from(&campaign.not_checked);
    let announce = |finding: &_| progress.announce(finding);
    let ledger = Ledger::open(
        &book.findings(),
        &campaign.targets,
        groups,
        campaign.reduces,
        book.record.seconds,
        &announce,
    )?;
    let hunt = Hunt {
        campaign,
        pool,
        ledger,
        time: book.begin(campaign.time),
        started: book.started,
        tally: Mutex::new(tally),
        tuners: campaign
            .targets
            .iter()
            .map(|one| campaign.tuner(one))
            .collect(),
        progress: &progress,
        pack,
        overdue: AtomicBool::new(false),
    };
    // A folder without its record would be no hunt to `report`.
    hunt.save()?;

    let (finished, wait) = mpsc::channel::<()>();
    let (hunted, watched) = thread::scope(|scope| {
        let watcher = scope.spawn(|| hunt.watch(wait));
        let hunted = hunt.alternate();
        drop(finished);
        (hunted, watcher.join().expect("the watcher does not panic"))
    });
    progress.finish();
    let hunted = match hunted {
        Err(error) if is_cancellation(&error) && hunt.overdue.load(Ordering::Relaxed) => Ok(()),
        hunted => hunted,
    };
    let packed = hunt.pack.as_ref().map_or(Ok(()), pack::Writer::finish);
    let mut tally = hunt.tally();
    let summary = (tally.book).close(&hunt.ledger, pool, vec![hunted, watched, packed])?;
    if tally.kernels_in_this_run() == 0 && summary.errors.is_empty() && !summary.interrupted {
        output::note("This run checked no kernel: its time or its shard's seeds are used up.");
    }
    Ok(summary)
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
            let due = || {
                let (backlog, elapsed) = (self.ledger.backlog(), self.started.elapsed());
                budget.is_due(backlog, self.ledger.is_next_reported(), elapsed)
            };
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
            let limit = self.time.map(|time| time + GRACE);
            if limit.is_some_and(|limit| self.started.elapsed() > limit) {
                self.overdue.store(true, Ordering::Relaxed);
                self.pool.cancel();
            }
        }
        Ok(())
    }

    fn save(&self) -> Result<()> {
        self.ledger.save_counts()?;
        let mut tally = self.tally();
        // No batch may be marked as done that a power cut could take out of the pack.
        self.pack.as_ref().map(pack::Writer::sync).transpose()?;
        tally.book.save(self.pool)
    }

    fn is_late(&self) -> bool {
        self.time.is_some_and(|time| self.started.elapsed() >= time)
            || self.pack.as_ref().is_some_and(pack::Writer::is_full)
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
