//! Tells duplicates: a failure belongs to the bug whose repair or trigger makes it pass.

use warpsmith_backends::worker::Error;
use warpsmith_backends::{Chain, Extent, Failure, Fit, Verdict};

use crate::Sighting;
use crate::trigger::{self, Trigger};

/// A group's triggers, as they were at some moment.
pub(crate) struct Suspect {
    pub id: String,
    pub stage: String,
    pub at_run_time: bool,
    pub triggers: Vec<Trigger>,
    /// Its likeliest repair, at each type where it has been seen.
    pub repairs: Vec<String>,
    /// Other repairs that suit all its kernels so far.
    pub rivals: Vec<String>,
    pub is_frequent: bool,
}

/// How much a failure that no suspect explains still looks like one of theirs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Unlike,
    /// A repair changes what is wrong, or the kernel has the pattern of a frequent bug without one.
    Similar,
    /// A repair puts part of it right.
    Close,
}

#[derive(Clone)]
pub(crate) enum Standing {
    /// With the id of its group.
    Duplicate(String),
    Open(Likeness),
}

impl Suspect {
    pub fn is_like(&self, failure: &Failure) -> bool {
        (&*self.stage, self.at_run_time) == (failure.stage, failure.at_run_time)
    }

    fn has_pattern_in(&self, sighting: &Sighting) -> bool {
        let matches = |trigger: &Trigger| trigger.matches(sighting.case());
        self.is_like(&sighting.failure) && self.triggers.iter().any(matches)
    }
}

/// Whether unrelated bugs give this very failure, so that only a trigger can tell them apart.
pub(crate) fn is_anonymous(failure: &Failure) -> bool {
    failure.at_run_time || is_bare_signal(&failure.signature)
}

/// A program that dies without a word leaves no stack either.
pub(crate) fn is_bare_signal(signature: &str) -> bool {
    signature.starts_with("SIG") && !signature.contains(' ')
}

/// Whether a signature or a title quotes a C assertion. Release builds, as all managed ones are,
/// have none.
pub(crate) fn is_assertion(text: &str) -> bool {
    text.contains("Assertion `")
}

/// The triggers of all suspects.
pub(crate) fn triggers_of(suspects: &[Suspect]) -> Vec<Trigger> {
    let each = suspects.iter().flat_map(|suspect| &suspect.triggers);
    each.cloned().collect()
}

/// The repairs of the suspects that could have caused a failure.
pub(crate) fn repairs_for<'a>(suspects: &'a [Suspect], failure: &Failure) -> Vec<&'a str> {
    let alike = suspects.iter().filter(|suspect| suspect.is_like(failure));
    alike
        .flat_map(|one| &one.repairs)
        .map(String::as_str)
        .collect()
}

/// The id of the suspect with one of [`repairs_for`] a failure.
pub(crate) fn owner(suspects: &[Suspect], failure: &Failure, repair: &str) -> String {
    let owns = |one: &&Suspect| {
        one.is_like(failure) && (one.repairs.iter().chain(&one.rivals)).any(|own| own == repair)
    };
    let owner = suspects.iter().find(owns);
    owner.expect("the repair is a suspect's").id.clone()
}

/// For each sighting, the suspect with whose repair, or without whose triggers, the kernel passes.
pub(crate) fn explain(
    suspects: &[Suspect],
    chain: &Chain,
    sightings: &[&Sighting],
) -> Result<Vec<Option<String>>, Error> {
    let id = |standing| match standing {
        Standing::Duplicate(id) => Some(id),
        Standing::Open(_) => None,
    };
    Ok(assess(suspects, chain, sightings)?
        .into_iter()
        .map(id)
        .collect())
}

/// As [`explain`], and tells how near the other sightings came.
pub(crate) fn assess(
    suspects: &[Suspect],
    chain: &Chain,
    sightings: &[&Sighting],
) -> Result<Vec<Standing>, Error> {
    let mut standings = vec![Standing::Open(Likeness::Unlike); sightings.len()];
    let is_open = |&at: &usize| is_anonymous(&sightings[at].failure);
    let mut places: Vec<_> = (0..sightings.len()).filter(is_open).collect();
    let mut is_beyond_repair = vec![false; sightings.len()];
    for &at in &places {
        let (case, failure) = (sightings[at].case(), &sightings[at].failure);
        let mut fit = chain.fit(case, failure, &repairs_for(suspects, failure))?;
        let alike = suspects.iter().filter(|suspect| suspect.is_like(failure));
        for rival in alike.flat_map(|suspect| &suspect.rivals) {
            if !matches!(fit, Fit::Repairs(_)) {
                fit = fit.max(chain.fit(case, failure, &[rival])?);
            }
        }
        is_beyond_repair[at] = fit == Fit::Misses && failure.compiled.is_some();
        standings[at] = by_repairs(suspects, sightings[at], fit);
    }
    // The triggers of a frequent bug are many, and between them cure rare bugs too.
    let may_be = |suspect: &Suspect, at: usize| {
        let is_cleared = is_beyond_repair[at] && suspect.is_frequent && !suspect.repairs.is_empty();
        !is_cleared && suspect.has_pattern_in(sightings[at])
    };
    places.retain(|&at| {
        matches!(standings[at], Standing::Open(_)) && suspects.iter().any(|one| may_be(one, at))
    });
    // One check settles that a failure is new, and one kernel may hit two bugs.
    let mut open = cured(&triggers_of(suspects), chain, sightings, &places)?;
    for &at in &open {
        if let Some(first) = suspects.iter().find(|suspect| may_be(suspect, at)) {
            standings[at] = Standing::Duplicate(first.id.clone());
        }
    }
    for suspect in suspects {
        // With one suspect left, another check would not change the answer.
        let has_rival = |at: usize| suspects.iter().filter(|other| may_be(other, at)).count() > 1;
        let doubtful = |&at: &usize| may_be(suspect, at) && has_rival(at);
        let places: Vec<_> = open.iter().copied().filter(doubtful).collect();
        for at in cured(&suspect.triggers, chain, sightings, &places)? {
            standings[at] = Standing::Duplicate(suspect.id.clone());
            open.retain(|&other| other != at);
        }
    }
    Ok(standings)
}

fn by_repairs(suspects: &[Suspect], sighting: &Sighting, fit: Fit) -> Standing {
    let resembles =
        |one: &Suspect| one.is_frequent && one.repairs.is_empty() && one.has_pattern_in(sighting);
    match fit {
        Fit::Repairs(repair) => Standing::Duplicate(owner(suspects, &sighting.failure, repair)),
        Fit::Mends => Standing::Open(Likeness::Close),
        Fit::Misses if !suspects.iter().any(resembles) => Standing::Open(Likeness::Unlike),
        Fit::Misses | Fit::Touches => Standing::Open(Likeness::Similar),
    }
}

/// Those of the sightings at `places` that pass once `triggers` are neutralised.
fn cured(
    triggers: &[Trigger],
    chain: &Chain,
    sightings: &[&Sighting],
    places: &[usize],
) -> Result<Vec<usize>, Error> {
    let neutralise = |&at: &usize| {
        Some((
            at,
            trigger::neutralise_all(triggers, sightings[at].case(), &chain.profile)?,
        ))
    };
    let neutralised: Vec<_> = places.iter().filter_map(neutralise).collect();
    let cases: Vec<_> = neutralised.iter().map(|(_, case)| case).collect();
    let extents = places.iter().map(|&at| sightings[at].failure.extent);
    let both = |a: Extent, b: Extent| match a.min(b) {
        Extent::Stages(_) if a != b => Extent::Thorough,
        _ => a.max(b),
    };
    let extent = extents.reduce(both).unwrap_or(Extent::Usual);
    let verdicts = neutralised.iter().zip(chain.check(&cases, extent)?);
    let passing = verdicts.filter(|(_, verdict)| *verdict == Verdict::Pass);
    Ok(passing.map(|(&(at, _), _)| at).collect())
}
