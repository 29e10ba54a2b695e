//! Sorts a failure that is probably a duplicate, for a fraction of a reduction's cost.
//!
//! A known repair is hard to place in a large kernel and easy in a small one, so the kernel is
//! reduced only until the repair makes it right.

use std::iter::zip;
use std::time::{Duration, Instant};

use warpsmith_backends::{Chain, Failure, worker};
use warpsmith_reference::Solved;

use crate::Sighting;
use crate::reduce::{Judge, reduce};

const BUDGET: Duration = Duration::from_secs(20);

/// The one of `repairs` that makes some smaller form of the sighting's kernel right.
pub(crate) fn repair_of_part<'a>(
    chain: &'a Chain,
    sighting: &'a Sighting,
    repairs: &'a [&'a str],
) -> Result<Option<&'a str>, worker::Error> {
    let judge = UntilRepaired {
        chain,
        failure: &sighting.failure,
        repairs,
        started: Instant::now(),
    };
    match reduce(sighting.case(), &chain.profile, &judge, &mut |_| {}) {
        Ok(_) | Err(End::OutOfTime) => Ok(None),
        Err(End::Repaired(repair)) => Ok(Some(repair)),
        Err(End::Worker(error)) => Err(error),
    }
}

struct UntilRepaired<'a> {
    chain: &'a Chain,
    failure: &'a Failure,
    repairs: &'a [&'a str],
    started: Instant,
}

enum End<'a> {
    Repaired(&'a str),
    OutOfTime,
    Worker(worker::Error),
}

impl<'a> Judge for UntilRepaired<'a> {
    type Error = End<'a>;

    /// The first candidates are large, and one of the first few is usually the last.
    fn batch(&self) -> usize {
        1
    }

    fn still_fail(&self, candidates: &[&Solved]) -> Result<Vec<bool>, End<'a>> {
        if self.started.elapsed() > BUDGET {
            return Err(End::OutOfTime);
        }
        let verdicts = self.chain.check(candidates, self.failure.extent);
        let verdicts = verdicts.map_err(End::Worker)?;
        for (case, verdict) in zip(candidates, &verdicts) {
            if let Some(failure) = verdict.failure().filter(|_| verdict.repeats(self.failure))
                && let Some(repair) =
                    (self.chain.repaired_by(case, failure, self.repairs)).map_err(End::Worker)?
            {
                return Err(End::Repaired(repair));
            }
        }
        Ok(verdicts
            .iter()
            .map(|one| one.repeats(self.failure))
            .collect())
    }
}
