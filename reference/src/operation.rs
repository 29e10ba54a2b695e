//! The table of lanewise operations: the name, typing, feature and meaning of each.

use strum::{Display, EnumString, VariantArray};

use crate::{Act, Feature, Scalar};

/// All operands of an operation have one type; this says which types are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signature {
    /// Integers to the same type.
    Integer,
    /// Integers or bools to the same type.
    Logical,
    /// 32-bit integers to the same type.
    Word,
    /// Integers to bools.
    Ordering,
    /// Integers or bools to bools.
    Equality,
}

impl Signature {
    pub fn accepts(self, scalar: Scalar) -> bool {
        match self {
            Self::Integer | Self::Ordering => scalar.is_integer(),
            Self::Logical | Self::Equality => true,
            Self::Word => scalar.bits() == 32,
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Ordering | Self::Equality)
    }
}

/// A row is `Variant "name" Signature Feature: |type, operands| meaning`. The operands are the
/// numbers that the lanes stand for, and the meaning's value is wrapped to the type.
macro_rules! operations {
    ($($(#[$doc:meta])* $op:ident $name:literal $signature:ident $feature:ident:
        |$t:pat_param, $($operand:ident),+| $meaning:expr;)*) => {
        /// An operation that works on each lane alone.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Display, EnumString, VariantArray)]
        pub enum Op {
            $($(#[$doc])* #[strum(serialize = $name)] $op,)*
        }

        impl Op {
            pub fn arity(self) -> usize {
                match self { $(Self::$op => [$(stringify!($operand)),+].len(),)* }
            }

            pub fn signature(self) -> Signature {
                match self { $(Self::$op => Signature::$signature,)* }
            }

            pub fn feature(self) -> Feature {
                match self { $(Self::$op => Feature::$feature,)* }
            }

            /// Applies the operation to equally long columns of lanes, one column per operand.
            /// An error holds the position of the first lane whose result is undefined.
            pub fn apply(self, scalar: Scalar, columns: &[Vec<u64>]) -> Result<Vec<u64>, (usize, Act)> {
                let mut results = vec![0; columns[0].len()];
                match self {
                    $(Self::$op => {
                        let [$($operand),+] = columns else {
                            panic!("`{self}` takes {} operands", self.arity());
                        };
                        let meaning = |$t: Scalar, $($operand: i128),+| -> Result<i128, Act> {
                            $meaning
                        };
                        for (at, result) in results.iter_mut().enumerate() {
                            let value = meaning(scalar, $(scalar.value($operand[at])),+);
                            *result = scalar.wrap(value.map_err(|act| (at, act))?);
                        }
                    })*
                }
                Ok(results)
            }
        }
    };
}

operations! {
    Add "add" Integer Arithmetic: |_, a, b| Ok(a + b);
    Sub "sub" Integer Arithmetic: |_, a, b| Ok(a - b);
    Mul "mul" Integer Arithmetic: |_, a, b| Ok(a.wrapping_mul(b));
    /// Overflow is undefined, for unsigned types too.
    AddExact "add_exact" Integer NoOverflow: |t, a, b| exact(t, a + b);
    SubExact "sub_exact" Integer NoOverflow: |t, a, b| exact(t, a - b);
    MulExact "mul_exact" Integer NoOverflow: |t, a, b| exact(t, a.saturating_mul(b));
    /// Rounds toward zero.
    Div "div" Integer Division: |t, a, b| divide(t, a, b);
    /// Has the sign of the dividend.
    Rem "rem" Integer Division: |t, a, b| Ok(a - b * divide(t, a, b)?);
    FloorDiv "floor_div" Integer FloorDivision: |t, a, b| floor_divide(t, a, b);
    /// Has the sign of the divisor.
    FloorMod "floor_mod" Integer FloorDivision: |t, a, b| Ok(a - b * floor_divide(t, a, b)?);
    Neg "neg" Integer Negation: |_, a| Ok(-a);
    /// The least signed value is its own absolute value.
    Abs "abs" Integer Negation: |_, a| Ok(a.abs());
    And "and" Logical Bitwise: |_, a, b| Ok(a & b);
    Or "or" Logical Bitwise: |_, a, b| Ok(a | b);
    Xor "xor" Logical Bitwise: |_, a, b| Ok(a ^ b);
    Not "not" Logical Bitwise: |_, a| Ok(!a);
    /// Bits shifted out are lost, for signed types too.
    Shl "shl" Integer Shifts: |t, a, n| Ok(a << distance(t, n)?);
    /// Arithmetic for signed types.
    Shr "shr" Integer Shifts: |t, a, n| Ok(a >> distance(t, n)?);
    /// The high half of `high:low << n`, with `n` taken modulo the width.
    FunnelLeft "fshl" Integer FunnelShifts: |t, high, low, n| {
        Ok((join(t, high, low) << modulo_width(t, n) >> t.bits()) as i128)
    };
    /// The low half of `high:low >> n`, with `n` taken modulo the width.
    FunnelRight "fshr" Integer FunnelShifts: |t, high, low, n| {
        Ok((join(t, high, low) >> modulo_width(t, n)) as i128)
    };
    Min "min" Integer MinMax: |_, a, b| Ok(a.min(b));
    Max "max" Integer MinMax: |_, a, b| Ok(a.max(b));
    /// The high half of the full product.
    MulHigh "mul_high" Integer HighMultiply: |t, a, b| Ok(a.wrapping_mul(b) >> t.bits());
    AddSat "add_sat" Integer Saturating: |t, a, b| Ok((a + b).clamp(t.least(), t.greatest()));
    SubSat "sub_sat" Integer Saturating: |t, a, b| Ok((a - b).clamp(t.least(), t.greatest()));
    Popcount "popcount" Integer BitCounts: |t, a| Ok(t.wrap(a).count_ones().into());
    /// Zero gives the width.
    Clz "clz" Integer BitCounts: |t, a| Ok((t.wrap(a).leading_zeros() + t.bits() - 64).into());
    /// Zero gives the width.
    Ctz "ctz" Integer BitCounts: |t, a| Ok(a.trailing_zeros().min(t.bits()).into());
    /// Reverses the order of the bits.
    Reverse "reverse" Integer BitCounts: |t, a| {
        Ok((t.wrap(a).reverse_bits() >> (64 - t.bits())).into())
    };
    /// Byte `k` is byte `selector >> 4k & 7` of `high:low`.
    Permute "permute" Word Permute: |t, low, high, selector| {
        let bytes = join(t, high, low).to_le_bytes();
        let picked = [0, 4, 8, 12].map(|nibble| bytes[(selector >> nibble & 7) as usize]);
        Ok(u32::from_le_bytes(picked).into())
    };
    Eq "eq" Equality Comparisons: |_, a, b| Ok((a == b).into());
    Ne "ne" Equality Comparisons: |_, a, b| Ok((a != b).into());
    Lt "lt" Ordering Comparisons: |_, a, b| Ok((a < b).into());
    Le "le" Ordering Comparisons: |_, a, b| Ok((a <= b).into());
    Gt "gt" Ordering Comparisons: |_, a, b| Ok((a > b).into());
    Ge "ge" Ordering Comparisons: |_, a, b| Ok((a >= b).into());
    /// `c` plus the products of the bytes of `a` and `b`, which have the sign of the type.
    Dot4 "dot4" Word DotProducts: |t, a, b, c| Ok(dot(t, 8, a, b) + c);
    /// `c` plus the products of the halves of `a` and the two low bytes of `b`.
    Dot2 "dot2" Word DotProducts: |t, a, b, c| Ok(dot(t, 16, a, b) + c);
}

impl Op {
    pub const ALL: &[Self] = Self::VARIANTS;
    /// The operations that commute, so that the order of atomic updates does not matter.
    pub const ATOMIC: [Self; 6] = [
        Self::Add,
        Self::And,
        Self::Or,
        Self::Xor,
        Self::Min,
        Self::Max,
    ];
    /// The tests of a counted loop.
    pub const LOOP_TESTS: [Self; 5] = [Self::Lt, Self::Le, Self::Gt, Self::Ge, Self::Ne];
}

fn exact(t: Scalar, value: i128) -> Result<i128, Act> {
    if (t.least()..=t.greatest()).contains(&value) {
        Ok(value)
    } else {
        Err(Act::Overflow)
    }
}

fn divide(t: Scalar, a: i128, b: i128) -> Result<i128, Act> {
    exact(t, a.checked_div(b).ok_or(Act::ZeroDivisor)?)
}

fn floor_divide(t: Scalar, a: i128, b: i128) -> Result<i128, Act> {
    let quotient = divide(t, a, b)?;
    let rounded_up = quotient * b != a && (a < 0) != (b < 0);
    Ok(quotient - i128::from(rounded_up))
}

fn distance(t: Scalar, n: i128) -> Result<u32, Act> {
    u32::try_from(n)
        .ok()
        .filter(|&n| n < t.bits())
        .ok_or(Act::WideShift)
}

fn modulo_width(t: Scalar, n: i128) -> u32 {
    n as u32 & (t.bits() - 1)
}

/// `a` has parts of so many `bits`.
fn dot(t: Scalar, bits: u32, a: i128, b: i128) -> i128 {
    let part = |word: i128, bits: u32, k: u32| {
        let part = Scalar::integer(bits, t.is_signed());
        part.value(part.wrap(word >> (k * bits)))
    };
    let products = (0..32 / bits).map(|k| part(a, bits, k) * part(b, 8, k));
    products.sum()
}

fn join(t: Scalar, high: i128, low: i128) -> u128 {
    u128::from(t.wrap(high)) << t.bits() | u128::from(t.wrap(low))
}
