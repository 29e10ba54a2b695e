//! Examines a waiting sighting, and moves it to the group where it belongs.

use std::time::Duration;

use rayon::prelude::*;
use warpsmith_reference::Solved;

use super::{Ledger, State, Waiting};
use crate::examine::examine_beside;
use crate::groups::Group;
use crate::suspects::{self, Likeness, Standing};
use crate::{Diagnosis, Error, Examination, Finding, Groups, Recurrence, Reduction};
use crate::{kinship, shortcut};

/// `warpsmith reduce` can finish a reduction that takes longer.
const BUDGET: Duration = Duration::from_secs(60);

impl Ledger<'_> {
    /// Examines the next sighting, on all cores. Returns whether that was of use: it taught a new
    /// bug, a new trigger or a first reduced kernel, or it spared a reduction.
    pub fn examine_next(&self) -> Result<bool, Error> {
        let (entry, suspects) = {
            let mut state = self.state();
            if self.sort_next(&mut state)? {
                self.tidy_unsorted(&mut state)?;
                return Ok(true);
            }
            self.show_next(&mut state)?;
            match state.waiting.call() {
                Some(entry) if suspects::is_anonymous(&entry.sighting.failure) => {
                    (entry, state.groups.suspects())
                }
                other => match other.or_else(|| state.samples.pop_front()) {
                    Some(entry) => (entry, Vec::new()),
                    None => return Ok(false),
                },
            }
        };
        let (chain, failure) = (&self.targets[entry.target].chain, &entry.sighting.failure);
        let guards = suspects::triggers_of(&suspects);
        let repairs = suspects::repairs_for(&suspects, failure);
        if entry.likeness != Likeness::Unlike
            && !repairs.is_empty()
            && let Some(repair) = shortcut::repair_of_part(chain, &entry.sighting, &repairs)?
        {
            let mut state = self.state();
            self.transfer(
                &mut state,
                &entry,
                suspects::owner(&suspects, failure, repair),
            )?;
            self.tidy_unsorted(&mut state)?;
            return Ok(false);
        }
        let examination = Examination {
            target: &self.targets[entry.target],
            sighting: &entry.sighting,
            guards: &guards,
            budget: BUDGET,
        };
        let mut saved = Ok(());
        let diagnosis = examine_beside(&examination, &repairs, &mut |smaller| {
            if saved.is_ok() {
                saved = self.keep_progress(&entry, smaller);
            }
        })?;
        saved?;

        let mut state = self.state();
        let before = knowledge(&state);
        let id = self.file(&mut state, &entry, diagnosis)?;
        let learnt = knowledge(&state) > before && !state.groups.is_elusive(&id);
        self.tidy_unsorted(&mut state)?;
        Ok(learnt)
    }

    fn keep_progress(&self, entry: &Waiting, smaller: &Solved) -> Result<(), Error> {
        let mut state = self.state();
        match state
            .groups
            .get_mut(&entry.group)
            .map(|group| &mut group.finding)
        {
            Some(finding)
                if finding.recurrence == Recurrence::Unchecked
                    && finding.seed == entry.sighting.seed =>
            {
                self.folder(&entry.group).write_progress(finding, smaller)
            }
            _ => Ok(()),
        }
    }

    /// Returns the id of the sighting's group.
    fn file(&self, state: &mut State, entry: &Waiting, mut of: Diagnosis) -> Result<String, Error> {
        let chain = &self.targets[entry.target].chain;
        let relative = kinship::relative(&state.groups, self.targets, chain, &mut of)?;
        let fresh = Finding::new(chain, &entry.sighting, &of);
        let id = relative.unwrap_or_else(|| fresh.id.clone());
        match state.groups.get_mut(&id) {
            None => drop(self.found(state, entry, &of)?),
            Some(group) => {
                let (finding, folder) = (&mut group.finding, self.folder(&id));
                let unchecked = finding.recurrence == Recurrence::Unchecked;
                if group.unseen.is_none() && (unchecked || fresh.rank() < finding.rank()) {
                    finding.adopt(fresh);
                    group.example = of.smallest.case().clone();
                    folder.write(finding, chain, entry.sighting.case(), &of.smallest)?;
                } else {
                    finding.learn_repairs(&of.repairs);
                    let new = of.trigger.filter(|new| !finding.triggers.contains(new));
                    finding.triggers.extend(new);
                    if group.unseen.is_none() {
                        folder.write_known(finding, &group.example)?;
                    }
                }
            }
        }
        self.transfer(state, entry, id.clone())?;
        Ok(id)
    }

    /// Moves a sighting's count from the group where it waited.
    fn transfer(&self, state: &mut State, entry: &Waiting, to: String) -> Result<(), Error> {
        if to == entry.group {
            return Ok(());
        }
        let group = to;
        self.count(
            state,
            &Waiting {
                group,
                ..entry.clone()
            },
        )?;
        if let Some(from) = state.groups.get_mut(&entry.group) {
            from.finding.count = from.finding.count.saturating_sub(1);
        }
        match entry.sighting.seed {
            Some(seed) => self.folder(&entry.group).remove_example(seed),
            None => Ok(()),
        }
    }

    /// Tries what has been learnt since on the first sightings in the line, and takes out those
    /// that it explains. Returns false if the first has been tried with all of it.
    fn sort_next(&self, state: &mut State) -> Result<bool, Error> {
        let (suspects, now) = (state.groups.suspects(), knowledge(state));
        let first = state.waiting.iter().take(rayon::current_num_threads());
        let stale = first.take_while(|entry| entry.knowledge < now).count();
        let entries = state.waiting.take(stale);
        let explain = |entry: &Waiting| {
            let chain = &self.targets[entry.target].chain;
            Ok(suspects::assess(&suspects, chain, &[&entry.sighting])?.remove(0))
        };
        let standings: Result<Vec<_>, Error> = entries.par_iter().map(explain).collect();
        for (mut entry, standing) in entries.into_iter().zip(standings?) {
            match standing {
                Standing::Duplicate(id) => self.transfer(state, &entry, id)?,
                Standing::Open(likeness) => {
                    (entry.knowledge, entry.likeness) = (now, likeness);
                    state.waiting.join(entry);
                }
            }
        }
        Ok(stale > 0)
    }

    /// The group that is examined next shows the kernel whose reduction it is going to save.
    fn show_next(&self, state: &mut State) -> Result<(), Error> {
        match state.waiting.iter().next() {
            Some(entry) => self.show(&mut state.groups, entry),
            None => Ok(()),
        }
    }

    fn show(&self, groups: &mut Groups, entry: &Waiting) -> Result<(), Error> {
        let (chain, sighting) = (&self.targets[entry.target].chain, &entry.sighting);
        if let Some(Group { finding, .. }) = groups.get_mut(&entry.group)
            && finding.recurrence == Recurrence::Unchecked
            && finding.seed != sighting.seed
        {
            let diagnosis = Diagnosis::untouched(sighting, Recurrence::Unchecked);
            finding.adopt(Finding::new(chain, sighting, &diagnosis));
            (self.folder(&entry.group)).write(finding, chain, sighting.case(), sighting)?;
        }
        Ok(())
    }

    /// An unsorted group shows a kernel that waits in it, and ends with the last.
    fn tidy_unsorted(&self, state: &mut State) -> Result<(), Error> {
        let findings = state.groups.all.iter().map(|group| &group.finding);
        let unsorted = findings.filter(|finding| finding.is_unsorted());
        let shown: Vec<_> = unsorted.map(|one| (one.id.clone(), one.seed)).collect();
        for (id, seed) in shown {
            let members = || state.waiting.iter().filter(|entry| entry.group == id);
            match members().next() {
                Some(_) if members().any(|entry| entry.sighting.seed == seed) => {}
                Some(first) => self.show(&mut state.groups, first)?,
                None if self.folder(&id).examples().is_empty() => {
                    self.folder(&id).remove()?;
                    state.groups.all.retain(|group| group.finding.id != id);
                }
                None => {}
            }
        }
        Ok(())
    }
}

/// Grows with every reduced bug, trigger and repair.
pub(super) fn knowledge(state: &State) -> usize {
    let findings = state.groups.all.iter().map(|group| &group.finding);
    let reduced = findings.filter(|finding| {
        finding.reduction != Reduction::NotReduced && finding.recurrence == Recurrence::Alone
    });
    reduced
        .map(|finding| 1 + finding.triggers.len() + finding.repairs.len())
        .sum()
}
