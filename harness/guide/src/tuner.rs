//! Shifts a hunt toward the sizes and feature mixes whose kernels make the compiler do new things.
//!
//! Each batch draws a size and a mix, each in proportion to the square of what it has lately found
//! in a second. Half of the batches take no mix, so that the measure narrows nothing for good.

use std::sync::{Mutex, MutexGuard, PoisonError};

use enumset::enum_set;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use warpsmith_backends::Artifact;
use warpsmith_generate::Policy;
use warpsmith_reference::Feature::*;
use warpsmith_reference::Features;

use crate::features;
use crate::payoff::Payoff;

/// Percentages of the usual size.
const SIZES: [usize; 3] = [30, 100, 200];
const MIXES: [Features; 10] = [
    enum_set!(Int8 | Vectors),
    enum_set!(Int16 | Vectors),
    enum_set!(Int64 | Casts | HighMultiply),
    enum_set!(Lanes | Shuffles | Bitcasts),
    enum_set!(Shifts | FunnelShifts | BitCounts | Bitwise),
    enum_set!(MinMax | Negation | Saturating | Select),
    enum_set!(For | While | Jumps | Switch),
    enum_set!(MixedWidths | Unaligned | Strided),
    enum_set!(GenericPointers | SpaceTests | AtomicResults),
    enum_set!(WarpShuffles | WarpVotes | WarpReductions),
];
/// In seconds, which are a few batches.
const MEMORY: f64 = 10.0;
const MARKS: usize = 1 << 22;

pub struct Tuner {
    usual: Policy,
    sizes: Vec<usize>,
    mixes: Vec<Features>,
    learnt: Mutex<Learnt>,
}

struct Learnt {
    seen: Vec<bool>,
    sizes: Vec<Payoff>,
    mixes: Vec<Payoff>,
}

/// The policy of one batch.
pub struct Trial {
    pub policy: Policy,
    size: usize,
    mix: Option<usize>,
    marks: Vec<usize>,
}

impl Trial {
    /// Takes note of a module that was compiled from the batch.
    pub fn watch(&mut self, output: &Artifact) {
        self.marks.extend(features::sequences(output, MARKS));
    }
}

impl Tuner {
    /// Leaves alone the focus of `usual`, if it has one, and its size if that `is_fixed`.
    pub fn new(usual: Policy, is_fixed: bool, features: Features) -> Self {
        let percentages = SIZES.iter().filter(|&&size| size == 100 || !is_fixed);
        let sizes: Vec<_> = percentages
            .map(|size| usual.statements * size / 100)
            .collect();
        let mixes = MIXES.iter().map(|&mix| mix & features);
        let mixes: Vec<_> =
            (mixes.filter(|mix| !mix.is_empty() && usual.focus.is_empty())).collect();
        let learnt = Mutex::new(Learnt {
            seen: vec![false; MARKS],
            sizes: vec![Payoff::default(); sizes.len()],
            mixes: vec![Payoff::default(); mixes.len()],
        });
        Self {
            usual,
            sizes,
            mixes,
            learnt,
        }
    }

    pub fn draw(&self, seed: u64) -> Trial {
        let (learnt, mut random) = (self.learnt(), ChaCha8Rng::seed_from_u64(seed));
        let is_mixed = *[false, true].choose(&mut random).expect("there are two");
        let mut choose = |payoffs: &[Payoff]| {
            let places: Vec<_> = (0..payoffs.len()).collect();
            let chosen = places.choose_weighted(&mut random, |&at| payoffs[at].weight());
            chosen.ok().copied()
        };
        let size = choose(&learnt.sizes).expect("the usual size is there");
        let mix = choose(&learnt.mixes).filter(|_| is_mixed);
        let policy = Policy {
            statements: self.sizes[size],
            focus: mix.map_or(self.usual.focus, |at| self.mixes[at]),
            ..self.usual
        };
        Trial {
            policy,
            size,
            mix,
            marks: Vec::new(),
        }
    }

    /// Returns how many of the trial's sequences of instructions were new.
    pub fn learn(&self, trial: &Trial, seconds: f64) -> usize {
        let mut learnt = self.learnt();
        let is_new = |&&mark: &&usize| !std::mem::replace(&mut learnt.seen[mark], true);
        let new = trial.marks.iter().filter(is_new).count();
        learnt.sizes[trial.size].learn(new as f64, seconds, MEMORY);
        if let Some(mix) = trial.mix {
            learnt.mixes[mix].learn(new as f64, seconds, MEMORY);
        }
        new
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use warpsmith_backends::Language;

    use super::*;

    /// The last half of 1,000 policies, where only those that `pay` give a new instruction.
    fn settled(tuner: &Tuner, pays: impl Fn(&Policy) -> bool) -> Vec<Policy> {
        let batch = |seed: u64| {
            let mut trial = tuner.draw(seed);
            let number = if pays(&trial.policy) { seed } else { 0 };
            let code = (0..20).map(|k| format!("op{k}.s{number} %r1;\n"));
            trial.watch(&Artifact::new(Language::Ptx, code.collect::<String>()));
            tuner.learn(&trial, 1.0);
            trial.policy
        };
        (0..1000).map(batch).collect::<Vec<_>>().split_off(500)
    }

    #[test]
    fn effort_goes_to_the_size_and_the_mix_that_pay() {
        let tuner = || Tuner::new(Policy::default(), false, Features::all());
        let small = |policy: &Policy| policy.statements == 15;
        let count = settled(&tuner(), small).into_iter().filter(small).count();
        assert!(count > 450, "{count}");
        let loops = |policy: &Policy| policy.focus.contains(While);
        let all = settled(&tuner(), loops);
        let unfocused = all.iter().filter(|policy| policy.focus.is_empty()).count();
        let count = all.into_iter().filter(loops).count();
        assert!(count > 200 && unfocused > 200, "{count} {unfocused}");
    }

    #[test]
    fn what_the_user_chose_stays() {
        let chosen = Policy {
            focus: Permute.into(),
            statements: 7,
            elementwise: 0,
        };
        let tuner = Tuner::new(chosen.clone(), true, Features::all());
        assert!(settled(&tuner, |_| true).iter().all(|one| *one == chosen));
    }
}
