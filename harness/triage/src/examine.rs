//! Learns all there is to know from one sighting: whether it repeats, its smallest form, its
//! trigger, and the options that cure it.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use warpsmith_backends::stages::pipeline;
use warpsmith_backends::{Chain, Failure, Verdict, worker};
use warpsmith_reference::{Name, Solved};

use crate::reduce::{Judge, reduce};
use crate::trigger::{self, Trigger};
use crate::{Recurrence, Reduction, Sighting, Target, kinship};

/// How often a kernel is checked where a failure may come and go.
pub(crate) const TRIES: usize = 6;
/// How many of a reduction's last kernels are searched for one that can show a repair.
const STEPS_BACK: usize = 16;
/// A candidate hangs if it takes this many times as long as confirming the original did.
const PATIENCE: u32 = 5;
const LEAST_PATIENCE: Duration = Duration::from_secs(2);

pub struct Examination<'a> {
    pub target: &'a Target,
    pub sighting: &'a Sighting,
    /// The triggers of other bugs, into which the reduction must not slip.
    pub guards: &'a [Trigger],
    /// How long the reduction may take.
    pub budget: Duration,
}

pub struct Diagnosis {
    pub recurrence: Recurrence,
    pub reduction: Reduction,
    /// The smallest kernel, with its own failure.
    pub smallest: Sighting,
    pub trigger: Option<Trigger>,
    /// Settings under which the smallest kernel passes.
    pub cures: Vec<String>,
    /// See [`Chain::repairs`].
    pub repairs: Vec<String>,
}

impl Diagnosis {
    /// Of a sighting that nothing has been done with.
    pub fn untouched(sighting: &Sighting, recurrence: Recurrence) -> Self {
        Self {
            recurrence,
            reduction: Reduction::NotReduced,
            smallest: sighting.clone(),
            trigger: None,
            cures: Vec::new(),
            repairs: Vec::new(),
        }
    }
}

/// `improved` sees each smaller kernel as it is found, so that an interruption loses nothing.
pub fn examine(
    examination: &Examination,
    improved: &mut (dyn FnMut(&Solved) + Send),
) -> Result<Diagnosis, worker::Error> {
    examine_beside(examination, &[], improved)
}

/// As [`examine`], and keeps the reduction away from the bugs that have these `repairs`.
pub(crate) fn examine_beside(
    examination: &Examination,
    repairs: &[&str],
    improved: &mut (dyn FnMut(&Solved) + Send),
) -> Result<Diagnosis, worker::Error> {
    let chain = &examination.target.chain;
    let sighting = &as_seen_alone(chain, examination.sighting)?;
    let examination = &Examination {
        sighting,
        ..*examination
    };
    let failure = &sighting.failure;
    let used = || chain.pool().cpu_seconds().compilers;
    let before = used();
    let recurrence = recurrence(chain, sighting)?;
    let took = Duration::from_secs_f64(used() - before);
    if !matches!(recurrence, Recurrence::Alone | Recurrence::Sometimes) {
        return Ok(Diagnosis::untouched(sighting, recurrence));
    }

    let mut oracle = Oracle::new(examination);
    if !failure.is_endless() {
        oracle.patience = (took * PATIENCE).max(LEAST_PATIENCE);
    }
    oracle.tries = if recurrence == Recurrence::Sometimes {
        TRIES
    } else {
        1
    };
    if !oracle.guards.is_empty() && oracle.ask(&[sighting.case()])? == [false] {
        oracle.guards = &[];
    }
    if !repairs.is_empty() {
        oracle.repairs = repairs;
        if oracle.ask(&[sighting.case()])? == [false] {
            oracle.repairs = &[];
        }
    }
    let mut steps = Vec::new();
    let improved = &mut |smaller: &Solved| {
        steps.push(smaller.clone());
        improved(smaller);
    };
    let mut shrunk = oracle.shrink(sighting.case(), improved)?;
    if shrunk.is_none() && oracle.batch > 1 {
        // Some candidate failed only beside the others in its module.
        oracle.batch = 1;
        shrunk = oracle.shrink(sighting.case(), improved)?;
    }
    let Some((smallest, reduction)) = shrunk else {
        return Ok(Diagnosis::untouched(sighting, Recurrence::Sometimes));
    };
    let mut diagnosis = Diagnosis {
        reduction,
        ..Diagnosis::untouched(&smallest, Recurrence::Sometimes)
    };
    // Each further check of a compiler that hangs would wait out the whole limit.
    if failure.is_endless() && reduction != Reduction::Complete {
        diagnosis.recurrence = recurrence;
        return Ok(diagnosis);
    }
    // Where a pass may be luck, it shows neither a trigger nor a cure.
    if times_seen(chain, &smallest, TRIES)? == TRIES {
        let witness = oracle.guarded(sighting.case());
        let witness = witness.as_ref().unwrap_or(sighting.case());
        diagnosis.recurrence = Recurrence::Alone;
        diagnosis.trigger = kinship::trigger_of(chain, &smallest, &[witness])?;
        // Dozens of further checks are too many where the budget did not last.
        if reduction == Reduction::Complete {
            diagnosis.cures = cures(chain, smallest.case(), failure)?;
        }
        if failure.at_run_time {
            // The last steps of a reduction may have left nothing but constants.
            let steps = [smallest.case()]
                .into_iter()
                .chain(steps.iter().rev().take(STEPS_BACK));
            let mut told = steps.filter_map(|case| chain.repairs(case, failure).transpose());
            diagnosis.repairs = told.next().transpose()?.unwrap_or_default();
        }
    }
    Ok(diagnosis)
}

/// A wild access hits something else once the kernel has its module to itself.
fn as_seen_alone(chain: &Chain, sighting: &Sighting) -> Result<Sighting, worker::Error> {
    let failure = &sighting.failure;
    if failure.at_run_time
        && let Verdict::Fail(alone) = chain.check_one(sighting.case(), failure.extent)?
        && (alone.at_run_time, alone.stage) == (true, failure.stage)
    {
        return Ok(Sighting {
            failure: *alone,
            ..sighting.clone()
        });
    }
    Ok(sighting.clone())
}

fn recurrence(chain: &Chain, sighting: &Sighting) -> Result<Recurrence, worker::Error> {
    let (failure, batch) = (&sighting.failure, sighting.batch.iter().collect::<Vec<_>>());
    let in_batch = || {
        Ok::<_, worker::Error>(
            chain.check(&batch, failure.extent)?[sighting.position].repeats(failure),
        )
    };
    Ok(match times_seen(chain, sighting, 2)? {
        2 => Recurrence::Alone,
        0 if times_seen(chain, sighting, TRIES)? == 0 => match batch.len() > 1 && in_batch()? {
            true => Recurrence::InBatch,
            false => Recurrence::Never,
        },
        _ => Recurrence::Sometimes,
    })
}

/// In how many of so many checks the kernel fails again by itself.
fn times_seen(chain: &Chain, sighting: &Sighting, checks: usize) -> Result<usize, worker::Error> {
    let check = |_| {
        let verdict = chain.check_one(sighting.case(), sighting.failure.extent)?;
        Ok(usize::from(verdict.repeats(&sighting.failure)))
    };
    (0..checks).into_par_iter().map(check).sum()
}

/// Changes one option at a time, and lists the values under which the kernel passes.
fn cures(chain: &Chain, case: &Solved, failure: &Failure) -> Result<Vec<String>, worker::Error> {
    let settled = chain.settle(&case.options);
    let mut cures = Vec::new();
    for knob in chain.backend.knobs() {
        let passes = |&(value, _): &(&'static str, u32)| {
            let mut changed = case.to_case();
            changed.options = settled.clone();
            knob.set(&mut changed.options, value);
            if changed.options == settled || changed.options != chain.settle(&changed.options) {
                return Ok(None);
            }
            let changed = Solved::new(changed, &chain.profile).expect("options change no meaning");
            let verdict = chain.check_one(&changed, failure.extent)?;
            Ok((verdict == Verdict::Pass).then_some(value))
        };
        let values: Result<Vec<_>, worker::Error> = knob.values.par_iter().map(passes).collect();
        let values: Vec<_> = values?.into_iter().flatten().collect();
        if !values.is_empty() {
            cures.push(format!("{} = {}", knob.key, values.join(" | ")));
        }
    }
    Ok(cures)
}

/// Tells the reducer whether a candidate still has the sighting's failure.
struct Oracle<'a> {
    target: &'a Target,
    failure: &'a Failure,
    guards: &'a [Trigger],
    /// Of other bugs.
    repairs: &'a [&'a str],
    /// The CPU time that a tool gets for a candidate.
    patience: Duration,
    batch: usize,
    /// How often a candidate must pass to be refused.
    tries: usize,
    started: Instant,
    budget: Duration,
}

enum Interruption {
    OutOfTime,
    Worker(worker::Error),
}

impl<'a> Oracle<'a> {
    fn new(examination: &Examination<'a>) -> Self {
        Self {
            target: examination.target,
            failure: &examination.sighting.failure,
            guards: examination.guards,
            repairs: &[],
            patience: Duration::MAX,
            batch: batch(&examination.target.chain, &examination.sighting.failure),
            tries: 1,
            started: Instant::now(),
            budget: examination.budget,
        }
    }

    fn guarded(&self, case: &Solved) -> Option<Solved> {
        trigger::neutralise_all(self.guards, case, &self.target.chain.profile)
    }

    fn ask(&self, candidates: &[&Solved]) -> Result<Vec<bool>, worker::Error> {
        let guarded: Vec<_> = candidates.iter().map(|case| self.guarded(case)).collect();
        let pairs = guarded.iter().zip(candidates);
        let cases: Vec<_> = pairs
            .map(|(guarded, &case)| guarded.as_ref().unwrap_or(case))
            .collect();
        let mut fails = self.target.repeats(&cases, self.failure, self.repairs)?;
        for _ in 1..self.tries {
            if fails.contains(&false) {
                let again = self.target.repeats(&cases, self.failure, self.repairs)?;
                fails = fails
                    .iter()
                    .zip(again)
                    .map(|(once, again)| once | again)
                    .collect();
            }
        }
        Ok(fails)
    }

    /// The smallest kernel, unless it then fails to fail.
    fn shrink(
        &self,
        case: &Solved,
        improved: &mut (dyn FnMut(&Solved) + Send),
    ) -> Result<Option<(Sighting, Reduction)>, worker::Error> {
        let mut best = case.clone();
        let mut remember = |smaller: &Solved| {
            best = smaller.clone();
            improved(smaller);
        };
        let chain = &self.target.chain;
        let reduce = || reduce(case, &chain.profile, self, &mut remember);
        let (best, reduction) = match chain.pool().hurried(self.patience, reduce) {
            Ok(smallest) => (smallest, Reduction::Complete),
            Err(Interruption::OutOfTime) => (best, Reduction::Interrupted),
            Err(Interruption::Worker(error)) => return Err(error),
        };
        let mut tries = (0..TRIES).filter_map(|_| self.confirm(best.clone()).transpose());
        Ok(tries
            .next()
            .transpose()?
            .map(|smallest| (smallest, reduction)))
    }

    /// Checks the result by itself. The guards' rewrites stay only if they change how it fails.
    fn confirm(&self, case: Solved) -> Result<Option<Sighting>, worker::Error> {
        let see = |case: Solved| -> Result<Option<Sighting>, worker::Error> {
            let verdict = self.target.chain.check_one(&case, self.failure.extent)?;
            let failure = verdict.failure().filter(|_| verdict.repeats(self.failure));
            Ok(failure.map(|failure| Sighting::alone(case, failure.clone())))
        };
        let guarded = self.guarded(&case).map(see).transpose()?.flatten();
        Ok(match (see(case)?, guarded) {
            (Some(plain), Some(guarded)) if plain.failure.actual != guarded.failure.actual => {
                Some(guarded)
            }
            (plain, guarded) => plain.or(guarded),
        })
    }
}

impl Judge for Oracle<'_> {
    type Error = Interruption;

    fn batch(&self) -> usize {
        self.batch
    }

    fn still_fail(&self, candidates: &[&Solved]) -> Result<Vec<bool>, Interruption> {
        if self.started.elapsed() > self.budget {
            return Err(Interruption::OutOfTime);
        }
        self.ask(candidates).map_err(Interruption::Worker)
    }

    fn shorter(&self, key: Name, value: &str) -> Vec<String> {
        pipeline::shorter(key, value)
    }
}

/// How many candidates to put in one module.
pub(crate) fn batch(chain: &Chain, failure: &Failure) -> usize {
    // A failure of the whole module would have to be split out of its batch.
    match failure.at_run_time {
        true => chain.backend.batch.min(4),
        false => 1,
    }
}
