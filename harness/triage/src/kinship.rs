//! Takes triggers from reduced kernels, and tells by them whether two kernels show one bug.

use warpsmith_backends::{Chain, Extent, Failure, Language, Verdict, untyped, worker};
use warpsmith_reference::Solved;

use crate::examine::batch;
use crate::groups::Group;
use crate::reduce::Judge;
use crate::trigger::{self, Trigger};
use crate::{Diagnosis, Finding, Groups, Recurrence, Sighting, Target, suspects};

/// The group of a failure that is not distinct from the diagnosed one. The diagnosis is left with
/// the trigger that this group needs to explain it, if it needs any.
pub(crate) fn relative(
    groups: &Groups,
    targets: &[Target],
    chain: &Chain,
    of: &mut Diagnosis,
) -> Result<Option<String>, worker::Error> {
    let failure = &of.smallest.failure;
    if of.recurrence != Recurrence::Alone || !suspects::is_anonymous(failure) {
        return Ok(None);
    }
    let ours: Vec<_> = of.repairs.iter().map(|one| untyped(one)).collect();
    let repaired_alike = groups.all.iter().find(|Group { finding, .. }| {
        finding.stage == failure.stage
            && finding
                .repairs
                .iter()
                .any(|one| ours.contains(&untyped(one)))
    });
    if let Some(group) = repaired_alike {
        return Ok(Some(group.finding.id.clone()));
    }
    let mut suspects = groups.suspects();
    // A repair of its own suits many inputs, and so outweighs one that suits this kernel's.
    for suspect in suspects.iter_mut().filter(|_| !of.repairs.is_empty()) {
        suspect.repairs.clear();
        suspect.rivals.clear();
    }
    if let Some(id) = suspects::explain(&suspects, chain, &[&of.smallest])?.remove(0) {
        of.trigger = None;
        return Ok(Some(id));
    }
    let guises = guises(chain, &of.smallest)?;
    let ids = suspects::explain(&suspects, chain, &guises[1..].iter().collect::<Vec<_>>())?;
    if let Some(id) = ids.into_iter().flatten().next() {
        return Ok(Some(id));
    }
    // What follows is weaker evidence than two different repairs.
    let may_be = |finding: &Finding| finding.repairs.is_empty() || of.repairs.is_empty();
    let is_rival = |id: &str| groups.get(id).is_some_and(|group| may_be(&group.finding));
    for suspect in suspects
        .iter()
        .filter(|one| one.is_like(failure) && is_rival(&one.id))
    {
        for known in &suspect.triggers {
            if let Some(wider) = widened(known, chain, &of.smallest)? {
                of.trigger = Some(wider);
                return Ok(Some(suspect.id.clone()));
            }
        }
    }
    let alike = groups.all.iter().filter(|Group { finding, .. }| {
        let is_like = finding.is_anonymous() && finding.at_run_time == failure.at_run_time;
        let is_sure = is_like && finding.recurrence == Recurrence::Alone;
        is_sure && finding.stage == failure.stage && may_be(finding)
    });
    for Group {
        finding, example, ..
    } in alike.clone()
    {
        let theirs = Target::of(targets, finding);
        if let (Some(trigger), Some(theirs)) = (&of.trigger, theirs)
            && cures(trigger, &theirs.chain, example)?
        {
            return Ok(Some(finding.id.clone()));
        }
    }
    let mut worded_alike = alike.filter(|Group { finding, .. }| {
        (&*finding.backend, &finding.signature) == (chain.backend.name, &failure.signature)
    });
    for group in worded_alike.clone() {
        if let Some(shared) = shared(chain, &of.smallest, &group.example)? {
            of.trigger = Some(shared);
            return Ok(Some(group.finding.id.clone()));
        }
    }
    // Without a trigger on both sides, only the device's message can tell two bugs apart.
    let has_words = !failure.signature.is_empty() && !suspects::is_bare_signal(&failure.signature);
    let undecided = |group: &&Group| of.trigger.is_none() || group.finding.triggers.is_empty();
    let found = worded_alike.find(undecided).filter(|_| has_words);
    Ok(found.map(|group| group.finding.id.clone()))
}

/// Whether a failing kernel passes, in some guise, once `trigger` is neutralised.
fn cures(trigger: &Trigger, chain: &Chain, small: &Solved) -> Result<bool, worker::Error> {
    let Verdict::Fail(failure) = chain.check_one(small, Extent::Thorough)? else {
        return Ok(false);
    };
    let guises = guises(chain, &Sighting::alone(small.clone(), (*failure).clone()))?;
    let neutralise = |guise: &Sighting| trigger.neutralise(guise.case(), &chain.profile);
    let cured: Vec<_> = guises.iter().filter_map(neutralise).collect();
    let verdicts = chain.check(&cured.iter().collect::<Vec<_>>(), failure.extent)?;
    Ok(verdicts.contains(&Verdict::Pass))
}

/// The trigger of a kernel that is small already. `witnesses` are larger ones with the same bug.
pub(crate) fn trigger_of(
    chain: &Chain,
    small: &Sighting,
    witnesses: &[&Solved],
) -> Result<Option<Trigger>, worker::Error> {
    let judge = FailsAtAll(chain, &small.failure);
    let mut stages = chain.backend.stages.iter();
    let blamed = stages.find(|stage| stage.name() == small.failure.stage);
    if blamed.is_some_and(|stage| stage.output() == Some(Language::Cuda))
        && let Some(trigger) = trigger::promotion(small.case(), &chain.profile, &judge)?
    {
        return Ok(Some(trigger));
    }
    trigger::find(small.case(), witnesses, &chain.profile, &judge)
}

/// A known trigger, stretched over other types so that it cures a small kernel too.
fn widened(
    known: &Trigger,
    chain: &Chain,
    small: &Sighting,
) -> Result<Option<Trigger>, worker::Error> {
    trigger::widen(
        known,
        small.case(),
        &chain.profile,
        &FailsAtAll(chain, &small.failure),
    )
}

/// A trigger that cures both of two small kernels, if they have an unusual construct in common.
fn shared(
    chain: &Chain,
    small: &Sighting,
    other: &Solved,
) -> Result<Option<Trigger>, worker::Error> {
    let judge = FailsAtAll(chain, &small.failure);
    trigger::shared(small.case(), other, &chain.profile, &judge)
}

/// A small kernel, and those of its restatements that go wrong in the very same way. They show the
/// bug under other names: a `min` that is a wrong comparison, for one.
fn guises(chain: &Chain, small: &Sighting) -> Result<Vec<Sighting>, worker::Error> {
    let restated = trigger::restatements(small.case(), &chain.profile);
    let verdicts = chain.check(&restated.iter().collect::<Vec<_>>(), small.failure.extent)?;
    let alike = |(case, verdict): (Solved, Verdict)| {
        let failure = verdict
            .failure()
            .filter(|_| verdict.repeats(&small.failure))?;
        (failure.actual == small.failure.actual).then(|| Sighting::alone(case, failure.clone()))
    };
    let others = restated.into_iter().zip(verdicts).filter_map(alike);
    Ok([small.clone()].into_iter().chain(others).collect())
}

/// Judges rewrites: one that only trades the failure for another is no cure.
struct FailsAtAll<'a>(&'a Chain, &'a Failure);

impl Judge for FailsAtAll<'_> {
    type Error = worker::Error;

    fn batch(&self) -> usize {
        batch(self.0, self.1)
    }

    fn still_fail(&self, candidates: &[&Solved]) -> Result<Vec<bool>, worker::Error> {
        let verdicts = self.0.check(candidates, self.1.extent)?;
        Ok(verdicts.iter().map(|one| *one != Verdict::Pass).collect())
    }
}
