//! Decides when a hunt stops checking to examine a failure.

use std::time::Duration;

use warpsmith_triage::Backlog;

/// For so long, a hunt is out to report as many bugs as it can. Examining what is not reported yet
/// may take all the time while it teaches something, and the rest gives way to checking.
const OPENING: Duration = Duration::from_secs(60);
/// What it takes later while whole symptoms wait. To find more of those would be of no use yet.
const CROWDED_SHARE: f64 = 2.0 / 3.0;
/// The most that it takes otherwise, so that checking keeps more than half of its speed.
const MOST_SHARE: f64 = 1.0 / 3.0;
/// The share beyond which it goes on only while it teaches something.
const FRUITLESS_SHARE: f64 = 0.25;
/// The share beyond which no duplicate is examined as a sample.
const SAMPLE_SHARE: f64 = 0.1;
/// So many probable duplicates come faster than they go, and are only sampled.
const HOPELESS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Checking,
    OutOfTime,
    OutOfSeeds,
}

pub struct Budget {
    pub examining: Duration,
    /// Whether the last examination was of use.
    pub learning: bool,
    pub phase: Phase,
}

impl Budget {
    /// `is_reported` tells whether the user knows of the next failure even before it is examined.
    pub fn is_due(&self, backlog: Backlog, is_reported: bool, elapsed: Duration) -> bool {
        let below = |share| self.examining < elapsed.mul_f64(share);
        if backlog.unlike > 0 {
            let is_opening = elapsed < OPENING;
            let affordable = is_opening && !is_reported || below(MOST_SHARE);
            let is_crowded =
                backlog.first > 0 && !(is_opening && is_reported) && below(CROWDED_SHARE);
            self.phase != Phase::Checking
                || is_crowded
                || self.learning && affordable
                || below(FRUITLESS_SHARE)
        } else if backlog.alike > HOPELESS && self.phase != Phase::OutOfSeeds {
            below(SAMPLE_SHARE)
        } else if backlog.alike > 0 {
            match self.phase {
                Phase::Checking => below(FRUITLESS_SHARE),
                Phase::OutOfTime => below(MOST_SHARE),
                Phase::OutOfSeeds => true,
            }
        } else {
            backlog.samples > 0 && self.phase != Phase::OutOfTime && below(SAMPLE_SHARE)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With half of the time gone to examining, and of use.
    fn is_due(phase: Phase, unlike: usize, seconds: u64) -> bool {
        is_due_if(false, phase, unlike, seconds)
    }

    fn is_due_if(is_reported: bool, phase: Phase, unlike: usize, seconds: u64) -> bool {
        let budget = Budget {
            examining: Duration::from_secs(seconds / 2),
            learning: true,
            phase,
        };
        let backlog = Backlog {
            unlike,
            first: unlike.saturating_sub(1),
            alike: 100,
            samples: 1,
        };
        budget.is_due(backlog, is_reported, Duration::from_secs(seconds))
    }

    #[test]
    fn examining_gets_half_of_the_time_only_in_the_opening() {
        assert!(is_due(Phase::Checking, 1, 30));
        assert!(!is_due(Phase::Checking, 1, 240));
        assert!(!is_due(Phase::Checking, 0, 30));
    }

    #[test]
    fn a_symptom_that_nobody_has_looked_at_gets_more() {
        assert!(is_due(Phase::Checking, 2, 240));
    }

    #[test]
    fn what_is_reported_gives_way_to_checking_in_the_opening() {
        assert!(!is_due_if(true, Phase::Checking, 2, 30));
        assert!(is_due_if(true, Phase::Checking, 2, 240));
        assert!(is_due_if(true, Phase::OutOfTime, 2, 30));
    }

    #[test]
    fn only_what_may_be_new_keeps_a_hunt_beyond_its_time() {
        assert!(is_due(Phase::OutOfTime, 1, 240));
        assert!(!is_due(Phase::OutOfTime, 0, 240));
        assert!(is_due(Phase::OutOfSeeds, 0, 240));
    }
}
