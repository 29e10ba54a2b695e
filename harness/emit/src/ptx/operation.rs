//! Lanewise operations, one lane at a time.

use warpsmith_reference::{Constant, Data, Op, Scalar, Spelling, Spellings};

use super::code::Code;
use super::instruction::{Class, Operand, arithmetic_type, stored_type};
use super::value::{Form, Value};
use crate::expand::{Lanewise, expand};

impl Code<'_> {
    pub fn lanewise(&mut self, op: Op, operands: &[Value], spellings: Spellings) -> Value {
        let ty = operands[0].ty;
        let is_expanded = spellings.contains(Spelling::Expanded);
        if !is_expanded
            && Form::spelled(ty, spellings) == Form::Words
            && let Some(result) = self.packed(op, operands)
        {
            return result;
        }
        let result = match op.signature().is_comparison() {
            true => Scalar::Bool,
            false => ty.scalar,
        };
        self.each_lane(result, operands, |code, lanes| match is_expanded {
            true => code.expanded(op, ty.scalar, lanes),
            false => code.operation(op, ty.scalar, lanes),
        })
    }

    /// Makes lane `k` of the result from lane `k` of every operand.
    pub fn each_lane(
        &mut self,
        result: Scalar,
        operands: &[Value],
        mut write: impl FnMut(&mut Self, &[Operand]) -> Operand,
    ) -> Value {
        let columns: Vec<_> = operands.iter().map(|value| self.lanes(value)).collect();
        let lane = |k: usize| {
            let lanes: Vec<Operand> = columns.iter().map(|column| column[k]).collect();
            write(self, &lanes)
        };
        Value::of_lanes(result, (0..columns[0].len()).map(lane).collect())
    }

    /// `scalar` is the type of the operands.
    pub fn operation(&mut self, op: Op, scalar: Scalar, operands: &[Operand]) -> Operand {
        let (class, bits) = (Class::of(scalar), scalar.bits());
        let a = operands[0];
        match op {
            Op::Add | Op::Sub => self.wrapping(&op.to_string(), scalar, operands),
            Op::Mul => self.wrapping("mul.lo", scalar, operands),
            Op::AddExact => self.arithmetic("add", scalar, operands),
            Op::SubExact => self.arithmetic("sub", scalar, operands),
            Op::MulExact => self.arithmetic("mul.lo", scalar, operands),
            Op::Div | Op::Min | Op::Max => self.arithmetic(&op.to_string(), scalar, operands),
            // The manual calls `rem` of negative numbers machine-dependent.
            Op::Rem | Op::FloorMod if !scalar.is_signed() => {
                self.arithmetic("rem", scalar, operands)
            }
            Op::Rem | Op::FloorDiv | Op::FloorMod => self.expanded(op, scalar, operands),
            Op::Abs if !scalar.is_signed() => a,
            Op::Neg | Op::Abs => {
                let signed = Scalar::integer(bits, true);
                let result = self.arithmetic(&op.to_string(), signed, operands);
                self.normalise(scalar, result)
            }
            Op::Not if scalar == Scalar::U8 => self.expanded(op, scalar, operands),
            Op::And | Op::Or | Op::Xor | Op::Not => {
                self.compute(class, format!("{op}.{class}"), operands)
            }
            Op::Shl => {
                let distance = self.convert(scalar, Scalar::U32, operands[1]);
                let shifted = self.compute(class, format!("shl.{class}"), &[a, distance]);
                self.normalise(scalar, shifted)
            }
            Op::Shr => {
                let distance = self.convert(scalar, Scalar::U32, operands[1]);
                self.arithmetic("shr", scalar, &[a, distance])
            }
            Op::FunnelLeft | Op::FunnelRight if bits == 32 => {
                let side = if op == Op::FunnelLeft { 'l' } else { 'r' };
                let sources = [operands[1], a, operands[2]];
                self.compute(class, format!("shf.{side}.wrap.b32"), &sources)
            }
            Op::FunnelLeft | Op::FunnelRight => self.expanded(op, scalar, operands),
            Op::MulHigh if bits == 8 => {
                let product = self.arithmetic("mul.lo", scalar, operands);
                self.arithmetic("shr", scalar, &[product, Operand::Immediate(8)])
            }
            Op::MulHigh => self.arithmetic("mul.hi", scalar, operands),
            Op::AddSat | Op::SubSat if bits == 64 => self.expanded(op, scalar, operands),
            Op::AddSat => self.saturating("add", scalar, operands),
            Op::SubSat => self.saturating("sub", scalar, operands),
            Op::Popcount => self.count(scalar, a, |code, class, x| {
                code.compute(Class::B32, format!("popc.{class}"), &[x])
            }),
            Op::Clz => self.count(scalar, a, |code, class, x| {
                let zeros = code.compute(Class::B32, format!("clz.{class}"), &[x]);
                match bits {
                    32.. => zeros,
                    _ => code.with(Op::Sub, Scalar::U32, zeros, 32 - bits),
                }
            }),
            Op::Ctz => self.count(scalar, a, |code, class, mut x| {
                if bits < 32 {
                    x = code.with(Op::Or, Scalar::U32, x, 1 << bits);
                }
                let reversed = code.compute(class, format!("brev.{class}"), &[x]);
                code.compute(Class::B32, format!("clz.{class}"), &[reversed])
            }),
            Op::Reverse if bits >= 32 => self.compute(class, format!("brev.{class}"), operands),
            Op::Reverse => {
                let word = self.convert(scalar, Scalar::U32, a);
                let reversed = self.operation(op, Scalar::U32, &[word]);
                let low = self.with(Op::Shr, Scalar::U32, reversed, 32 - bits);
                self.convert(Scalar::U32, scalar, low)
            }
            Op::Permute => {
                // The top bit of a nibble would make `prmt` spread the sign of the byte.
                let selector = match operands[2] {
                    Operand::Immediate(value) => Operand::Immediate(value & 0x7777),
                    register => self.with(Op::And, scalar, register, 0x7777),
                };
                self.compute(class, "prmt.b32", &[a, operands[1], selector])
            }
            Op::Dot4 | Op::Dot2 if !self.target.is_at_least(61) => {
                self.expanded(op, scalar, operands)
            }
            Op::Dot4 | Op::Dot2 => {
                let name = if op == Op::Dot4 { "dp4a" } else { "dp2a.lo" };
                self.arithmetic(&format!("{name}.{}", stored_type(scalar)), scalar, operands)
            }
            Op::Ne if scalar == Scalar::Bool => self.operation(Op::Xor, scalar, operands),
            Op::Eq if scalar == Scalar::Bool => {
                let differ = self.operation(Op::Xor, scalar, operands);
                self.operation(Op::Not, scalar, &[differ])
            }
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => {
                let opcode = format!("setp.{op}.{}", arithmetic_type(scalar));
                self.compute(Class::Pred, opcode, operands)
            }
        }
    }

    /// An operation whose second operand is a number.
    pub fn with(&mut self, op: Op, scalar: Scalar, a: Operand, b: impl Into<i128>) -> Operand {
        self.operation(op, scalar, &[a, Operand::immediate(b)])
    }

    pub fn choose(&mut self, class: Class, condition: Operand, a: Operand, b: Operand) -> Operand {
        if class != Class::Pred {
            return self.compute(class, format!("selp.{class}"), &[a, b, condition]);
        }
        // `selp` has no form for predicates.
        let opposite = self.compute(class, "not.pred", &[condition]);
        let sides = [[condition, a], [opposite, b]].map(|x| self.compute(class, "and.pred", &x));
        self.compute(class, "or.pred", &sides)
    }

    /// For an instruction whose result always fits `scalar`.
    fn arithmetic(&mut self, name: &str, scalar: Scalar, operands: &[Operand]) -> Operand {
        let opcode = format!("{name}.{}", arithmetic_type(scalar));
        self.compute(Class::of(scalar), opcode, operands)
    }

    pub fn wrapping(&mut self, name: &str, scalar: Scalar, operands: &[Operand]) -> Operand {
        let result = self.arithmetic(name, scalar, operands);
        self.normalise(scalar, result)
    }

    /// Only `.s32` saturates by itself. The others are computed exactly and clamped by `cvt`.
    fn saturating(&mut self, name: &str, scalar: Scalar, operands: &[Operand]) -> Operand {
        if scalar == Scalar::I32 {
            return self.arithmetic(&format!("{name}.sat"), scalar, operands);
        }
        let wide = Scalar::integer(2 * scalar.bits(), true);
        let widened = [0, 1].map(|k| self.convert(scalar, wide, operands[k]));
        let exact = self.arithmetic(name, wide, &widened);
        let opcode = format!("cvt.sat.{}.{}", stored_type(scalar), stored_type(wide));
        self.compute(Class::of(scalar), opcode, &[exact])
    }

    /// The bit-counting instructions take 32 or 64 bits and give a `u32`.
    fn count(
        &mut self,
        scalar: Scalar,
        lane: Operand,
        write: impl FnOnce(&mut Self, Class, Operand) -> Operand,
    ) -> Operand {
        let wide = Scalar::integer(scalar.bits().max(32), false);
        let unsigned = self.convert(scalar, scalar.unsigned(), lane);
        let extended = self.convert(scalar.unsigned(), wide, unsigned);
        let count = write(self, Class::of(wide), extended);
        self.convert(Scalar::U32, scalar, count)
    }

    fn expanded(&mut self, op: Op, scalar: Scalar, operands: &[Operand]) -> Operand {
        let chain = self.carry_chain(op, scalar, operands);
        chain.unwrap_or_else(|| expand(self, op, scalar.into(), operands))
    }
}

/// Vectors are expanded lane by lane, so every type here is a scalar.
impl Lanewise for Code<'_> {
    type Value = Operand;

    fn constant(&mut self, constant: &Constant) -> Operand {
        Code::constant(self, constant).parts[0]
    }

    fn basic(&mut self, op: Op, ty: Data, operands: &[Operand]) -> Operand {
        self.operation(op, ty.scalar, operands)
    }

    fn cast(&mut self, from: Data, to: Scalar, value: Operand) -> Operand {
        self.convert(from.scalar, to, value)
    }

    fn select(&mut self, ty: Data, [condition, a, b]: [Operand; 3]) -> Operand {
        self.choose(Class::of(ty.scalar), condition, a, b)
    }
}
