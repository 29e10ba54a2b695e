//! `@expanded` arithmetic as chains of 32-bit instructions that pass on the carry flag.

use warpsmith_reference::{Op, Scalar};

use super::code::Code;
use super::instruction::{Class, Effect, Operand};

const ZERO: Operand = Operand::Immediate(0);

impl Code<'_> {
    /// `None` where no chain does the operation.
    pub fn carry_chain(&mut self, op: Op, scalar: Scalar, operands: &[Operand]) -> Option<Operand> {
        let &[a, b] = operands else { return None };
        let is_plain = matches!(scalar, Scalar::U32 | Scalar::U64);
        Some(match op {
            Op::Add | Op::Sub if scalar.bits() == 64 => self.ripple(op, scalar, [a, b], false),
            Op::MulHigh if scalar == Scalar::U64 => self.high_product(a, b),
            Op::AddSat | Op::SubSat if is_plain => {
                let (op, limit) = match op {
                    Op::AddSat => (Op::Add, scalar.greatest()),
                    _ => (Op::Sub, 0),
                };
                let wrapped = self.ripple(op, scalar, [a, b], true);
                let overflows = self.carry(op, Op::Ne);
                let limit = Operand::Immediate(limit);
                self.choose(Class::of(scalar), overflows, limit, wrapped)
            }
            Op::Lt | Op::Ge | Op::Gt | Op::Le if is_plain => {
                let is_mirrored = matches!(op, Op::Gt | Op::Le);
                let pair = if is_mirrored { [b, a] } else { [a, b] };
                self.ripple(Op::Sub, scalar, pair, true);
                let is_strict = matches!(op, Op::Lt | Op::Gt);
                self.carry(Op::Sub, if is_strict { Op::Ne } else { Op::Eq })
            }
            _ => return None,
        })
    }

    fn link(&mut self, opcode: &str, sources: &[Operand]) -> Operand {
        self.compute_with(Effect::State, Class::B32, format!("{opcode}.u32"), sources)
    }

    /// A sum or a difference, word by word.
    fn ripple(&mut self, op: Op, scalar: Scalar, pair: [Operand; 2], sets_carry: bool) -> Operand {
        if scalar.bits() == 32 {
            return self.link(&format!("{op}.cc"), &pair);
        }
        let [a, b] = pair.map(|whole| self.halve(Scalar::U32, whole));
        let low = self.link(&format!("{op}.cc"), &[a[0], b[0]]);
        let onward = if sets_carry { ".cc" } else { "" };
        let high = self.link(&format!("{op}c{onward}"), &[a[1], b[1]]);
        self.join(scalar, &[low, high])
    }

    /// Compares with zero the carry or the borrow that `op` has left.
    fn carry(&mut self, op: Op, test: Op) -> Operand {
        let word = self.link(&format!("{op}c"), &[ZERO, ZERO]);
        self.with(test, Scalar::U32, word, 0)
    }

    /// Long multiplication, of whose four words the first two only feed the carry.
    fn high_product(&mut self, a: Operand, b: Operand) -> Operand {
        let [[a0, a1], [b0, b1]] = [a, b].map(|whole| self.halve(Scalar::U32, whole));
        let second = self.link("mul.hi", &[a0, b0]);
        let second = self.link("mad.lo.cc", &[a0, b1, second]);
        let third = self.link("madc.hi", &[a0, b1, ZERO]);
        self.link("mad.lo.cc", &[a1, b0, second]);
        let third = self.link("madc.hi.cc", &[a1, b0, third]);
        let fourth = self.link("addc", &[ZERO, ZERO]);
        let third = self.link("mad.lo.cc", &[a1, b1, third]);
        let fourth = self.link("madc.hi", &[a1, b1, fourth]);
        self.join(Scalar::U64, &[third, fourth])
    }
}
