//! Takes triggers from reduced kernels, and tells by them whether two kernels show one bug.

use warpsmith_backends::{Chain, Extent, Failure, Language, Verdict, untyped, worker};
use warpsmith_reference::Solved;

use crate::examine::batch;
use crate::groups::Group;
use crate::reduce::Judge;
use crate::suspects::{self, Suspect};
use crate::trigger::{self, Trigger};
use crate::{Diagnosis, Groups, Recurrence, Sighting, Target};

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
    if let Some(id) = repaired_alike(groups, of) {
        return Ok(Some(id));
    }
    let mut suspects = groups.suspects();
    // A repair of its own suits many inputs, and so outweighs one that suits this kernel's.
    for suspect in suspects.iter_mut().filter(|_| !of.repairs.is_empty()) {
        suspect.repairs.clear();
        suspect.rivals.clear();
    }
    if let Some(id) = explained(&suspects, chain, of)? {
        return Ok(Some(id));
    }
    // What follows is weaker evidence than two different repairs.
    suspects.retain(|one| groups.get(&one.id).is_some_and(|group| may_be(group, of)));
    if let Some(id) = explained_if_wider(&suspects, chain, of)? {
        return Ok(Some(id));
    }
    let is_alike = |group: &&Group| {
        let (theirs, ours) = (&group.finding, &of.smallest.failure);
        let is_like = theirs.is_anonymous() && theirs.at_run_time == ours.at_run_time;
        let is_sure = is_like && theirs.recurrence == Recurrence::Alone;
        is_sure && theirs.stage == ours.stage && may_be(group, of)
    };
    let alike: Vec<_> = groups.all.iter().filter(is_alike).collect();
    match cured_by_ours(&alike, targets, of)? {
        Some(id) => Ok(Some(id)),
        None => worded_alike(&alike, chain, of),
    }
}

/// Two failures that have repairs, and share none, are two bugs.
fn may_be(group: &Group, of: &Diagnosis) -> bool {
    group.finding.repairs.is_empty() || of.repairs.is_empty()
}

/// A group whose wrong code the same change of an instruction makes right.
fn repaired_alike(groups: &Groups, of: &Diagnosis) -> Option<String> {
    let ours: Vec<_> = of.repairs.iter().map(|one| untyped(one)).collect();
    let group = groups.all.iter().find(|Group { finding, .. }| {
        let mut theirs = finding.repairs.iter().map(|one| untyped(one));
        finding.stage == of.smallest.failure.stage && theirs.any(|one| ours.contains(&one))
    })?;
    Some(group.finding.id.clone())
}

/// A suspect that explains the small kernel as it is, or in another guise.
fn explained(
    suspects: &[Suspect],
    chain: &Chain,
    of: &mut Diagnosis,
) -> Result<Option<String>, worker::Error> {
    if let Some(id) = suspects::explain(suspects, chain, &[&of.smallest])?.remove(0) {
        of.trigger = None;
        return Ok(Some(id));
    }
    let guises = guises(chain, &of.smallest)?;
    let ids = suspects::explain(suspects, chain, &guises[1..].iter().collect::<Vec<_>>())?;
    Ok(ids.into_iter().flatten().next())
}

/// A suspect whose trigger cures the small kernel once it is stretched over other types.
fn explained_if_wider(
    suspects: &[Suspect],
    chain: &Chain,
    of: &mut Diagnosis,
) -> Result<Option<String>, worker::Error> {
    let small = &of.smallest;
    let judge = FailsAtAll(chain, &small.failure);
    for suspect in suspects.iter().filter(|one| one.is_like(&small.failure)) {
        for known in &suspect.triggers {
            if let Some(wider) = trigger::widen(known, small.case(), &chain.profile, &judge)? {
                of.trigger = Some(wider);
                return Ok(Some(suspect.id.clone()));
            }
        }
    }
    Ok(None)
}

/// A group whose example the new trigger cures.
fn cured_by_ours(
    alike: &[&Group],
    targets: &[Target],
    of: &Diagnosis,
) -> Result<Option<String>, worker::Error> {
    for group in alike {
        if let (Some(trigger), Some(theirs)) = (&of.trigger, Target::of(targets, &group.finding))
            && cures(trigger, &theirs.chain, &group.example)?
        {
            return Ok(Some(group.finding.id.clone()));
        }
    }
    Ok(None)
}

/// A group with the same words from the device, and an unusual construct in common that one
/// trigger cures in both.
fn worded_alike(
    alike: &[&Group],
    chain: &Chain,
    of: &mut Diagnosis,
) -> Result<Option<String>, worker::Error> {
    let small = &of.smallest;
    let words = &small.failure.signature;
    let judge = FailsAtAll(chain, &small.failure);
    let mut groups = alike.iter().filter(|Group { finding, .. }| {
        (&*finding.backend, &finding.signature) == (chain.backend.name, words)
    });
    for group in groups.clone() {
        let shared = trigger::shared(small.case(), &group.example, &chain.profile, &judge)?;
        if shared.is_some() {
            of.trigger = shared;
            return Ok(Some(group.finding.id.clone()));
        }
    }
    // Without a trigger on both sides, only the device's message can tell two bugs apart.
    let has_words = !words.is_empty() && !suspects::is_bare_signal(words);
    let found = groups.find(|group| of.trigger.is_none() || group.finding.triggers.is_empty());
    let found = found.filter(|_| has_words);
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
