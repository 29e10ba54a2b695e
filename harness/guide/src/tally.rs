//! What a session has done so far.

use std::fmt;

use crate::Guidance;

#[derive(Clone, Debug)]
pub struct Tally {
    pub inputs: u64,
    /// Those that were no kernel for the backend, or that a tool did not support.
    pub thrown_away: u64,
    /// Those that hit a known bug.
    pub known: u64,
    /// Of this process and its workers, since the session was set up.
    pub cpu_seconds: f64,
    guidance: Guidance,
    /// For each counter, whether any input has moved it, failing ones too.
    seen: Vec<u8>,
    reached: usize,
}

impl Tally {
    pub(crate) fn new(guidance: Guidance, counters: usize) -> Self {
        Self {
            inputs: 0,
            thrown_away: 0,
            known: 0,
            cpu_seconds: 0.0,
            guidance,
            seen: vec![0; counters],
            reached: 0,
        }
    }

    pub(crate) fn see(&mut self, counters: &[u8]) {
        // Most are zero, and whole runs of those compare far faster than each does alone.
        const RUN: usize = 256;
        for (seen, counters) in self.seen.chunks_mut(RUN).zip(counters.chunks(RUN)) {
            if counters != &[0; RUN][..counters.len()] {
                for (seen, &counter) in seen.iter_mut().zip(counters) {
                    self.reached += usize::from((*seen == 0) & (counter != 0));
                    *seen |= counter;
                }
            }
        }
    }

    pub fn counters(&self) -> usize {
        self.seen.len()
    }

    /// How many edges or features.
    pub fn reached(&self) -> usize {
        self.reached
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unit = match self.guidance {
            Guidance::Edges => "edges",
            Guidance::Features => "features",
        };
        write!(
            f,
            "{:.1} CPU-seconds, {} {unit}, {} inputs, {} thrown away, {} known bugs",
            self.cpu_seconds,
            self.reached(),
            self.inputs,
            self.thrown_away,
            self.known
        )
    }
}
