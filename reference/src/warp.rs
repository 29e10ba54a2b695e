//! The operations through which the threads of a warp exchange values.
//!
//! Each works within a *group*: a run of 2, 4, 8, 16 or 32 threads of a block that starts at a
//! multiple of its width.

use strum::{Display, EnumString, VariantArray};

use crate::{Feature, Features, Op, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
pub enum Collective {
    /// `(value, n)`: the value of the group's thread `n`. Every shuffle takes `n` modulo the width.
    #[strum(serialize = "warp_shuffle")]
    Shuffle,
    /// `(value, n)`: the value of the thread whose number differs in the bits of `n`.
    #[strum(serialize = "warp_shuffle_xor")]
    ShuffleXor,
    /// `(value, n)`: the value of the thread `n` before this one, or its own if there is none.
    #[strum(serialize = "warp_shuffle_up")]
    ShuffleUp,
    /// `(value, n)`: the value of the thread `n` after this one, or its own if there is none.
    #[strum(serialize = "warp_shuffle_down")]
    ShuffleDown,
    #[strum(serialize = "warp_any")]
    Any,
    #[strum(serialize = "warp_all")]
    All,
    /// `(condition)`: a `u32` whose bit `k` is the condition of the group's thread `k`.
    #[strum(serialize = "warp_ballot")]
    Ballot,
    #[strum(serialize = "warp_add")]
    Add,
    #[strum(serialize = "warp_and")]
    And,
    #[strum(serialize = "warp_or")]
    Or,
    #[strum(serialize = "warp_xor")]
    Xor,
    #[strum(serialize = "warp_min")]
    Min,
    #[strum(serialize = "warp_max")]
    Max,
}

impl Collective {
    pub const ALL: &[Self] = Self::VARIANTS;
    pub const WIDTHS: [u8; 5] = [2, 4, 8, 16, 32];

    /// The operation that combines the values, if this is a reduction.
    pub fn reduction(self) -> Option<Op> {
        Some(match self {
            Self::Add => Op::Add,
            Self::And => Op::And,
            Self::Or => Op::Or,
            Self::Xor => Op::Xor,
            Self::Min => Op::Min,
            Self::Max => Op::Max,
            _ => return None,
        })
    }

    pub fn feature(self) -> Feature {
        match self {
            Self::Any | Self::All | Self::Ballot => Feature::WarpVotes,
            _ if self.reduction().is_some() => Feature::WarpReductions,
            _ => Feature::WarpShuffles,
        }
    }

    /// What it takes in groups of `width`.
    pub fn features(self, width: u8) -> Features {
        let wide = (width > 8).then_some(Feature::WideWarps);
        wide.into_iter().chain([self.feature()]).collect()
    }

    /// The result in each thread of a group, from each thread's first and last operand.
    pub(crate) fn apply(self, scalar: Scalar, values: &[u64], last: &[u64]) -> Vec<u64> {
        let width = values.len();
        let shuffled = |source: fn(usize, usize) -> usize| {
            let take = |own: usize| {
                let other = values.get(source(own, last[own] as usize % width));
                *other.unwrap_or(&values[own])
            };
            (0..width).map(take).collect()
        };
        let same = match self {
            Self::Shuffle => return shuffled(|_, n| n),
            Self::ShuffleXor => return shuffled(|own, n| own ^ n),
            Self::ShuffleUp => return shuffled(usize::wrapping_sub),
            Self::ShuffleDown => return shuffled(usize::wrapping_add),
            Self::Any => values.contains(&1).into(),
            Self::All => (!values.contains(&0)).into(),
            Self::Ballot => values.iter().rfold(0, |bits, bit| bits << 1 | bit),
            _ => {
                let op = self.reduction().expect("the others are reductions");
                let combine = |a, b| op.apply(scalar, &[vec![a], vec![b]]).expect("it is total")[0];
                values[1..].iter().copied().fold(values[0], combine)
            }
        };
        vec![same; width]
    }
}
