//! Keeps a hunt's findings: in memory to tell duplicates, and on disk from their first sighting.
//!
//! A failure with a message belongs to the group of that message. Any other belongs to the group
//! whose trigger explains it. If none does, it waits in an *unsorted* group until it is examined.

mod filing;
mod line;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use warpsmith_backends::{Extent, Verdict};
use warpsmith_reference::Solved;

use self::line::{Line, Waiting};
use crate::finding::{id_by_signature, update};
use crate::groups::Group;
use crate::suspects::{self, Likeness, Standing};
use crate::trigger::Trigger;
use crate::{Diagnosis, Error, Finding, Folder, Groups, Recurrence, Sighting, Target, files};

/// How many further kernels a finding keeps in its folder.
const EXAMPLES: usize = 32;
/// Bounds the disk that a hunt takes, where a compiler words each failure differently.
const FINDINGS: usize = 1000;

pub struct Ledger<'a> {
    root: PathBuf,
    targets: &'a [Target],
    reduces: bool,
    /// The hunt's clock: a moment, and how many seconds it had run by then.
    clock: (Instant, f64),
    announce: &'a (dyn Fn(&Finding) + Sync),
    state: Mutex<State>,
}

struct State {
    groups: Groups,
    waiting: Line,
    /// Duplicates that are examined all the same, in case a trigger explains too much.
    samples: VecDeque<Waiting>,
}

/// How many sightings wait to be examined, which happens in this order.
#[derive(Clone, Copy)]
pub struct Backlog {
    /// Nothing suggests that they belong to a group.
    pub unlike: usize,
    /// Those of the unlike ones whose symptom has not been examined at all.
    pub first: usize,
    /// They resemble a group's failures.
    pub alike: usize,
    /// They are counted in a group already.
    pub samples: usize,
}

impl<'a> Ledger<'a> {
    /// Opens the findings in `root` of a hunt that has run for `seconds`, on top of the known
    /// `groups`. `announce` sees each finding when it is first known to be a bug of its own.
    pub fn open(
        root: &Path,
        targets: &'a [Target],
        mut groups: Groups,
        reduces: bool,
        seconds: f64,
        announce: &'a (dyn Fn(&Finding) + Sync),
    ) -> Result<Self, Error> {
        update::recover(root)?;
        for stored in stored(root)?.into_iter().flatten() {
            restore(&mut groups, stored);
        }
        let ledger = Self {
            root: root.to_owned(),
            targets,
            reduces,
            clock: (Instant::now(), seconds),
            announce,
            state: Mutex::new(State {
                groups,
                waiting: Line::default(),
                samples: VecDeque::new(),
            }),
        };
        match reduces.then(|| ledger.resume()) {
            // What is stored can still be shown.
            Some(Err(error)) if !error.is_cancellation() => Err(error),
            _ => Ok(ledger),
        }
    }

    /// What is wrong with each finding on disk that cannot be read.
    pub fn damage(&self) -> Result<Vec<Error>, Error> {
        let all = stored(&self.root)?.into_iter();
        Ok(all.filter_map(Result::err).collect())
    }

    /// Counts and saves failures of the target numbered `target`. Tells which are of known bugs.
    pub fn record(&self, target: usize, sightings: Vec<Sighting>) -> Result<Vec<bool>, Error> {
        let mut known = Vec::new();
        if sightings.is_empty() {
            return Ok(known);
        }
        let (suspects, knowledge) = {
            let state = self.state();
            (state.groups.suspects(), filing::knowledge(&state))
        };
        let all: Vec<_> = sightings.iter().collect();
        let standings = suspects::assess(&suspects, &self.targets[target].chain, &all)?;
        let mut state = self.state();
        for (sighting, standing) in sightings.into_iter().zip(standings) {
            let unexplained =
                matches!(standing, Standing::Open(_)) && suspects::is_anonymous(&sighting.failure);
            let (group, likeness) = match standing {
                Standing::Duplicate(id) => (id, Likeness::Unlike),
                Standing::Open(likeness) => (id_by_signature(&sighting.failure), likeness),
            };
            let entry = Waiting {
                target,
                group,
                sighting,
                seconds: self.seconds(),
                knowledge,
                likeness,
            };
            let finding = self.count(&mut state, &entry)?;
            known.push(finding.known);
            state.waiting.note_count(&entry.group, finding.count);
            let first = finding.count == 1 && finding.recurrence == Recurrence::Unchecked;
            let sampled = finding.count >= 4 && finding.count.is_power_of_two();
            if !self.reduces || finding.is_endless() {
                continue;
            } else if unexplained || first {
                state.waiting.join(entry);
            } else if finding.recurrence == Recurrence::Unchecked {
                state.waiting.offer(entry);
            } else if sampled {
                state.samples.push_back(entry);
            }
        }
        Ok(known)
    }

    /// Adds a sighting to its group, which it founds if need be.
    fn count(&self, state: &mut State, entry: &Waiting) -> Result<Finding, Error> {
        let (chain, sighting) = (&self.targets[entry.target].chain, &entry.sighting);
        let folder = self.folder(&entry.group);
        if state.groups.get(&entry.group).is_none() {
            let diagnosis = Diagnosis::untouched(sighting, Recurrence::Unchecked);
            self.found(state, entry, &diagnosis)?;
        }
        let group = state
            .groups
            .get_mut(&entry.group)
            .expect("it was just founded");
        group.finding.count += 1;
        *group.hits.entry(chain.backend.name).or_default() += 1;
        if let Some(failure) = group.unseen.clone() {
            group.finding.found_after_seconds = entry.seconds;
            group.finding.seed = sighting.seed;
            let smallest = Sighting::alone(group.example.clone(), failure);
            let theirs = Target::of(self.targets, &group.finding);
            let chain = &theirs.expect("its kernel ran here").chain;
            folder.set_aside()?;
            folder.write(&mut group.finding, chain, sighting.case(), &smallest)?;
            group.unseen = None;
            (self.announce)(&group.finding);
        }
        if let Some(seed) = sighting.seed
            && (group.finding.count <= EXAMPLES as u64 || group.finding.is_unsorted())
            && folder.examples().len() < EXAMPLES
        {
            files::write(&folder.example(seed), sighting.case().to_string())?;
        }
        Ok(group.finding.clone())
    }

    /// Makes a group with no sightings yet, and returns its id.
    fn found(&self, state: &mut State, entry: &Waiting, of: &Diagnosis) -> Result<String, Error> {
        let seen = state.groups.all.iter().filter(|one| one.unseen.is_none());
        if seen.count() >= FINDINGS {
            return Err(Error::Crowded(self.root.clone(), FINDINGS));
        }
        let chain = &self.targets[entry.target].chain;
        let mut finding = Finding::new(chain, &entry.sighting, of);
        finding.found_after_seconds = entry.seconds;
        state.groups.label(&mut finding);
        let folder = self.folder(&finding.id);
        folder.set_aside()?;
        folder.write(&mut finding, chain, entry.sighting.case(), &of.smallest)?;
        if !(finding.is_unsorted() && self.reduces) {
            (self.announce)(&finding);
        }
        finding.count = 0;
        let id = finding.id.clone();
        let example = of.smallest.case().clone();
        state.groups.all.push(Group::new(finding, example));
        Ok(id)
    }

    /// Lines up again what an earlier run left unexamined.
    fn resume(&self) -> Result<(), Error> {
        let mut state = self.state();
        let findings: Vec<_> = state
            .groups
            .all
            .iter()
            .map(|group| group.finding.clone())
            .collect();
        for finding in findings {
            let ours = |target: &Target| target.chain.backend.name == finding.backend;
            let (Recurrence::Unchecked, Some(target)) =
                (finding.recurrence, self.targets.iter().position(ours))
            else {
                continue;
            };
            if finding.is_endless() {
                continue;
            }
            let (chain, folder) = (&self.targets[target].chain, self.folder(&finding.id));
            let mut seeds = folder.examples();
            seeds.sort_by_key(|&seed| (Some(seed) != finding.seed, seed));
            for seed in seeds
                .into_iter()
                .take(if finding.is_anonymous() { EXAMPLES } else { 1 })
            {
                let case = files::read_kernel(&folder.example(seed)).ok();
                let Some(case) =
                    case.and_then(|case| Solved::new(case.to_case(), &chain.profile).ok())
                else {
                    continue;
                };
                if let Verdict::Fail(failure) = chain.check_one(&case, Extent::Thorough)?
                    && id_by_signature(&failure) == finding.id
                {
                    state.waiting.join(Waiting {
                        target,
                        sighting: Sighting {
                            seed: Some(seed),
                            ..Sighting::alone(case, *failure)
                        },
                        group: finding.id.clone(),
                        seconds: finding.found_after_seconds,
                        knowledge: 0,
                        likeness: Likeness::Unlike,
                    });
                }
            }
        }
        Ok(())
    }

    pub fn backlog(&self) -> Backlog {
        let State {
            waiting, samples, ..
        } = &*self.state();
        let is_unlike = |one: &&Waiting| one.likeness == Likeness::Unlike;
        let unlike = waiting.iter().take_while(is_unlike).count();
        Backlog {
            unlike,
            first: (waiting
                .iter()
                .take(unlike)
                .filter(|one| waiting.is_first(one)))
            .count(),
            alike: waiting.iter().count() - unlike,
            samples: samples.len(),
        }
    }

    /// Whether the next sighting to be examined has a message, and so is reported already.
    pub fn is_next_reported(&self) -> bool {
        let is_reported = |one: &Waiting| !suspects::is_anonymous(&one.sighting.failure);
        self.state().waiting.iter().next().is_some_and(is_reported)
    }

    /// The triggers to neutralise in a backend that has checked `kernels` in this run.
    pub fn steering(&self, backend: &str, kernels: u64) -> Vec<Trigger> {
        self.state().groups.frequent(backend, kernels)
    }

    /// Every finding with its folder, in the order of discovery.
    pub fn findings(&self) -> Vec<(Finding, Folder)> {
        let state = self.state();
        let seen = state
            .groups
            .all
            .iter()
            .filter(|group| group.unseen.is_none());
        let with_folder = |group: &Group| (group.finding.clone(), self.folder(&group.finding.id));
        let mut findings: Vec<_> = seen.map(with_folder).collect();
        findings.sort_by(|(a, _), (b, _)| a.found_after_seconds.total_cmp(&b.found_after_seconds));
        findings
    }

    /// Brings the counts on disk up to date.
    pub fn save_counts(&self) -> Result<(), Error> {
        let state = self.state();
        for group in state
            .groups
            .all
            .iter()
            .filter(|group| group.unseen.is_none())
        {
            let folder = self.folder(&group.finding.id);
            if folder.read().ok().as_ref() != Some(&group.finding) {
                folder.write_record(&group.finding)?;
            }
        }
        Ok(())
    }

    fn folder(&self, id: &str) -> Folder {
        Folder(self.root.join(id))
    }

    fn seconds(&self) -> f64 {
        let seconds = self.clock.1 + self.clock.0.elapsed().as_secs_f64();
        (seconds * 10.0).round() / 10.0
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The findings in `root`, each as a group or as the reason why it is none.
fn stored(root: &Path) -> Result<Vec<Result<Group, Error>>, Error> {
    let read = |folder: Folder| {
        let finding = folder.open()?;
        let example = files::read_kernel(&folder.smallest(&finding))?;
        match folder.0 == root.join(&finding.id) {
            true => Ok(Group::new(finding, example)),
            false => Err(Error::read(
                &folder.0,
                "the folder is not named after its id",
            )),
        }
    };
    let folders = root.exists().then(|| Folder::search(root)).transpose()?;
    Ok(folders.into_iter().flatten().map(read).collect())
}

/// Puts a stored finding among the known ones. Whether it is known depends on today's list.
fn restore(groups: &mut Groups, mut stored: Group) {
    groups.label(&mut stored.finding);
    match groups.get_mut(&stored.finding.id) {
        Some(known) => {
            let finding = &mut stored.finding;
            (finding.known, finding.status) = (true, known.finding.status);
            finding.upstream = known.finding.upstream.take();
            known
                .finding
                .triggers
                .retain(|trigger| !finding.triggers.contains(trigger));
            finding.triggers.append(&mut known.finding.triggers);
            *known = stored;
        }
        None => groups.all.push(stored),
    }
}
