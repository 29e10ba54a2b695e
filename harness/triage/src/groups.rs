//! The bugs seen or known so far, and which of them explains a failure.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use warpsmith_backends::worker::Error;
use warpsmith_backends::{Chain, Extent, Failure, Verdict, untyped};
use warpsmith_reference::Solved;

use crate::examine::TRIES;
use crate::finding::id_by_signature;
use crate::kinship;
use crate::suspects::{Suspect, explain, is_anonymous, is_assertion};
use crate::trigger::Trigger;
use crate::{Diagnosis, Finding, KnownBug, KnownList, Recurrence, Reduction, Sighting};

/// A bug is steered away from once it has this many hits, in this share of a backend's kernels.
const FREQUENT: (u64, f64) = (3, 0.005);
const MANY_HITS: u64 = 16;
const RIVALS: usize = 2;
const MANY_TRIGGERS: usize = 6;

#[derive(Clone)]
pub(crate) struct Group {
    pub finding: Finding,
    /// The smallest kernel. A known bug that has not been seen yet also has its failure.
    pub example: Solved,
    pub unseen: Option<Failure>,
    /// By backend, in this run.
    pub hits: BTreeMap<&'static str, u64>,
    pub steered: bool,
}

#[derive(Clone, Default)]
pub struct Groups {
    pub(crate) all: Vec<Group>,
    /// The entries that were not seen to be fixed. They are matched by their id.
    listed: Vec<KnownBug>,
    /// Known bugs whose kernel now passes.
    pub fixed: Vec<KnownBug>,
}

impl Group {
    pub fn new(finding: Finding, example: Solved) -> Self {
        Self {
            finding,
            example,
            unseen: None,
            hits: BTreeMap::new(),
            steered: false,
        }
    }
}

impl Groups {
    /// Runs the kernel of each known bug. Only one that still fails may explain other failures.
    pub fn of_known(list: &KnownList, chains: &[&Chain]) -> Result<Self, Error> {
        let mut groups = Self::default();
        for bug in &list.bugs {
            // Another backend may come upon the same bug in the same tool.
            let own = chains.iter().find(|chain| bug.is_of(chain));
            let kin = || {
                chains
                    .iter()
                    .find(|chain| bug.tool.is_some_and(|tool| chain.uses(tool)))
            };
            let runnable = own.or_else(|| kin().filter(|_| !bug.triggers.is_empty()));
            let runnable = runnable.and_then(|chain| {
                let case = Solved::new(bug.solved()?.to_case(), &chain.profile).ok()?;
                Some((chain, case))
            });
            match runnable.filter(|_| bug.recurrence.is_none()) {
                Some((chain, case)) => groups.try_known(bug, chain, case)?,
                None => groups.listed.push(bug.clone()),
            }
        }
        let still_fails = |bug: &KnownBug| groups.all.iter().any(|one| one.finding.id == bug.id);
        groups.fixed.retain(|bug| !still_fails(bug));
        Ok(groups)
    }

    /// Matches by id alone, for a run that ends before it has tried the kernels.
    pub fn untried(list: &KnownList) -> Self {
        Self {
            listed: list.bugs.clone(),
            ..Self::default()
        }
    }

    fn try_known(&mut self, bug: &KnownBug, chain: &Chain, case: Solved) -> Result<(), Error> {
        let tools = chain.tools();
        let tool = tools.iter().find(|tool| Some(tool.tool) == bug.tool);
        if tool.is_some_and(|tool| !bug.affects(&tool.version)) {
            self.listed.push(bug.clone());
            return Ok(());
        }
        let tries = if bug.is_of(chain) { TRIES } else { 1 };
        let mut verdicts = (0..tries).map(|_| chain.check_one(&case, Extent::Thorough));
        let verdict = verdicts.find(|verdict| !matches!(verdict, Ok(Verdict::Pass)));
        // A wrong result of a stage whose output does not run here cannot show, nor can an
        // assertion in a release build.
        let is_mute = |ours| is_assertion(&bug.title) && chain.is_managed(ours);
        let would_show = |ours| tool.is_some() && chain.can_see(ours, bug.kind) && !is_mute(ours);
        if verdict.is_none() && bug.is_of(chain) && bug.tool.is_none_or(would_show) {
            self.fixed.push(bug.clone());
            return Ok(());
        }
        self.listed.push(bug.clone());
        let Some(Verdict::Fail(failure)) = verdict.transpose()? else {
            return Ok(());
        };
        // On another backend, a message tells whether it is this bug.
        let is_it =
            bug.is_of(chain) || is_anonymous(&failure) || id_by_signature(&failure) == bug.id;
        let same = is_it
            && bug.kind.is_none_or(|kind| kind == failure.kind)
            && bug.tool.is_none_or(|tool| tool == failure.tool.tool);
        if !same || !bug.affects(&failure.tool.version) {
            return Ok(());
        }
        let sighting = Sighting::alone(case, *failure);
        let diagnosis = Diagnosis {
            reduction: Reduction::Complete,
            ..Diagnosis::untouched(&sighting, Recurrence::Alone)
        };
        let mut finding = Finding::new(chain, &sighting, &diagnosis);
        finding.triggers = bug.triggers.clone();
        if finding.is_anonymous() {
            finding.repairs = bug.repairs.clone();
            // The id of unsorted failures must stay theirs.
            let is_taken = bug.id == id_by_signature(&sighting.failure);
            finding.id = bug.id.clone() + if is_taken { "-listed" } else { "" };
            if finding.triggers.is_empty() {
                finding
                    .triggers
                    .extend(kinship::trigger_of(chain, &sighting, &[])?);
            }
        }
        if !bug.title.is_empty() {
            finding.title = bug.title.clone();
        }
        (finding.count, finding.known) = (0, true);
        (finding.status, finding.upstream) = (Some(bug.status), bug.upstream.clone());
        if let Some(twin) = self.get_mut(&finding.id) {
            twin.finding.triggers.append(&mut finding.triggers);
            return Ok(());
        }
        self.all.push(Group {
            unseen: Some(sighting.failure.clone()),
            ..Group::new(finding, sighting.case().clone())
        });
        Ok(())
    }

    /// Marks a finding as known if the list has its id, for its version.
    pub(crate) fn label(&self, finding: &mut Finding) {
        // All unsorted failures of a stage have one id, so it stands for no bug.
        let has_id =
            |bug: &&KnownBug| bug.id.eq_ignore_ascii_case(&finding.id) && !finding.is_unsorted();
        let mut entries = self.listed.iter().filter(has_id);
        let applying = entries.clone().find(|bug| bug.affects(&finding.version));
        let bug = applying.or(entries.next());
        finding.known = applying.is_some();
        finding.status = bug.map(|bug| bug.status);
        finding.upstream = bug.and_then(|bug| bug.upstream.clone());
    }

    /// The finding that a sighting belongs to, without reducing it.
    pub fn classify(&self, chain: &Chain, sighting: &Sighting) -> Result<Finding, Error> {
        let explained = explain(&self.suspects(), chain, &[sighting])?.remove(0);
        // A bug without a trigger is known by its very kernel.
        let is_it = |group: &&Group| group.example.case == sighting.case().case;
        let listed = self.all.iter().find(is_it);
        let explained = explained.or(listed.map(|group| group.finding.id.clone()));
        let id = explained.unwrap_or_else(|| id_by_signature(&sighting.failure));
        let diagnosis = Diagnosis::untouched(sighting, Recurrence::Unchecked);
        let mut finding = Finding::new(chain, sighting, &diagnosis);
        self.label(&mut finding);
        if let Some(group) = self.get(&id) {
            (finding.id, finding.title) = (id, group.finding.title.clone());
            (finding.known, finding.status) = (group.finding.known, group.finding.status);
            finding.upstream = group.finding.upstream.clone();
        }
        Ok(finding)
    }

    /// Whether a bug has so many guises that one more is not worth hurrying for.
    pub(crate) fn is_elusive(&self, id: &str) -> bool {
        self.get(id)
            .is_some_and(|group| group.finding.triggers.len() > MANY_TRIGGERS)
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Group> {
        self.all.iter().find(|group| group.finding.id == id)
    }

    pub(crate) fn get_mut(&mut self, id: &str) -> Option<&mut Group> {
        self.all.iter_mut().find(|group| group.finding.id == id)
    }

    /// The groups that are told apart by their triggers, the most frequent first.
    pub(crate) fn suspects(&self) -> Vec<Suspect> {
        let mut findings: Vec<_> = self.all.iter().map(|group| &group.finding).collect();
        findings.retain(|finding| {
            finding.is_anonymous() && finding.triggers.len() + finding.repairs.len() > 0
        });
        findings.sort_by_key(|finding| Reverse(finding.count));
        let suspect = |finding: &Finding| Suspect {
            id: finding.id.clone(),
            stage: finding.stage.clone(),
            at_run_time: finding.at_run_time,
            triggers: finding.triggers.clone(),
            repairs: (finding.repairs.iter())
                .filter(|repair| untyped(repair) == untyped(&finding.repairs[0]))
                .cloned()
                .collect(),
            rivals: (finding.repairs.iter())
                .filter(|repair| untyped(repair) != untyped(&finding.repairs[0]))
                .take(RIVALS)
                .cloned()
                .collect(),
            is_frequent: finding.count >= MANY_HITS,
        };
        findings.into_iter().map(suspect).collect()
    }

    /// The triggers of the bugs that are frequent among a backend's `kernels` so far.
    pub(crate) fn frequent(&mut self, backend: &str, kernels: u64) -> Vec<Trigger> {
        let mut triggers = Vec::new();
        for group in &mut self.all {
            let hits = group.hits.get(backend).copied().unwrap_or_default();
            // Steering makes the bug rare, which is no reason to stop.
            group.steered |= hits >= FREQUENT.0 && hits as f64 >= FREQUENT.1 * kernels as f64;
            if group.steered && hits > 0 {
                triggers.extend_from_slice(&group.finding.triggers);
            }
        }
        triggers
    }
}
