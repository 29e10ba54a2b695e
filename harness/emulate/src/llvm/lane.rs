//! The scalars that all values are made of.

use std::borrow::Cow;
use std::ops::{BitAnd, BitOr, BitXor};

use smallvec::SmallVec;

use super::undefined;
use crate::Trap;
use crate::bits::{Bits, Int};

/// The scalars of a vector or an aggregate, in order. A pointer is its address, and an integer of
/// more than [`Lane::MAX_WIDTH`] bits takes several lanes, the lowest first.
pub type Value = SmallVec<[Lane; 1]>;

/// A value as an instruction gets it, which is a copy only where a promise may have changed it.
pub type Given<'a> = Cow<'a, [Lane]>;

/// An integer that is poison, or in which each bit is zero, one or `undef`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// Zero wherever `undefined` is set, and beyond the width.
    pub value: u128,
    /// Covers the whole width in poison.
    pub undefined: u128,
    pub width: u32,
    pub poison: bool,
}

/// A mask of the lowest `count` bits.
pub fn mask(count: u32) -> u128 {
    !u128::MAX.unbounded_shl(count)
}

impl Lane {
    pub const MAX_WIDTH: u32 = 128;

    pub fn partial(width: u32, value: u128, undefined: u128) -> Self {
        Self {
            value: value & !undefined & mask(width),
            undefined: undefined & mask(width),
            width,
            poison: false,
        }
    }

    pub fn new(width: u32, value: u128) -> Self {
        Self::partial(width, value, 0)
    }

    pub fn truth(value: bool) -> Self {
        Self::new(1, value.into())
    }

    pub fn undef(width: u32) -> Self {
        Self::partial(width, 0, u128::MAX)
    }

    pub fn poison(width: u32) -> Self {
        Self {
            poison: true,
            ..Self::undef(width)
        }
    }

    pub fn poison_if(self, condition: bool) -> Self {
        if condition {
            Self::poison(self.width)
        } else {
            self
        }
    }

    pub fn defined(self) -> Option<u128> {
        (self.undefined == 0).then_some(self.value)
    }

    /// The value, for a use in which poison or an undefined bit is undefined behaviour.
    pub fn deciding(self, decided: &str) -> Result<u128, Trap> {
        match self.defined() {
            Some(value) => Ok(value),
            None if self.poison => Err(undefined(format!("poison decides {decided}"))),
            None => Err(undefined(format!("undefined bits decide {decided}"))),
        }
    }

    pub fn signed(self) -> i128 {
        self.resize(Self::MAX_WIDTH, true).value as i128
    }

    /// Applies a function that only moves, copies and clears bits.
    pub fn rearrange(self, width: u32, function: impl Fn(u128) -> u128) -> Self {
        Self::partial(width, function(self.value), function(self.undefined)).poison_if(self.poison)
    }

    /// Truncates or extends.
    pub fn resize(self, width: u32, signed: bool) -> Self {
        let spare = Self::MAX_WIDTH - self.width;
        self.rearrange(width, |bits| match signed {
            true => ((bits << spare) as i128 >> spare) as u128,
            false => bits,
        })
    }

    pub fn shift_left(self, count: u32) -> Self {
        self.rearrange(self.width, |bits| bits.unbounded_shl(count))
    }

    pub fn shift_right(self, count: u32, signed: bool) -> Self {
        let extended = self.resize(Self::MAX_WIDTH, signed);
        extended.rearrange(self.width, |bits| match signed {
            true => (bits as i128).unbounded_shr(count) as u128,
            false => bits.unbounded_shr(count),
        })
    }

    /// Chooses by this truth value. Poison in the arm that is not chosen has no effect.
    pub fn select(self, yes: Self, no: Self) -> Self {
        match self.defined() {
            Some(0) => no,
            Some(_) => yes,
            None => {
                let unsure = yes.undefined | no.undefined | (yes.value ^ no.value);
                let either = Self::partial(yes.width, yes.value, unsure);
                either.poison_if(self.poison || yes.poison || no.poison)
            }
        }
    }

    /// Any bits are right. Zeros would let a wrongly frozen value pass for a common result.
    pub fn freeze(self) -> Self {
        const PATTERN: u128 = u128::from_le_bytes([0xa5; 16]);
        Self::new(self.width, self.value | (self.undefined & PATTERN))
    }

    /// The low 64 bits, after extension. Poison becomes undefined bits.
    pub fn to_bits(self, signed: bool) -> Bits {
        let bits = Bits::new(self.value as u64, self.undefined as u64);
        bits.extend(Int::new(self.width.min(64) as u8, signed))
    }

    pub fn from_bits(width: u32, bits: Bits) -> Self {
        Self::partial(width, bits.least().into(), bits.undefined_mask().into())
    }

    fn combine(self, other: Self, ones: u128, undefined: u128) -> Self {
        Self::partial(self.width, ones, undefined).poison_if(self.poison || other.poison)
    }
}

impl BitAnd for Lane {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        let ones = self.value & other.value;
        let possible = (self.value | self.undefined) & (other.value | other.undefined);
        self.combine(other, ones, possible & !ones)
    }
}

impl BitOr for Lane {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        let ones = self.value | other.value;
        self.combine(other, ones, (self.undefined | other.undefined) & !ones)
    }
}

impl BitXor for Lane {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        let undefined = self.undefined | other.undefined;
        self.combine(other, self.value ^ other.value, undefined)
    }
}
