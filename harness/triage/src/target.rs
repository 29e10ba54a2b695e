//! What is under test, and a kernel that failed on it.

use std::iter::zip;
use std::sync::Arc;

use warpsmith_backends::worker::Error;
use warpsmith_backends::{Chain, Failure, Fit, Trace, Verdict};
use warpsmith_reference::Solved;

use crate::Finding;

/// A chain, and perhaps another whose failures are of no interest.
pub struct Target {
    pub chain: Chain,
    pub baseline: Option<Chain>,
}

#[derive(Clone)]
pub struct Sighting {
    /// The kernels that were checked together.
    pub batch: Arc<[Solved]>,
    pub position: usize,
    pub failure: Failure,
    pub seed: Option<u64>,
    /// What the batch was compiled to, if that cannot be done again here.
    pub trace: Option<Arc<Trace>>,
}

impl Sighting {
    pub fn alone(case: Solved, failure: Failure) -> Self {
        Self {
            batch: [case].into(),
            position: 0,
            failure,
            seed: None,
            trace: None,
        }
    }

    pub fn case(&self) -> &Solved {
        &self.batch[self.position]
    }
}

impl From<Chain> for Target {
    fn from(chain: Chain) -> Self {
        let baseline = None;
        Self { chain, baseline }
    }
}

impl Target {
    /// The one whose backend made a finding.
    pub(crate) fn of<'a>(targets: &'a [Self], finding: &Finding) -> Option<&'a Self> {
        (targets.iter()).find(|target| target.chain.backend.name == finding.backend)
    }

    /// For each case, whether it fails like `failure` on the chain, in a way that the `repairs` of
    /// other bugs do not touch, and not at all on the baseline.
    pub(crate) fn repeats(
        &self,
        cases: &[&Solved],
        failure: &Failure,
        repairs: &[&str],
    ) -> Result<Vec<bool>, Error> {
        let mut repeats = Vec::new();
        for (case, verdict) in zip(cases, self.chain.check(cases, failure.extent)?) {
            repeats.push(
                match verdict.failure().filter(|_| verdict.repeats(failure)) {
                    Some(own) => self.chain.fit(case, own, repairs)? == Fit::Misses,
                    None => false,
                },
            );
        }
        if let Some(baseline) = &self.baseline {
            let places: Vec<_> = (0..cases.len()).filter(|&at| repeats[at]).collect();
            let failing: Vec<_> = places.iter().map(|&at| cases[at]).collect();
            for (at, verdict) in places
                .into_iter()
                .zip(baseline.check(&failing, failure.extent)?)
            {
                repeats[at] = !matches!(verdict, Verdict::Fail(_));
            }
        }
        Ok(repeats)
    }

    /// Whether the baseline fails too, in whatever way.
    pub fn is_preexisting(&self, sighting: &Sighting) -> Result<bool, Error> {
        let Some(baseline) = &self.baseline else {
            return Ok(false);
        };
        let verdict = baseline.check_one(sighting.case(), sighting.failure.extent)?;
        Ok(matches!(verdict, Verdict::Fail(_)))
    }
}
