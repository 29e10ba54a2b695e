//! The sightings that wait to be examined, and whose turn it is.

use std::collections::BTreeMap;

use warpsmith_backends::Kind;

use crate::Sighting;
use crate::suspects::{Likeness, is_anonymous};

/// How many sightings may wait. Beyond that, those most like a known bug are only counted.
const ROOM: usize = 256;
/// How many may keep their batch, which takes megabytes and is seldom needed.
const WITH_BATCH: usize = 32;
/// A kernel that never ends makes each step of its reduction wait, so it lets these turns pass.
const HANG_TURNS: i64 = 6;
/// A failure with a message is reported as soon as it is seen, and any other only once examined.
const MESSAGE_TURNS: i64 = 2;

#[derive(Clone)]
pub(super) struct Waiting {
    pub target: usize,
    pub sighting: Sighting,
    /// The group in which it is counted for now.
    pub group: String,
    pub seconds: f64,
    /// How much was known when it was last found to be no duplicate.
    pub knowledge: usize,
    pub likeness: Likeness,
}

/// Always in the order of their turns.
#[derive(Default)]
pub(super) struct Line {
    /// Each with the size of its kernel.
    entries: Vec<(Waiting, usize)>,
    /// How many of each group have been examined.
    turns: BTreeMap<String, i64>,
    /// How many kernels each group has.
    counts: BTreeMap<String, u64>,
}

impl Line {
    pub fn iter(&self) -> impl Iterator<Item = &Waiting> {
        self.entries.iter().map(|(entry, _)| entry)
    }

    /// It tells on the order from the next change on.
    pub fn note_count(&mut self, group: &str, count: u64) {
        self.counts.insert(group.to_owned(), count);
    }

    /// Whether no kernel of the entry's group has been examined.
    pub fn is_first(&self, entry: &Waiting) -> bool {
        !self.turns.contains_key(&entry.group)
    }

    pub fn join(&mut self, mut entry: Waiting) {
        if self.entries.len() >= WITH_BATCH {
            let sighting = &mut entry.sighting;
            (sighting.batch, sighting.position) = ([sighting.case().clone()].into(), 0);
        }
        let size = entry.sighting.case().nodes();
        self.entries.push((entry, size));
        self.sort();
        self.entries.truncate(ROOM);
    }

    /// One kernel waits for a group with a message, and a smaller one reduces sooner.
    pub fn offer(&mut self, entry: Waiting) {
        let size = entry.sighting.case().nodes();
        let is_larger = |one: &&mut (Waiting, usize)| one.0.group == entry.group && one.1 > size;
        if let Some(larger) = self.entries.iter_mut().find(is_larger) {
            *larger = (entry, size);
        }
        self.sort();
    }

    /// Takes the first one out to be examined.
    pub fn call(&mut self) -> Option<Waiting> {
        let entry = self.take(self.entries.len().min(1)).pop()?;
        *self.turns.entry(entry.group.clone()).or_default() += 1;
        self.sort();
        Some(entry)
    }

    /// Takes so many from the front, at no cost to their groups.
    pub fn take(&mut self, count: usize) -> Vec<Waiting> {
        let taken = self.entries.drain(..count);
        taken.map(|(entry, _)| entry).collect()
    }

    /// Groups take turns, so that a frequent symptom starves no other, but four times the kernels
    /// are worth one turn more: several bugs may share the symptom, and steering waits for them.
    /// Users care more for crashes than for diagnostics, and small kernels cost least.
    fn sort(&mut self) {
        self.entries.sort_by_cached_key(|(entry, size)| {
            let failure = &entry.sighting.failure;
            let handicap = match failure.kind {
                Kind::Hang => 2 * HANG_TURNS,
                _ if is_anonymous(failure) => 0,
                Kind::RejectsValid | Kind::InvalidOutput => 2 * MESSAGE_TURNS + 1,
                _ => 2 * MESSAGE_TURNS,
            };
            let taken = self.turns.get(&entry.group).unwrap_or(&0);
            let count = self.counts.get(&entry.group).unwrap_or(&1);
            let claim = i64::from(count.checked_ilog2().unwrap_or(0));
            (entry.likeness, handicap + 2 * taken - claim, *size)
        });
    }
}
