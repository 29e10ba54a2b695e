//! Generates, checks and records one batch.

use std::iter::zip;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use warpsmith_backends::options::SEEDS_PER_DRAW;
use warpsmith_backends::stages::pipeline;
use warpsmith_backends::{Extent, Verdict};
use warpsmith_generate::Policy;
use warpsmith_reference::Solved;
use warpsmith_triage::{Sighting, trigger};

use super::Hunt;
use super::schedule::Unit;
use crate::seeds;

/// One batch in this many goes through the stages whose output cannot run here.
const THOROUGH_EVERY: u64 = 32;
/// One batch in this many also has an intermediate artifact emulated, to catch undefined bits
/// that a later stage happens to get right.
const AUDITED_EVERY: u64 = 2;
/// One batch in this many is not steered, so that frequent bugs are still counted, and whatever
/// else their patterns lead to is still found.
const UNSTEERED_EVERY: u64 = 10;

/// What a batch adds to its backend's counts.
pub struct Checked {
    pub verdicts: Vec<Verdict>,
    pub preexisting: u64,
    pub steered: u64,
    pub discarded: u64,
    pub policy: Policy,
    /// Of instructions, which the run had not seen.
    pub sequences: u64,
}

impl Hunt<'_> {
    pub(super) fn check(&self, unit: &Unit) -> Result<()> {
        let begun = Instant::now();
        let target = &self.campaign.targets[unit.target];
        let chain = &target.chain;
        let steers = self.campaign.seeds.is_none() && !unit.number.is_multiple_of(UNSTEERED_EVERY);
        let mut triggers = match steers {
            true => self
                .ledger
                .steering(chain.backend.name, unit.kernels_before),
            false => Vec::new(),
        };
        if self.pack.is_some() {
            triggers.extend(self.campaign.known.triggers_on_gpu(chain));
        }

        let (mut steered, mut discarded) = (0, 0);
        let tuner = &self.tuners[unit.target];
        let mut trial = tuner.draw(unit.seeds.start);
        let policy = trial.policy.clone();
        let mut batch = Vec::new();
        for seed in unit.seeds.clone() {
            let mut options = chain.settle(&self.campaign.recipe.options(chain.backend, seed));
            let (passes, place) = (&self.campaign.passes, seed / SEEDS_PER_DRAW);
            pipeline::insert_for(chain.backend, &mut options, passes, place);
            let generated = seeds::case(seed, &chain.profile, &policy, options)?;
            discarded += u64::from(generated.discarded);
            let avoiding = trigger::neutralise_all(&triggers, &generated, &chain.profile);
            steered += u64::from(avoiding.is_some());
            batch.push(avoiding.unwrap_or(generated.solved));
        }
        let batch: Arc<[Solved]> = batch.into();

        let extent = match unit.number {
            number if number.is_multiple_of(THOROUGH_EVERY) => Extent::Thorough,
            number if number.is_multiple_of(AUDITED_EVERY) => Extent::Audited,
            _ => Extent::Usual,
        };
        let cases: Vec<_> = batch.iter().collect();
        let (all, modules) = match self.pack {
            Some(_) => chain.check_and_pack(&cases)?,
            None => {
                let watch = &mut |output: &_| trial.watch(output);
                (chain.check_and_show(&cases, extent, watch)?, Vec::new())
            }
        };
        let sequences = tuner.learn(&trial, begun.elapsed().as_secs_f64()) as u64;
        // A replay cannot tell a bug that is known, or that the baseline has, from a new one.
        let mut is_wanted = vec![true; batch.len()];
        let (mut verdicts, mut sightings) = (Vec::new(), Vec::new());
        for ((position, verdict), seed) in all.into_iter().enumerate().zip(unit.seeds.clone()) {
            if let Verdict::Error(cause) = &verdict {
                self.tally()
                    .keep_error(unit.target, seed, &batch[position], cause)?;
                is_wanted[position] = false;
            }
            let sighting = verdict.failure().map(|failure| Sighting {
                batch: Arc::clone(&batch),
                position,
                failure: failure.clone(),
                seed: Some(seed),
                trace: None,
            });
            match sighting {
                Some(sighting) if target.is_preexisting(&sighting)? => {
                    is_wanted[position] = false;
                    continue;
                }
                sighting => sightings.extend(sighting),
            }
            verdicts.push(verdict);
        }
        let failures = sightings.iter().map(|sighting| &sighting.failure);
        let hangs = failures.filter(|failure| failure.is_endless());
        let hanging: Vec<_> = hangs.map(|failure| failure.stage).collect();
        let places: Vec<_> = sightings.iter().map(|one| one.position).collect();
        for (at, known) in zip(places, self.ledger.record(unit.target, sightings)?) {
            is_wanted[at] = !known;
        }
        if let Some(pack) = &self.pack {
            for (places, module) in &modules {
                let seed = |at: usize| is_wanted[at].then_some(unit.seeds.start + at as u64);
                let kernels = places.iter().map(|&at| (cases[at], seed(at)));
                pack.add(chain, module, kernels)?;
            }
        }
        hanging.iter().for_each(|stage| chain.expect_hangs(stage));
        let checked = Checked {
            preexisting: (batch.len() - verdicts.len()) as u64,
            verdicts,
            steered,
            discarded,
            policy,
            sequences,
        };
        self.tally().add(unit, &checked, begun.elapsed());
        Ok(())
    }
}
