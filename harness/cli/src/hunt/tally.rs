//! Shares a hunt's time among its targets, and enters each batch in the book.

use std::time::Duration;

use anyhow::Result;
use warpsmith_backends::options::SEEDS_PER_DRAW;
use warpsmith_generate::Policy;
use warpsmith_reference::Solved;

use super::Campaign;
use super::batch::Checked;
use super::schedule::{Schedule, Unit};
use crate::book::{self, BackendRecord, Book};
use crate::seeds::Shard;
use crate::summary::Counts;

pub struct Tally {
    pub book: Book,
    /// Absent when the seeds are fresh, and so never met again.
    plan: Option<String>,
    /// One for each target.
    lanes: Vec<Lane>,
}

struct Lane {
    /// Its place among the record's backends.
    backend: usize,
    schedule: Schedule,
    kernels: u64,
    spent: Duration,
    /// What the last batch took, which is charged in advance for each that is under way.
    estimate: Duration,
    running: u32,
}

impl Tally {
    /// What is done for one `pack` is not in the next.
    pub fn open(campaign: &Campaign, pack: Option<u64>) -> Result<Self> {
        let mut book = Book::open(&campaign.out)?;
        let pack = pack.map(|id| format!(" {id:016x}")).unwrap_or_default();
        let plan = campaign.seeds.is_some().then(|| campaign.plan() + &pack);
        // Small enough for any JSON reader to keep a seed exact. Shards that start at multiples
        // of a round share no seed, wherever each starts.
        let round = SEEDS_PER_DRAW.saturating_mul(campaign.shard.count);
        let fresh = (book::random() >> 12) / round * round;
        let seeds = campaign.seeds.clone();
        let seeds = seeds.map_or(fresh..u64::MAX, |seeds| seeds.0);
        let mut lanes = Vec::new();
        for target in &campaign.targets {
            let backend = book.enter(target)?;
            let Shard { index, count } = campaign.shard;
            book.record.backends[backend].shards.insert((index, count));
            let stored = &book.record.backends[backend].done;
            let done = plan.as_ref().and_then(|plan| stored.get(plan));
            let (batch, done) = (
                target.chain.backend.batch,
                done.cloned().unwrap_or_default(),
            );
            lanes.push(Lane {
                backend,
                schedule: Schedule::new(seeds.clone(), batch, campaign.shard, done),
                kernels: 0,
                spent: Duration::ZERO,
                estimate: Duration::from_secs(1),
                running: 0,
            });
        }
        Ok(Self { book, plan, lanes })
    }

    /// A batch for the target that has had the least time.
    pub fn next_unit(&mut self) -> Option<Unit> {
        let mut lanes: Vec<_> = self.lanes.iter_mut().enumerate().collect();
        lanes.sort_by_key(|(_, lane)| lane.spent + lane.estimate * lane.running);
        lanes.into_iter().find_map(|(target, lane)| {
            let (number, seeds) = lane.schedule.take()?;
            lane.running += 1;
            Some(Unit {
                target,
                number,
                seeds,
                kernels_before: lane.kernels,
            })
        })
    }

    pub fn add(&mut self, unit: &Unit, checked: &Checked, took: Duration) {
        let lane = &mut self.lanes[unit.target];
        lane.schedule.done.insert(unit.number);
        lane.kernels += unit.seeds.end - unit.seeds.start;
        lane.spent += took;
        lane.estimate = took;
        lane.running -= 1;

        let BackendRecord {
            counts,
            done,
            effort,
            ..
        } = &mut self.book.record.backends[lane.backend];
        done.extend(
            self.plan
                .clone()
                .map(|plan| (plan, lane.schedule.done.clone())),
        );
        let spent = effort.entry(describe(&checked.policy)).or_default();
        spent.kernels += unit.seeds.end - unit.seeds.start;
        spent.seconds += took.as_secs_f64();
        spent.sequences += checked.sequences;
        for verdict in &checked.verdicts {
            counts.add(verdict);
        }
        counts.kernels += checked.preexisting;
        counts.preexisting += checked.preexisting;
        counts.steered += checked.steered;
        counts.discarded += checked.discarded;
    }

    pub fn keep_error(&self, target: usize, seed: u64, case: &Solved, cause: &str) -> Result<()> {
        (self.book).keep_error(self.lanes[target].backend, seed, case, cause)
    }

    /// Of this run's targets.
    pub fn counts(&self) -> Vec<Counts> {
        let of_lane = |lane: &Lane| self.book.record.backends[lane.backend].counts.clone();
        self.lanes.iter().map(of_lane).collect()
    }

    pub fn kernels_in_this_run(&self) -> u64 {
        self.lanes.iter().map(|lane| lane.kernels).sum()
    }
}

/// As the flags that give the policy.
fn describe(policy: &Policy) -> String {
    let focus = policy.focus.iter().map(|one| format!(" --focus {one}"));
    format!("--size {}", policy.statements) + &focus.collect::<String>()
}
