//! Tries repairs that are known on a large kernel, where only some uses of an opcode are wrong.
//!
//! The PTX is that of the check which failed, so nothing is compiled. A change to an instruction
//! that was right tends to spoil a lane that was right, and that tells the two kinds of use apart.

use std::collections::HashMap;
use std::iter::zip;
use std::rc::Rc;

use warpsmith_reference::Solved;

use super::edits::{self, Site};
use crate::chain::device::Outcome;
use crate::worker::Error;
use crate::{Chain, Failure, Kind};

const MOST_RUNS: usize = 200;
/// An endless kernel costs as much as this many others.
const RUNS_PER_HANG: usize = 25;
/// Every subset of so many sites is tried.
const MOST_IN_DOUBT: usize = 6;

/// What known repairs do to a failure. The better they fit, the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit<'a> {
    /// They change nothing that is wrong.
    Misses,
    /// They change a wrong lane, or where the kernel traps.
    Touches,
    /// They leave fewer lanes wrong.
    Mends,
    /// This one makes the whole kernel right, which then has no other bug.
    Repairs(&'a str),
}

impl Chain {
    /// Tries the `known` repairs, at whatever type, at some of the places where they fit.
    pub fn fit<'a>(
        &self,
        case: &Solved,
        failure: &Failure,
        known: &[&'a str],
    ) -> Result<Fit<'a>, Error> {
        let Some(compiled) = failure.compiled.as_ref().filter(|_| !known.is_empty()) else {
            return Ok(Fit::Misses);
        };
        let ptx = compiled.alone();
        let sites = edits::sites(&ptx, known);
        if sites.is_empty() {
            return Ok(Fit::Misses);
        }
        let mut search = Search {
            run: &|chosen| self.emulate(&edits::apply(&ptx, chosen), compiled.position, &[case]),
            case,
            sites: &sites,
            chosen: vec![false; sites.len()],
            seen: HashMap::new(),
            spent: 0,
            fit: Fit::Misses,
        };
        match search.run() {
            Ok(()) | Err(End::Decided) => Ok(search.fit),
            Err(End::Worker(error)) => Err(error),
        }
    }

    /// The repair of [`Fit::Repairs`].
    pub fn repaired_by<'a>(
        &self,
        case: &Solved,
        failure: &Failure,
        known: &[&'a str],
    ) -> Result<Option<&'a str>, Error> {
        Ok(match self.fit(case, failure, known)? {
            Fit::Repairs(repair) => Some(repair),
            _ => None,
        })
    }
}

/// How a kernel that is not right ends.
#[derive(PartialEq)]
enum Run {
    /// For each lane that is wrong, its defined bits.
    Lanes(Vec<Option<u64>>),
    Trap(String),
}

impl Run {
    fn of(case: &Solved, outcome: Outcome) -> Option<Self> {
        let symptom = match outcome {
            Outcome::Right => return None,
            Outcome::Unsupported(reason) => return Some(Self::Trap(reason)),
            Outcome::Wrong(symptom) => symptom,
        };
        let Some(buffers) = symptom.actual else {
            return Some(Self::Trap(symptom.detail));
        };
        let mut lanes = Vec::new();
        for (expected, actual) in zip(&case.expected, &buffers) {
            let size = expected.element.scalar.bytes();
            let got = zip(actual.bytes.chunks(size), actual.undefined.chunks(size));
            for (right, (bytes, undefined)) in zip(expected.bytes.chunks(size), got) {
                let is_wrong = bytes != right || undefined.iter().any(|&mask| mask != 0);
                let defined = zip(bytes, undefined).map(|(byte, mask)| u64::from(byte & !mask));
                lanes.push(is_wrong.then(|| defined.fold(0, |bits, byte| bits << 8 | byte)));
            }
        }
        Some(Self::Lanes(lanes))
    }

    fn wrong_lanes(&self) -> usize {
        match self {
            Self::Lanes(lanes) => lanes.iter().flatten().count(),
            Self::Trap(_) => usize::MAX,
        }
    }

    /// Whether something that is right `before` is wrong here.
    fn spoils(&self, before: &Self) -> bool {
        match (before, self) {
            (Self::Lanes(old), Self::Lanes(new)) => {
                zip(old, new).any(|(old, new)| old.is_none() && new.is_some())
            }
            (_, Self::Trap(_)) => true,
            (Self::Trap(_), Self::Lanes(_)) => false,
        }
    }

    fn fit(&self, before: &Self) -> Fit<'static> {
        let touches = match (before, self) {
            _ if self.wrong_lanes() < before.wrong_lanes() => return Fit::Mends,
            (Self::Lanes(old), Self::Lanes(new)) => {
                zip(old, new).any(|(old, new)| old.is_some() && old != new)
            }
            (Self::Trap(_), _) => self != before,
            (Self::Lanes(_), Self::Trap(_)) => false,
        };
        if touches { Fit::Touches } else { Fit::Misses }
    }
}

enum End {
    /// The kernel is right, or the runs are used up.
    Decided,
    Worker(Error),
}

type Emulate<'s> = dyn Fn(&[&Site]) -> Result<Vec<Outcome>, Error> + 's;

struct Search<'a, 's> {
    run: &'s Emulate<'s>,
    case: &'s Solved,
    sites: &'s [Site<'a>],
    /// The best guess so far of which sites to change.
    chosen: Vec<bool>,
    seen: HashMap<Vec<bool>, Rc<Run>>,
    spent: usize,
    fit: Fit<'a>,
}

/// The sites that a round of the search could not decide.
#[derive(Default)]
struct Doubts {
    /// They change a wrong lane, but not for the better.
    live: Vec<usize>,
    /// They change nothing, perhaps only as long as another is wrong.
    masked: Vec<usize>,
}

impl Search<'_, '_> {
    fn run(&mut self) -> Result<(), End> {
        let all: Vec<_> = (0..self.sites.len()).collect();
        let (mut open, mut bold) = (all.clone(), true);
        let mut doubtful = loop {
            let (before, mut doubts) = (self.chosen.clone(), Doubts::default());
            self.divide(&open, bold, &mut doubts)?;
            if self.chosen == before {
                break [doubts.live, doubts.masked].concat();
            }
            (open, bold) = ([doubts.live, doubts.masked].concat(), false);
            open.sort_unstable();
        };
        // A lane may be right by luck, which misleads the rounds.
        doubtful.extend(
            all.iter()
                .filter(|at| !doubtful.contains(at))
                .collect::<Vec<_>>(),
        );
        doubtful.truncate(MOST_IN_DOUBT);
        if self.fit == Fit::Misses && all.len() > MOST_IN_DOUBT {
            return Ok(());
        }
        for mask in 1..1 << doubtful.len() {
            let subset = doubtful
                .iter()
                .enumerate()
                .filter(|(bit, _)| mask >> bit & 1 == 1);
            self.with(&subset.map(|(_, &at)| at).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// Switches a run of sites together, or else its halves in turn. A `bold` round keeps whatever
    /// spoils nothing, since a lane that has several wrong sites needs them all changed.
    fn divide(&mut self, sites: &[usize], bold: bool, doubts: &mut Doubts) -> Result<(), End> {
        let (before, after) = (self.with(&[])?, self.with(sites)?);
        let (spoils, mends) = (
            after.spoils(&before),
            after.wrong_lanes() < before.wrong_lanes(),
        );
        let moves_trap = matches!(*before, Run::Trap(_));
        let keeps = match sites {
            [_] => mends || bold && (!spoils || moves_trap),
            _ => !spoils && (mends || bold),
        };
        if after == before {
            doubts.masked.extend(sites);
        } else if keeps {
            sites.iter().for_each(|&at| self.chosen[at] ^= true);
            doubts.live.extend(sites);
        } else if let [only] = sites {
            let is_live = after.fit(&before) != Fit::Misses;
            doubts.live.extend(is_live.then_some(only));
        } else {
            let (first, second) = sites.split_at(sites.len() / 2);
            self.divide(first, bold, doubts)?;
            self.divide(second, bold, doubts)?;
        }
        Ok(())
    }

    /// Runs the best guess with some sites switched.
    fn with(&mut self, switched: &[usize]) -> Result<Rc<Run>, End> {
        let mut chosen = self.chosen.clone();
        switched.iter().for_each(|&at| chosen[at] ^= true);
        if let Some(run) = self.seen.get(&chosen) {
            return Ok(Rc::clone(run));
        }
        if self.spent >= MOST_RUNS {
            return Err(End::Decided);
        }
        let sites = zip(self.sites, &chosen).filter_map(|(site, &is)| is.then_some(site));
        let sites: Vec<_> = sites.collect();
        let outcome = (self.run)(&sites).map_err(End::Worker)?.remove(0);
        let hangs = matches!(&outcome, Outcome::Wrong(symptom) if symptom.kind == Kind::Hang);
        self.spent += if hangs { RUNS_PER_HANG } else { 1 };
        let Some(run) = Run::of(self.case, outcome).map(Rc::new) else {
            // With no change at all, the emulator does not see what the device saw.
            self.fit = sites
                .first()
                .map_or(Fit::Misses, |site| Fit::Repairs(site.repair));
            return Err(End::Decided);
        };
        if let Some(unchanged) = self.seen.get(&vec![false; chosen.len()]) {
            self.fit = self.fit.max(run.fit(unchanged));
        }
        self.seen.insert(chosen, Rc::clone(&run));
        Ok(run)
    }
}
