//! Lanewise operations and casts.

use rspirv::spirv::{Decoration, GLOp, Op as Opcode};
use warpsmith_reference::{Constant, Data, Op, Scalar};

use super::module::{Module, Value};
use crate::expand::{Lanewise, expand};

impl Module {
    /// Writes `op` with SPIR-V's own instructions where it has them.
    pub(super) fn lanewise(&mut self, op: Op, operands: &[Value]) -> Value {
        let ty = operands[0].data();
        let (signed, logical) = (ty.scalar.is_signed(), ty.scalar == Scalar::Bool);
        let opcode = match op {
            Op::Add => Opcode::IAdd,
            Op::Sub => Opcode::ISub,
            Op::Mul => Opcode::IMul,
            Op::AddExact => return self.exact(Opcode::IAdd, operands),
            Op::SubExact => return self.exact(Opcode::ISub, operands),
            Op::MulExact => return self.exact(Opcode::IMul, operands),
            Op::Div if signed => Opcode::SDiv,
            Op::Rem if signed => Opcode::SRem,
            Op::FloorDiv if signed => return expand(self, op, ty, operands),
            Op::FloorMod if signed => Opcode::SMod,
            Op::Div | Op::FloorDiv => Opcode::UDiv,
            Op::Rem | Op::FloorMod => Opcode::UMod,
            Op::Neg => Opcode::SNegate,
            Op::Abs if signed => return self.glsl(GLOp::SAbs, operands),
            Op::Abs => return operands[0],
            Op::And if logical => Opcode::LogicalAnd,
            Op::And => Opcode::BitwiseAnd,
            Op::Or if logical => Opcode::LogicalOr,
            Op::Or => Opcode::BitwiseOr,
            Op::Xor | Op::Ne if logical => Opcode::LogicalNotEqual,
            Op::Xor => Opcode::BitwiseXor,
            Op::Not if logical => Opcode::LogicalNot,
            Op::Not => Opcode::Not,
            Op::Shl => Opcode::ShiftLeftLogical,
            Op::Shr if signed => Opcode::ShiftRightArithmetic,
            Op::Shr => Opcode::ShiftRightLogical,
            Op::FunnelLeft | Op::FunnelRight | Op::Permute | Op::Dot4 | Op::Dot2 => {
                return expand(self, op, ty, operands);
            }
            Op::Min if signed => return self.glsl(GLOp::SMin, operands),
            Op::Min => return self.glsl(GLOp::UMin, operands),
            Op::Max if signed => return self.glsl(GLOp::SMax, operands),
            Op::Max => return self.glsl(GLOp::UMax, operands),
            Op::MulHigh if signed => return self.high_half(Opcode::SMulExtended, operands),
            Op::MulHigh => return self.high_half(Opcode::UMulExtended, operands),
            Op::AddSat | Op::SubSat if signed => return expand(self, op, ty, operands),
            Op::AddSat => return self.saturate(Opcode::IAddCarry, ty.scalar.greatest(), operands),
            Op::SubSat => return self.saturate(Opcode::ISubBorrow, 0, operands),
            // Vulkan has the bit instructions for 32 bits only.
            Op::Popcount | Op::Clz | Op::Ctz | Op::Reverse if ty.scalar.bits() > 32 => {
                return expand(self, op, ty, operands);
            }
            Op::Popcount => return self.on_words(operands[0], Self::count_ones),
            Op::Clz => return self.on_words(operands[0], Self::leading_zeros),
            Op::Ctz => return self.on_words(operands[0], Self::trailing_zeros),
            Op::Reverse => return self.on_words(operands[0], Self::reverse),
            Op::Eq if logical => Opcode::LogicalEqual,
            Op::Eq => Opcode::IEqual,
            Op::Ne => Opcode::INotEqual,
            Op::Lt if signed => Opcode::SLessThan,
            Op::Lt => Opcode::ULessThan,
            Op::Le if signed => Opcode::SLessThanEqual,
            Op::Le => Opcode::ULessThanEqual,
            Op::Gt if signed => Opcode::SGreaterThan,
            Op::Gt => Opcode::UGreaterThan,
            Op::Ge if signed => Opcode::SGreaterThanEqual,
            Op::Ge => Opcode::UGreaterThanEqual,
        };
        match op.signature().is_comparison() {
            true => self.apply(opcode, ty.of(Scalar::Bool), operands),
            false => self.apply(opcode, ty, operands),
        }
    }

    pub(super) fn convert(&mut self, value: Value, to: Scalar) -> Value {
        let (from, ty) = (value.data(), value.data().of(to));
        if from == ty {
            value
        } else if to == Scalar::Bool {
            let zero = self.splat(from, 0);
            self.lanewise(Op::Ne, &[value, zero])
        } else if from.scalar == Scalar::Bool {
            let operands = [value, self.splat(ty, 1), self.splat(ty, 0)];
            self.apply(Opcode::Select, ty, &operands)
        } else if from.scalar.bits() == to.bits() {
            self.reinterpret(value, ty)
        } else if from.scalar.is_signed() {
            self.apply(Opcode::SConvert, ty, &[value])
        } else {
            // The result of OpUConvert must be of an unsigned type.
            let unsigned = self.apply(Opcode::UConvert, ty.of(to.unsigned()), &[value]);
            self.reinterpret(unsigned, ty)
        }
    }

    /// OpBitcast must change the type.
    pub(super) fn reinterpret(&mut self, value: Value, to: Data) -> Value {
        match value.data() == to {
            true => value,
            false => self.apply(Opcode::Bitcast, to, &[value]),
        }
    }

    fn exact(&mut self, opcode: Opcode, operands: &[Value]) -> Value {
        let result = self.apply(opcode, operands[0].ty, operands);
        let promise = match result.data().scalar.is_signed() {
            true => Decoration::NoSignedWrap,
            false => Decoration::NoUnsignedWrap,
        };
        self.decorate(result.id, promise, None);
        result
    }

    fn high_half(&mut self, opcode: Opcode, operands: &[Value]) -> Value {
        let product = self.pair(opcode, operands);
        self.member(operands[0].data(), product, 1)
    }

    /// Gives `limit` in the lanes where the instruction reports a carry or a borrow.
    fn saturate(&mut self, opcode: Opcode, limit: i128, operands: &[Value]) -> Value {
        let ty = operands[0].data();
        let pair = self.pair(opcode, operands);
        let [wrapped, carry] = [0, 1].map(|position| self.member(ty, pair, position));
        let overflowed = self.convert(carry, Scalar::Bool);
        let limit = self.splat(ty, limit);
        self.apply(Opcode::Select, ty, &[overflowed, limit, wrapped])
    }

    /// Runs `write` on 32-bit lanes, zero-extended if need be, and tells it their former width.
    fn on_words(&mut self, value: Value, write: fn(&mut Self, Value, u32) -> Value) -> Value {
        let scalar = value.data().scalar;
        let mut words = value;
        if scalar.bits() < 32 {
            let unsigned = self.convert(value, scalar.unsigned());
            words = self.convert(unsigned, Scalar::U32);
        }
        let result = write(self, words, scalar.bits());
        self.convert(result, scalar)
    }

    fn count_ones(&mut self, words: Value, _width: u32) -> Value {
        self.apply(Opcode::BitCount, words.ty, &[words])
    }

    /// FindUMsb gives -1 for zero, which makes the count the width.
    fn leading_zeros(&mut self, words: Value, width: u32) -> Value {
        let highest = self.glsl(GLOp::FindUMsb, &[words]);
        let top = self.splat(words.data(), width - 1);
        self.lanewise(Op::Sub, &[top, highest])
    }

    /// FindILsb gives -1 for zero, which as an unsigned number exceeds the width.
    fn trailing_zeros(&mut self, words: Value, width: u32) -> Value {
        let lowest = self.glsl(GLOp::FindILsb, &[words]);
        let width = self.splat(words.data(), width);
        self.glsl(GLOp::UMin, &[lowest, width])
    }

    fn reverse(&mut self, words: Value, width: u32) -> Value {
        let reversed = self.apply(Opcode::BitReverse, words.ty, &[words]);
        if width == 32 {
            return reversed;
        }
        let spare = self.splat(words.data(), 32 - width);
        self.lanewise(Op::Shr, &[reversed, spare])
    }
}

impl Lanewise for Module {
    type Value = Value;

    fn constant(&mut self, constant: &Constant) -> Value {
        Module::constant(self, constant)
    }

    fn basic(&mut self, op: Op, _: Data, operands: &[Value]) -> Value {
        self.lanewise(op, operands)
    }

    fn cast(&mut self, _: Data, to: Scalar, value: Value) -> Value {
        self.convert(value, to)
    }

    fn select(&mut self, ty: Data, operands: [Value; 3]) -> Value {
        self.apply(Opcode::Select, ty, &operands)
    }
}
