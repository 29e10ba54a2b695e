//! Checks cases in batches, and splits a batch only when its module fails as a whole.

use std::collections::BTreeMap;

use warpsmith_reference::Solved;

use super::build::Build;
use super::device::{Outcome, Symptom};
use super::{Chain, Device, Extent};
use crate::options::Options;
use crate::stages::Stop;
use crate::worker::{Death, Error};
use crate::{Artifact, Verdict};

/// Takes the places of a module's kernels among all that are checked, its options and its build.
pub(super) type Keep<'a> = dyn FnMut(&[usize], &Options, Build) + 'a;

/// What became of one module.
pub(super) enum Attempt {
    Each(Vec<Verdict>),
    /// Which kernel is the cause is not known.
    Whole {
        verdict: Verdict,
        exceeded_limit: bool,
    },
}

impl Chain {
    /// Gives a verdict for each case. They must be within [`Chain::profile`], and their options
    /// must have passed [`crate::options::read`].
    ///
    /// A failure that no part of a batch shows by itself is put on the first kernel of the
    /// smallest part that shows it.
    pub fn check(&self, cases: &[&Solved], extent: Extent) -> Result<Vec<Verdict>, Error> {
        self.check_with(cases, extent, &mut |_, _, _| {})
    }

    /// As [`Chain::check`]. `watch` sees each module that the device ran.
    pub fn check_and_show(
        &self,
        cases: &[&Solved],
        extent: Extent,
        watch: &mut dyn FnMut(&Artifact),
    ) -> Result<Vec<Verdict>, Error> {
        let mut show =
            |_: &[usize], _: &Options, build: Build| watch(&self.runnable(&build).artifact);
        self.check_with(cases, extent, &mut show)
    }

    /// `keep` gets each module that ran.
    pub(super) fn check_with(
        &self,
        cases: &[&Solved],
        extent: Extent,
        keep: &mut Keep,
    ) -> Result<Vec<Verdict>, Error> {
        let mut by_options: BTreeMap<Options, Vec<usize>> = BTreeMap::new();
        for (at, case) in cases.iter().enumerate() {
            let places = by_options.entry(self.settle(&case.options));
            places.or_default().push(at);
        }
        let mut verdicts = vec![Verdict::Pass; cases.len()];
        for (options, places) in &by_options {
            for places in places.chunks(self.backend.batch) {
                let of_batch = self.split(cases, places, options, extent, keep)?;
                for (&at, verdict) in places.iter().zip(of_batch) {
                    verdicts[at] = verdict;
                }
            }
        }
        Ok(verdicts)
    }

    pub fn check_one(&self, case: &Solved, extent: Extent) -> Result<Verdict, Error> {
        Ok(self.check(&[case], extent)?.remove(0))
    }

    /// As [`Chain::check_one`] with [`Extent::Usual`]. Also gives the source, and what each stage
    /// made of it.
    pub fn check_and_keep(&self, case: &Solved) -> Result<(Verdict, Vec<Artifact>), Error> {
        let build = self.build(&[case], &self.settle(&case.options), Extent::Usual)?;
        let verdict = match self.attempt(&[case], &build, Extent::Usual)? {
            Attempt::Each(mut verdicts) => verdicts.remove(0),
            Attempt::Whole { verdict, .. } => verdict,
        };
        let made = build.made.into_iter().map(|made| made.artifact);
        Ok((verdict, made.collect()))
    }

    fn split(
        &self,
        all: &[&Solved],
        places: &[usize],
        options: &Options,
        extent: Extent,
        keep: &mut Keep,
    ) -> Result<Vec<Verdict>, Error> {
        let cases: Vec<_> = places.iter().map(|&at| all[at]).collect();
        let build = self.build(&cases, options, extent)?;
        let (whole, exceeded_limit) = match self.attempt(&cases, &build, extent)? {
            Attempt::Each(verdicts) => {
                keep(places, options, build);
                return Ok(verdicts);
            }
            Attempt::Whole { verdict, .. } if cases.len() == 1 => return Ok(vec![verdict]),
            Attempt::Whole {
                verdict,
                exceeded_limit,
            } => (verdict, exceeded_limit),
        };
        // Every level of halving would wait out the limit again.
        let size = if exceeded_limit {
            1
        } else {
            cases.len().div_ceil(4)
        };
        let mut verdicts = Vec::new();
        for part in places.chunks(size) {
            verdicts.extend(self.split(all, part, options, extent, keep)?);
        }
        // Limits and refusals on purpose are about the size of the module, which is our doing.
        let counts = !exceeded_limit && !matches!(whole, Verdict::Unsupported(_));
        let explains = |verdict: &Verdict| match verdict {
            Verdict::Pass => false,
            Verdict::Fail(failure) => !failure.at_run_time,
            Verdict::Unsupported(_) | Verdict::Error(_) => true,
        };
        if counts
            && !verdicts.iter().any(explains)
            && let Some(first) = verdicts.iter_mut().find(|one| **one == Verdict::Pass)
        {
            *first = whole;
        }
        Ok(verdicts)
    }

    pub(super) fn attempt(
        &self,
        cases: &[&Solved],
        build: &Build,
        extent: Extent,
    ) -> Result<Attempt, Error> {
        if let Some(stop) = &build.stop {
            return Ok(Attempt::Whole {
                verdict: self.blame_stop(build, stop),
                exceeded_limit: matches!(stop, Stop::Died(death) if exceeds_limit(death)),
            });
        }
        if let Extent::Stages(_) = extent {
            return Ok(Attempt::Each(vec![Verdict::Pass; cases.len()]));
        }
        let kernels: Vec<_> = cases.iter().copied().enumerate().collect();
        let module = &self.runnable(build).artifact;
        let outcomes = match self.runner.run(&self.pool, module, &kernels)? {
            Ok(outcomes) => outcomes,
            Err(death) => {
                let outcome = Outcome::Wrong(Symptom::of_death(&death));
                let mut verdicts = self.blame_runs(build, &kernels[..1], vec![outcome], extent)?;
                return Ok(Attempt::Whole {
                    verdict: verdicts.remove(0),
                    exceeded_limit: exceeds_limit(&death),
                });
            }
        };
        // One kernel that the host cannot compile takes its whole module with it.
        let is_unsupported = |outcome: &Outcome| matches!(outcome, Outcome::Unsupported(_));
        if let (Device::Host, [Outcome::Unsupported(reason), ..]) = (self.device(), &outcomes[..])
            && outcomes.iter().all(is_unsupported)
        {
            return Ok(Attempt::Whole {
                verdict: Verdict::Unsupported(reason.clone()),
                exceeded_limit: false,
            });
        }
        // Code that is refused or invalid is so for the whole module.
        let refused = outcomes
            .iter()
            .position(|outcome| matches!(outcome, Outcome::Wrong(symptom) if !symptom.at_run_time));
        let mut verdicts = self.blame_runs(build, &kernels, outcomes, extent)?;
        Ok(match refused {
            Some(at) => Attempt::Whole {
                verdict: self.second_opinion(cases, verdicts.swap_remove(at), build, extent)?,
                exceeded_limit: false,
            },
            None => {
                self.attach_ptx(build, &mut verdicts);
                Attempt::Each(verdicts)
            }
        })
    }

    /// An emulator's word that code is invalid needs that of the stage that would consume it.
    fn second_opinion(
        &self,
        cases: &[&Solved],
        verdict: Verdict,
        build: &Build,
        extent: Extent,
    ) -> Result<Verdict, Error> {
        let Some(failure) = verdict.failure().filter(|_| self.hardware().is_none()) else {
            return Ok(verdict);
        };
        if build.done == self.steps.len() {
            return Ok(Verdict::Error(format!(
                "the emulator calls code invalid that every stage accepts: {}",
                failure.detail
            )));
        }
        match (cases, extent) {
            ([case], Extent::Usual) => self.check_one(case, Extent::Thorough),
            _ => Ok(verdict),
        }
    }
}

fn exceeds_limit(death: &Death) -> bool {
    matches!(death, Death::Hang { .. } | Death::OutOfMemory { .. })
}
