//! Makes one bug of the findings that have the same id, or that hunts explain in the same way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use warpsmith_backends::untyped;

use super::specimen::{Exhibits, Specimen};
use crate::{Finding, Folder};

pub struct Bug {
    /// The best specimen's, with the count, the time and the standing of them all.
    pub finding: Finding,
    /// Of the best specimen.
    pub folder: Folder,
    pub(super) exhibits: Exhibits,
    pub(super) spread: Spread,
}

/// Where a bug was seen.
#[derive(Default, Serialize)]
pub(super) struct Spread {
    /// Each version of the tool, and whether some hunt on it knew the bug.
    versions: BTreeMap<String, bool>,
    backends: BTreeSet<String>,
    folders: usize,
    #[serde(skip)]
    count: u64,
    #[serde(skip)]
    earliest: Option<f64>,
    #[serde(skip)]
    upstream: Option<String>,
}

/// Of two equally good specimens, the earlier is kept.
pub(super) fn merge(specimens: impl Iterator<Item = Specimen>) -> Vec<Bug> {
    let mut by_id = BTreeMap::<String, Vec<Specimen>>::new();
    for specimen in specimens {
        let id = specimen.finding.id.clone();
        by_id.entry(id).or_default().push(specimen);
    }
    let mut families: Vec<Vec<Specimen>> = Vec::new();
    for family in by_id.into_values() {
        match families.iter_mut().find(|other| are_one(other, &family)) {
            Some(other) => other.extend(family),
            None => families.push(family),
        }
    }
    let mut bugs: Vec<_> = families.into_iter().map(Bug::new).collect();
    bugs.sort_by_key(|Bug { finding, .. }| {
        let frequent_first = Reverse(finding.count);
        (finding.known, finding.tool, finding.kind, frequent_first)
    });
    bugs
}

/// A wrong result takes its id from the first trigger or repair that a hunt learns, which may be
/// another in the next hunt. A hunt that has both ids has told them apart by running them.
fn are_one(ours: &[Specimen], theirs: &[Specimen]) -> bool {
    let mut pairs = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
    let apart =
        |(a, b): (&Specimen, &Specimen)| a.hunt.is_some() && b.hunt.is_some() && a.hunt != b.hunt;
    pairs.clone().all(apart) && pairs.any(|(a, b)| explains_alike(&a.finding, &b.finding))
}

fn explains_alike(a: &Finding, b: &Finding) -> bool {
    let is_like = (&a.stage, a.at_run_time) == (&b.stage, b.at_run_time);
    let repair = |finding: &Finding| finding.repairs.first().map(|one| untyped(one));
    let shares = match (repair(a), repair(b)) {
        (Some(ours), Some(theirs)) => ours == theirs,
        _ => a.triggers.iter().any(|one| b.triggers.contains(one)),
    };
    is_like && a.is_anonymous() && b.is_anonymous() && shares
}

impl Spread {
    fn add(&mut self, finding: &Finding) {
        *self.versions.entry(finding.version.clone()).or_default() |= finding.known;
        self.backends.insert(finding.backend.clone());
        self.folders += 1;
        self.count = self.count.saturating_add(finding.count);
        let seconds = finding.found_after_seconds;
        self.earliest = Some(self.earliest.unwrap_or(seconds).min(seconds));
        self.upstream = self.upstream.take().or_else(|| finding.upstream.clone());
    }
}

impl Bug {
    fn new(family: Vec<Specimen>) -> Self {
        let mut spread = Spread::default();
        family.iter().for_each(|one| spread.add(&one.finding));
        let ids = family
            .iter()
            .map(|one| (!one.finding.known, &one.finding.id));
        let id = ids.min().map(|(_, id)| id.clone()).unwrap_or_default();
        let best = family.into_iter().min_by_key(Specimen::rank);
        let best = best.expect("a family has a member");
        let finding = Finding {
            id,
            count: spread.count,
            // A bug that is known in one version is a regression in another.
            known: spread.versions.values().all(|&known| known),
            upstream: spread.upstream.clone(),
            found_after_seconds: spread.earliest.unwrap_or_default(),
            ..best.finding
        };
        Self {
            finding,
            folder: best.folder,
            exhibits: best.exhibits,
            spread,
        }
    }
}
