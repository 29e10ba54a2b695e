//! Writes the small trees that instruction selectors match as a whole. Independent draws of each
//! node seldom line up into one.

use warpsmith_reference::{Data, Expr, Feature, Features, Op, Scalar, Spelling};

use crate::areas::with;
use crate::builder::Builder;

/// An operation and the one that feeds it, where some instruction set has the two in one.
const PAIRS: &[(Op, Op)] = &[
    (Op::Add, Op::Mul),
    (Op::Sub, Op::Mul),
    (Op::AddExact, Op::MulExact),
    (Op::Add, Op::MulHigh),
    (Op::Add, Op::Shl),
    (Op::Add, Op::Popcount),
    (Op::Add, Op::Abs),
    (Op::And, Op::Shr),
    (Op::Shr, Op::Shl),
    (Op::Or, Op::Shl),
    (Op::Or, Op::And),
    (Op::And, Op::Not),
    (Op::Min, Op::Max),
    (Op::Max, Op::Min),
    (Op::Min, Op::Add),
    (Op::Max, Op::Add),
    (Op::Abs, Op::Sub),
    (Op::Neg, Op::Mul),
];

impl Builder<'_, '_, '_> {
    pub(crate) fn pair(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        // Sums and masks are in every kernel, so they follow their partner into the swarm.
        let everyday = Feature::Arithmetic | Feature::Bitwise;
        let weighted = PAIRS.iter().map(|&(outer, inner)| {
            let features = outer.feature() | inner.feature();
            let special = features - everyday;
            let weights = |of: Features| of.iter().map(|feature| self.swarm.weight(feature));
            let weight = match weights(special).min() {
                Some(weight) => 3 * weight,
                None => weights(features).sum(),
            };
            (weight, (outer, inner))
        });
        let weighted: Vec<_> = weighted.collect();
        let &(outer, inner) = self.dice.weighted(&weighted)?;
        let first = self.operation(inner, ty, depth, None);
        Some(self.around(outer, first))
    }

    /// `op` on `inner` and on leaves.
    fn around(&mut self, op: Op, inner: Expr) -> Expr {
        let mut expr = self.operation(op, inner.ty.data(), 0, Some(inner));
        if op.arity() == 2 && op.feature() != Feature::Shifts && self.dice.percent(30) {
            expr.operands.reverse();
        }
        expr.spellings |= self.swarm.spellings & Spelling::Fused;
        expr
    }

    /// A value with a run of its bits replaced by the lowest of another.
    pub(crate) fn insertion(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        let bits = ty.scalar.bits();
        let start = self.dice.between(0..=bits - 1);
        let field = ((1 << self.dice.between(1..=bits - start)) - 1) << start;
        let masked = |value, mask| Expr::op(Op::And, [value, Expr::splat(ty, mask)]);
        let kept = masked(self.expression(ty, depth), !field);
        let inserted = masked(with(Op::Shl, self.expression(ty, depth), start), field);
        Some(Expr::op(Op::Or, [kept, inserted]).spelled(self.swarm.spellings & Spelling::Fused))
    }

    /// An operation at twice the width of its operands: they are extended to `ty`, or they are of
    /// `ty` and the result is cut back to it.
    pub(crate) fn widening(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        let bits = ty.scalar.bits();
        let (narrow, wide) = if bits == 8 || bits < 64 && self.dice.percent(30) {
            (ty.scalar, self.scalar_of(2 * bits)?)
        } else {
            (self.scalar_of(bits / 2)?, ty.scalar)
        };
        let operands = [(); 2].map(|()| self.expression(ty.of(narrow), depth).cast(wide));
        let op = self
            .dice
            .pick(&[Op::Mul, Op::Mul, Op::Mul, Op::Add, Op::Sub]);
        let mut value = Expr::op(op, operands).spelled(self.spell(Spelling::Fused));
        if self.dice.percent(50) {
            value = self.around(Op::Add, value);
        }
        if wide != ty.scalar {
            let distance = self.dice.pick(&[bits, bits, bits - 1, 1]);
            value = with(Op::Shr, value, distance);
        }
        Some(value.cast(ty.scalar))
    }

    /// A value cut to a narrower type and extended again, perhaps by way of a third.
    pub(crate) fn reextended(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        let narrower = [8, 16, 32].into_iter().filter(|&n| n < ty.scalar.bits());
        let bits = self.dice.any(narrower)?;
        let narrow = self.scalar_of(bits)?;
        let mut value = self.expression(ty, depth).cast(narrow);
        if self.dice.percent(25) {
            value = value.cast(self.scalar_of(2 * bits).unwrap_or(narrow));
        }
        Some(value.cast(ty.scalar))
    }

    /// An integer type of either sign, if the profile has the width.
    fn scalar_of(&mut self, bits: u32) -> Option<Scalar> {
        let scalar = Scalar::integer(bits, self.dice.percent(50));
        self.swarm.allows(scalar.into()).then_some(scalar)
    }

    /// A type of 8- or 16-bit lanes that fits in two words, whatever the swarm's types are. Calling
    /// conventions and memory accesses pack these, each in its own way.
    pub(crate) fn small_type(&mut self) -> Option<Data> {
        let bits = self.dice.pick(&[8, 8, 16]);
        let ty = self
            .scalar_of(bits)?
            .lanes(self.dice.pick(&[1, 2, 3, 4, 4, 8]));
        (ty.bytes() <= 8 && self.swarm.allows(ty)).then_some(ty)
    }
}
