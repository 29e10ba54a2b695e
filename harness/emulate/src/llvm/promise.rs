//! What attributes and metadata say about a value.

use super::lane::{Lane, mask};
use super::undefined;
use crate::Trap;

/// Breaking `noundef` is undefined behaviour, and breaking any other promise gives poison.
#[derive(Clone, Debug, Default)]
pub struct Promises {
    pub noundef: bool,
    pub nonnull: bool,
    pub alignment: Option<u64>,
    /// Each item lists half-open, wrapping ranges, and the value lies in one of them.
    pub ranges: Vec<Vec<(u128, u128)>>,
}

impl Promises {
    /// A call is bound by its own attributes and by those of the callee.
    pub fn include(&mut self, other: &Self) {
        self.noundef |= other.noundef;
        self.nonnull |= other.nonnull;
        self.alignment = self.alignment.max(other.alignment);
        self.ranges.extend_from_slice(&other.ranges);
    }

    #[inline]
    pub fn are_none(&self) -> bool {
        !self.noundef && !self.nonnull && self.alignment.is_none() && self.ranges.is_empty()
    }

    pub fn enforce(&self, value: &mut [Lane]) -> Result<(), Trap> {
        for lane in value {
            *lane = lane.poison_if(lane.undefined == 0 && !self.allow(*lane));
            if self.noundef && lane.undefined != 0 {
                let what = if lane.poison { "poison" } else { "undefined" };
                return Err(undefined(format!("a noundef value is {what}")));
            }
        }
        Ok(())
    }

    fn allow(&self, Lane { value, width, .. }: Lane) -> bool {
        let above = |number: u128, low| number.wrapping_sub(low) & mask(width);
        let within = |&(low, high): &(u128, u128)| above(value, low) < above(high, low);
        let aligned = |alignment: u64| value.is_multiple_of(alignment.into());
        !(self.nonnull && value == 0)
            && self.alignment.is_none_or(aligned)
            && self.ranges.iter().all(|list| list.iter().any(within))
    }
}
