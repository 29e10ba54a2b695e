//! Finds the instruction at fault in wrong PTX, by changing it until the kernel is right.
//!
//! One wrong choice of instruction shows through many constructs of the source: a bad `max` spoils
//! `abs`, saturation and flooring division too. Their repairs are the same.

mod edits;
mod module;
mod reuse;

use std::collections::HashMap;
use std::iter::zip;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use warpsmith_reference::{Scalar, Solved, Storage};

pub use edits::untyped;
pub use module::Compiled;
pub use reuse::Fit;

use super::build::Build;
use super::device::{Outcome, emulate};
use super::{Chain, Extent};
use crate::worker::Error;
use crate::{Artifact, Failure, Language, Verdict};

/// Longer code has too many edits to try.
const MOST_LINES: usize = 300;
/// Many edits give one right answer by luck, so a repair must suit this many other inputs too.
const OTHER_INPUTS: usize = 24;

impl Chain {
    /// The changes to one kind of instruction in the blamed stage's PTX that make a small kernel
    /// right, such as `max.u32 should be max.s32`. The least change comes first. `None` if the
    /// kernel's result does not depend on its inputs, so that a repair cannot be told from luck.
    pub fn repairs(&self, case: &Solved, failure: &Failure) -> Result<Option<Vec<String>>, Error> {
        let others = self.with_other_inputs(case);
        if others.len() < OTHER_INPUTS {
            return Ok(None);
        }
        let Some(ptx) = self.blamed_ptx(case, failure)? else {
            return Ok(Some(Vec::new()));
        };
        if ptx.lines().count() > MOST_LINES || self.is_right(&ptx, &[case])? {
            return Ok(Some(Vec::new()));
        }
        let others: Vec<_> = others.iter().collect();
        let repairs = |edit: edits::Edit| {
            let right = self.is_right(&edit.ptx, &[case])? && self.is_right(&edit.ptx, &others)?;
            Ok(right.then_some(edit.name))
        };
        let names: Result<Vec<_>, Error> = edits::all(&ptx).into_par_iter().map(repairs).collect();
        let mut names: Vec<_> = names?.into_iter().flatten().collect();
        names.dedup();
        Ok(Some(names))
    }

    /// Gives each failure of a module's kernels the PTX that is to blame for it, if any is.
    pub(super) fn attach_ptx(&self, build: &Build, verdicts: &mut [Verdict]) {
        let mut modules = HashMap::new();
        for (position, verdict) in verdicts.iter_mut().enumerate() {
            if let Verdict::Fail(failure) = verdict {
                let module = modules.entry(failure.stage);
                let module = module.or_insert_with(|| self.ptx_of(build, failure.stage));
                failure.compiled = module.clone().map(|module| Compiled { module, position });
            }
        }
    }

    fn ptx_of(&self, build: &Build, stage: &str) -> Option<Arc<str>> {
        let is_it = |at: usize| self.steps[at].stage.name() == stage;
        let made = (build.made.iter()).find(|made| made.maker.is_some_and(is_it))?;
        (made.artifact.language == Language::Ptx).then(|| made.artifact.text().into())
    }

    /// The output of the blamed stage for this kernel alone, if that is PTX.
    fn blamed_ptx(&self, case: &Solved, failure: &Failure) -> Result<Option<String>, Error> {
        let build = self.build(&[case], &self.settle(&case.options), Extent::Usual)?;
        let module = self.ptx_of(&build, failure.stage);
        Ok(module.map(|module| {
            Compiled {
                module,
                position: 0,
            }
            .alone()
        }))
    }

    /// Runs the kernel at `position` with the inputs of each case.
    fn emulate(
        &self,
        ptx: &str,
        position: usize,
        cases: &[&Solved],
    ) -> Result<Vec<Outcome>, Error> {
        let module = Artifact::new(Language::Ptx, ptx);
        let kernels: Vec<_> = cases.iter().map(|&case| (position, case)).collect();
        emulate(&self.pool, &module, &kernels)
    }

    fn is_right(&self, ptx: &str, cases: &[&Solved]) -> Result<bool, Error> {
        let outcomes = self.emulate(ptx, 0, cases)?;
        Ok(outcomes.iter().all(|one| matches!(one, Outcome::Right)))
    }

    /// Valid cases that differ only in what the launch supplies, and so compile to the same code.
    /// Each computes something else than `case` does.
    fn with_other_inputs(&self, case: &Solved) -> Vec<Solved> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let vary = |_| {
            let mut other = case.to_case();
            for parameter in &mut other.parameters {
                scramble(
                    parameter.value.scalar,
                    &mut parameter.value.lanes,
                    &mut random,
                );
            }
            let regions = other.regions.iter_mut();
            for buffer in regions.filter(|region| region.storage == Storage::Buffer) {
                buffer.initial = buffer.contents().lanes;
                scramble(buffer.element.scalar, &mut buffer.initial, &mut random);
            }
            let solved = Solved::new(other, &self.profile).ok();
            solved.filter(|solved| computes_otherwise(case, solved))
        };
        (0..20 * OTHER_INPUTS)
            .filter_map(vary)
            .take(OTHER_INPUTS)
            .collect()
    }
}

/// Whether some byte that either launch changes ends up different.
fn computes_otherwise(one: &Solved, other: &Solved) -> bool {
    let bytes = |case: &Solved| -> Vec<(u8, u8)> {
        let before = case
            .buffers()
            .flat_map(|buffer| buffer.contents().to_bytes());
        let after = case.expected.iter().flat_map(|output| output.bytes.clone());
        zip(before, after).collect()
    };
    zip(bytes(one), bytes(other)).any(|(a, b)| a.1 != b.1 && (a.0 != a.1 || b.0 != b.1))
}

/// Half of the inputs stay as they are, since an index or a divisor has few valid values.
fn scramble(scalar: Scalar, lanes: &mut [u64], random: &mut ChaCha8Rng) {
    if random.random() {
        return;
    }
    for lane in lanes {
        let (any, small) = (random.random(), random.random_range(-8..40));
        let values = [any, any, small, scalar.least(), scalar.greatest()];
        *lane = scalar.wrap(*values.choose(random).expect("there are values"));
    }
}
