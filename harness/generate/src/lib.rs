//! Turns entropy into kernels that have exactly one right answer.
//!
//! Each kernel first draws a *swarm*: a small subset of the language, with weights. The builder
//! then writes a kernel that is free of races by construction, and the operations that the
//! reference interpreter objects to are repaired one at a time. [`mutate`] and
//! [`crossover`] make new kernels from old ones, with the same builder and the same repair.

mod accesses;
mod areas;
mod builder;
mod constants;
mod control;
mod dice;
mod expressions;
mod helpers;
mod idioms;
mod mutate;
mod outputs;
mod pointers;
mod repair;
mod scope;
mod statements;
mod swarm;
mod warps;

use std::ops::Deref;

use arbitrary::Unstructured;
use enumset::enum_set;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use warpsmith_reference::{CheckError, Feature, Features, Profile, Solved, Undefined};

pub use mutate::{crossover, mutate};

/// What every profile must have, because indices, guards and repairs are written with it.
pub const REQUIRED: Features = enum_set!(
    Feature::Arithmetic
        | Feature::Division
        | Feature::Bitwise
        | Feature::Shifts
        | Feature::MinMax
        | Feature::Comparisons
        | Feature::Select
        | Feature::Casts
        | Feature::If
        | Feature::For
);

/// What to generate, among all that a profile allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    /// Features that every kernel has switched on and favours, where the profile has them.
    pub focus: Features,
    /// The mean size of a kernel.
    pub statements: usize,
    /// The percentage of kernels that only store a few expressions of their inputs, as most of a
    /// tensor compiler's functions do.
    pub elementwise: u32,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            focus: Features::empty(),
            statements: 50,
            elementwise: 0,
        }
    }
}

/// A valid case, without compiler options, and its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub solved: Solved,
    pub repairs: u32,
    /// How many kernels [`from_seed`] gave up on before this one.
    pub discarded: u32,
}

impl Deref for Generated {
    type Target = Solved;

    fn deref(&self) -> &Solved {
        &self.solved
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The kernel is discarded; other entropy will do better.
    #[error("the kernel could not be repaired: {0}")]
    Unrepaired(Undefined),
    #[error("the generator made an ill-typed kernel, which is a bug in warpsmith: {0}")]
    IllTyped(#[from] CheckError),
    #[error("the profile lacks `{0}`, without which no kernel can be generated")]
    Required(Feature),
}

/// Makes a kernel from any bytes. Once they run out, every choice is the simplest.
pub fn generate(
    entropy: &mut Unstructured,
    profile: &Profile,
    policy: &Policy,
) -> Result<Generated, Error> {
    if let Some(feature) = (REQUIRED - profile.features).iter().next() {
        return Err(Error::Required(feature));
    }
    let mut dice = dice::Dice::new(entropy);
    let swarm = swarm::Swarm::draw(&mut dice, profile, policy);
    let case = builder::build(&mut dice, swarm);
    repair::repair(case, profile, policy, &mut dice)
}

/// The kernel of a seed: the same on every run and machine, within one release.
pub fn from_seed(seed: u64, profile: &Profile, policy: &Policy) -> Result<Generated, Error> {
    const ATTEMPTS: u32 = 32;
    const BYTES_PER_STATEMENT: usize = 200;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut bytes = vec![0; 1024 + BYTES_PER_STATEMENT * policy.statements];
    let mut discarded = 0;
    loop {
        random.fill_bytes(&mut bytes);
        match generate(&mut Unstructured::new(&bytes), profile, policy) {
            Err(Error::Unrepaired(_)) if discarded < ATTEMPTS => discarded += 1,
            result => {
                return result.map(|generated| Generated {
                    discarded,
                    ..generated
                });
            }
        }
    }
}
