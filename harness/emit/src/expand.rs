//! Writes operations out from simpler ones: for a language that lacks them, and for `@expanded`.
//!
//! The results use only casts, selects and the *basic* operations: `add`, `sub`, `mul`, `div`,
//! `and`, `or`, `xor`, shifts and comparisons. They are defined wherever the operation is.

use std::cell::RefCell;

use warpsmith_reference::{Constant, Data, Op, Scalar};

/// What an emitter must be able to write for [`expand`] to serve it.
pub(crate) trait Lanewise {
    type Value: Clone;

    fn constant(&mut self, constant: &Constant) -> Self::Value;
    /// `op` is basic, and `ty` is the type of its operands.
    fn basic(&mut self, op: Op, ty: Data, operands: &[Self::Value]) -> Self::Value;
    fn cast(&mut self, from: Data, to: Scalar, value: Self::Value) -> Self::Value;
    /// The operands are the condition, with as many lanes as `ty`, and the two choices.
    fn select(&mut self, ty: Data, operands: [Self::Value; 3]) -> Self::Value;
}

/// Writes `op` on operands of the type `ty`. A basic operation is written as itself.
pub(crate) fn expand<L: Lanewise>(
    emitter: &mut L,
    op: Op,
    ty: Data,
    operands: &[L::Value],
) -> L::Value {
    let emitter = RefCell::new(emitter);
    let term = |value: &L::Value| Term {
        emitter: &emitter,
        ty,
        value: value.clone(),
    };
    let terms: Vec<_> = operands.iter().map(term).collect();
    formula(op, &terms).value
}

/// An emitted value that can be built on.
struct Term<'a, 'b, L: Lanewise> {
    emitter: &'a RefCell<&'b mut L>,
    ty: Data,
    value: L::Value,
}

impl<L: Lanewise> Term<'_, '_, L> {
    fn next(&self, ty: Data, write: impl FnOnce(&mut L) -> L::Value) -> Self {
        let value = write(&mut self.emitter.borrow_mut());
        Self {
            emitter: self.emitter,
            ty,
            value,
        }
    }

    /// A constant of this term's type.
    fn number(&self, value: i128) -> Self {
        self.next(self.ty, |l| l.constant(&Constant::splat(self.ty, value)))
    }

    fn op(&self, op: Op, other: &Self) -> Self {
        let ty = match op.signature().is_comparison() {
            true => self.ty.of(Scalar::Bool),
            false => self.ty,
        };
        let operands = [self.value.clone(), other.value.clone()];
        self.next(ty, |l| l.basic(op, self.ty, &operands))
    }

    fn with(&self, op: Op, number: impl Into<i128>) -> Self {
        self.op(op, &self.number(number.into()))
    }

    fn cast(&self, to: Scalar) -> Self {
        self.next(self.ty.of(to), |l| match self.ty.scalar == to {
            true => self.value.clone(),
            false => l.cast(self.ty, to, self.value.clone()),
        })
    }

    fn unsigned(&self) -> Self {
        self.cast(self.ty.scalar.unsigned())
    }

    fn select(&self, a: &Self, b: &Self) -> Self {
        let operands = [self, a, b].map(|term| term.value.clone());
        self.next(a.ty, |l| l.select(a.ty, operands))
    }

    fn bits(&self) -> u32 {
        self.ty.scalar.bits()
    }
}

fn formula<'a, 'b, L: Lanewise>(op: Op, operands: &[Term<'a, 'b, L>]) -> Term<'a, 'b, L> {
    use Op::*;
    let a = &operands[0];
    let b = operands.get(1).unwrap_or(a);
    let scalar = a.ty.scalar;
    let result = match op {
        Add | Sub | Mul | Div | And | Or | Xor | Shl | Shr => a.op(op, b),
        Eq | Ne | Lt | Le | Gt | Ge => return a.op(op, b),
        AddExact => a.op(Add, b),
        SubExact => a.op(Sub, b),
        MulExact => a.op(Mul, b),
        Rem => a.op(Sub, &a.op(Div, b).op(Mul, b)),
        FloorDiv => floor_divide(a, b),
        FloorMod => a.op(Sub, &floor_divide(a, b).op(Mul, b)),
        Neg => a.number(0).op(Sub, a),
        Abs => a.with(Lt, 0).select(&a.number(0).op(Sub, a), a),
        Not => a.with(Xor, -1),
        Min => a.op(Lt, b).select(a, b),
        Max => a.op(Gt, b).select(a, b),
        FunnelLeft | FunnelRight => {
            let (high, low) = (a.unsigned(), b.unsigned());
            let distance = operands[2].unsigned().with(And, a.bits() - 1);
            // Shifting by one and then by the rest avoids a shift by the whole width.
            let rest = distance.with(Xor, a.bits() - 1);
            match op {
                FunnelLeft => high
                    .op(Shl, &distance)
                    .op(Or, &low.with(Shr, 1).op(Shr, &rest)),
                _ => high
                    .with(Shl, 1)
                    .op(Shl, &rest)
                    .op(Or, &low.op(Shr, &distance)),
            }
        }
        MulHigh => multiply_high(a, b),
        AddSat | SubSat => saturate(op == AddSat, a, b),
        Popcount => count_ones(a.unsigned()),
        Clz => {
            let smear = |x: Term<'a, 'b, L>, n| x.op(Or, &x.with(Shr, 1 << n));
            count_ones(
                (0..a.bits().ilog2())
                    .fold(a.unsigned(), smear)
                    .with(Xor, -1),
            )
        }
        Ctz => count_ones(a.with(Sub, 1).op(And, &a.with(Xor, -1)).unsigned()),
        Reverse => (0..a.bits().ilog2()).fold(a.unsigned(), |x, level| {
            let (width, mask) = (1 << level, alternating(1 << level));
            let low = x.with(And, mask).with(Shl, width);
            low.op(Or, &x.with(Shr, width).with(And, mask))
        }),
        Permute => permute(&a.unsigned(), &b.unsigned(), &operands[2].unsigned()),
        Dot4 | Dot2 => {
            let bits = if op == Dot4 { 8 } else { 16 };
            (0..32 / bits).fold(operands[2].cast(scalar), |sum, k| {
                sum.op(Add, &part(a, bits, k).op(Mul, &part(b, 8, k)))
            })
        }
    };
    result.cast(scalar)
}

/// The `k`-th run of so many bits, extended by the sign of the type.
fn part<'a, 'b, L: Lanewise>(word: &Term<'a, 'b, L>, bits: u32, k: u32) -> Term<'a, 'b, L> {
    let top = word.with(Op::Shl, word.bits() - bits * (k + 1));
    top.with(Op::Shr, word.bits() - bits)
}

/// `width` ones, `width` zeros, and so on, from the lowest bit.
fn alternating(width: u32) -> u64 {
    u64::MAX / ((1 << width) + 1)
}

fn floor_divide<'a, 'b, L: Lanewise>(a: &Term<'a, 'b, L>, b: &Term<'a, 'b, L>) -> Term<'a, 'b, L> {
    let quotient = a.op(Op::Div, b);
    if !a.ty.scalar.is_signed() {
        return quotient;
    }
    let inexact = quotient.op(Op::Mul, b).op(Op::Ne, a);
    let rounded_up = inexact.op(Op::And, &a.op(Op::Xor, b).with(Op::Lt, 0));
    quotient.op(Op::Sub, &rounded_up.cast(a.ty.scalar))
}

fn multiply_high<'a, 'b, L: Lanewise>(a: &Term<'a, 'b, L>, b: &Term<'a, 'b, L>) -> Term<'a, 'b, L> {
    use Op::*;
    let scalar = a.ty.scalar;
    if a.bits() < 64 {
        let wide = Scalar::integer(2 * a.bits(), scalar.is_signed());
        return a.cast(wide).op(Mul, &b.cast(wide)).with(Shr, a.bits());
    }
    // Long multiplication on 32-bit digits. The high digits carry the sign; the low ones have none.
    let digits = |x: &Term<'a, 'b, L>| (x.with(And, u32::MAX), x.with(Shr, 32));
    let ((a_low, a_high), (b_low, b_high)) = (digits(a), digits(b));
    let carry = a_low.op(Mul, &b_low).unsigned().with(Shr, 32).cast(scalar);
    let (middle_low, middle_high) = digits(&a_high.op(Mul, &b_low).op(Add, &carry));
    let crossed = a_low.op(Mul, &b_high).op(Add, &middle_low);
    let top = a_high.op(Mul, &b_high).op(Add, &middle_high);
    top.op(Add, &crossed.with(Shr, 32))
}

fn saturate<'a, 'b, L: Lanewise>(
    is_add: bool,
    a: &Term<'a, 'b, L>,
    b: &Term<'a, 'b, L>,
) -> Term<'a, 'b, L> {
    use Op::*;
    let wrapped = a.op(if is_add { Add } else { Sub }, b);
    if !a.ty.scalar.is_signed() {
        return match is_add {
            true => wrapped.op(Lt, a).select(&a.number(-1), &wrapped),
            false => a.op(Lt, b).select(&a.number(0), &wrapped),
        };
    }
    let opposite = if is_add { &wrapped } else { a }.op(Xor, b);
    let overflowed = wrapped.op(Xor, a).op(And, &opposite).with(Lt, 0);
    let limit = a.with(Shr, a.bits() - 1).with(Xor, a.ty.scalar.greatest());
    overflowed.select(&limit, &wrapped)
}

/// Sums neighbouring fields of 1, 2, 4, ... bits of an unsigned value.
fn count_ones<'a, 'b, L: Lanewise>(value: Term<'a, 'b, L>) -> Term<'a, 'b, L> {
    (0..value.bits().ilog2()).fold(value, |x, level| {
        let (width, mask) = (1 << level, alternating(1 << level));
        let high = x.with(Op::Shr, width).with(Op::And, mask);
        x.with(Op::And, mask).op(Op::Add, &high)
    })
}

fn permute<'a, 'b, L: Lanewise>(
    low: &Term<'a, 'b, L>,
    high: &Term<'a, 'b, L>,
    selector: &Term<'a, 'b, L>,
) -> Term<'a, 'b, L> {
    use Op::*;
    let byte = |k: u32| {
        let nibble = selector.with(Shr, 4 * k);
        let word = nibble.with(And, 4).with(Ne, 0).select(high, low);
        let shifted = word.op(Shr, &nibble.with(And, 3).with(Shl, 3));
        shifted.with(And, 0xff).with(Shl, 8 * k)
    };
    (1..4).fold(byte(0), |all, k| all.op(Or, &byte(k)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Computes with the reference's meaning, so an undefined step fails the test.
    struct Calculator;

    impl Lanewise for Calculator {
        type Value = u64;

        fn constant(&mut self, constant: &Constant) -> u64 {
            constant.lanes[0]
        }

        fn basic(&mut self, op: Op, ty: Data, operands: &[u64]) -> u64 {
            use Op::*;
            let is_listed = matches!(op, Add | Sub | Mul | Div | And | Or | Xor | Shl | Shr);
            assert!(is_listed || op.signature().is_comparison());
            meaning(op, ty.scalar, operands).expect("a defined step")
        }

        fn cast(&mut self, from: Data, to: Scalar, value: u64) -> u64 {
            to.wrap(from.scalar.value(value))
        }

        fn select(&mut self, _: Data, [condition, a, b]: [u64; 3]) -> u64 {
            if condition != 0 { a } else { b }
        }
    }

    fn meaning(op: Op, scalar: Scalar, operands: &[u64]) -> Option<u64> {
        let columns: Vec<_> = operands.iter().map(|&lane| vec![lane]).collect();
        op.apply(scalar, &columns).ok().map(|lanes| lanes[0])
    }

    #[test]
    fn every_expansion_means_what_its_operation_means() {
        for scalar in Scalar::INTEGERS.into_iter().chain([Scalar::Bool]) {
            let (least, greatest) = (scalar.least(), scalar.greatest());
            let edges = [
                0,
                1,
                2,
                7,
                33,
                -1,
                -7,
                least,
                least + 1,
                greatest,
                greatest / 3,
            ];
            let patterns = [0x7654_3210, 0xffff_ffff, 0x9e37_79b9_7f4a_7c15];
            let lanes: Vec<u64> = edges
                .iter()
                .chain(&patterns)
                .map(|&n| scalar.wrap(n))
                .collect();
            for &op in Op::ALL.iter().filter(|op| op.signature().accepts(scalar)) {
                for choice in 0..lanes.len().pow(op.arity() as u32) {
                    let pick = |k: u32| lanes[choice / lanes.len().pow(k) % lanes.len()];
                    let operands: Vec<u64> = (0..op.arity() as u32).map(pick).collect();
                    if let Some(expected) = meaning(op, scalar, &operands) {
                        let actual = expand(&mut Calculator, op, scalar.into(), &operands);
                        assert_eq!(actual, expected, "{op} on {scalar} {operands:x?}");
                    }
                }
            }
        }
    }
}
