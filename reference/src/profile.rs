//! What a backend can express, and what it leaves undefined.

use enumset::{EnumSet, EnumSetType};

use crate::Features;

/// An act that the kernel language defines but some target does not.
#[derive(Debug, EnumSetType)]
pub enum Rule {
    /// `rem` and `floor_mod` are undefined when an operand is negative.
    NoNegativeRemainder,
    /// On 32 and 64 bits it is undefined to wrap, and to shift a negative value left.
    NoWideOverflow,
    /// A lane access touches the whole vector, so it races with accesses to the other lanes.
    WholeVectorLanes,
    /// A warp operation needs the whole block, as a barrier does.
    BlockWideCollectives,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub features: Features,
    pub rules: EnumSet<Rule>,
    /// The most statements and loop tests that a launch may execute. Threads run in lockstep, so
    /// a statement counts once however many execute it.
    pub steps: u32,
}

impl Profile {
    /// The whole language, with no extra rules.
    pub const FULL: Self = Self {
        features: Features::all(),
        rules: EnumSet::empty(),
        steps: 20_000,
    };
}
