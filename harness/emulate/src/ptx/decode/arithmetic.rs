//! Decodes scalar arithmetic, logic, comparisons and conversions.

use super::Decoder;
use crate::Trap;
use crate::bits::Int;
use crate::ptx::operation::{Logic, Operation, Overflow, Product, Term};
use crate::ptx::program::{Action, Register, Source};

const U32: Int = Int::U32;

impl Decoder<'_, '_, '_> {
    pub fn arithmetic(&mut self) -> Result<Action, Trap> {
        if let Some(action) = self.lane_arithmetic() {
            return action;
        }
        match self.opcode {
            "addc" | "subc" | "madc" => self.carry_chain(),
            "add" | "sub" | "mad" if self.modifiers.has("cc") => self.carry_chain(),
            "mul" | "mad" | "mul24" | "mad24" => self.multiply(),
            "setp" => self.set_predicate(),
            "set" => self.set(),
            "cvt" => self.convert(),
            "selp" => {
                let ty = self.modifiers.storage()?;
                self.compute(Operation::Select, ty, ty, &[ty, ty, Int::BOOL])
            }
            "slct" => {
                let ty = self.modifiers.storage()?;
                let selector = self.modifiers.require(&[("s32", Int::S32)])?;
                self.compute(Operation::SelectBySign, ty, ty, &[ty, ty, selector])
            }
            _ => self.of_one_type(),
        }
    }

    /// The instructions whose operand types all follow from one type modifier.
    fn of_one_type(&mut self) -> Result<Action, Trap> {
        use Operation::*;
        let ty = self.modifiers.integer()?;
        let modifiers = &mut self.modifiers;
        let overflow = [("wrap", Overflow::Wrap), ("clamp", Overflow::Clamp)];
        let (operation, sources): (_, &[Int]) = match self.opcode {
            "add" if ty.bits == 32 && modifiers.flag("sat") => (AddSaturating, &[ty, ty]),
            "sub" if ty.bits == 32 && modifiers.flag("sat") => (SubtractSaturating, &[ty, ty]),
            "add" => (Add, &[ty, ty]),
            "sub" => (Subtract, &[ty, ty]),
            "sad" => (AddDistance, &[ty, ty, ty]),
            "div" => (Divide, &[ty, ty]),
            "rem" => (Remainder, &[ty, ty]),
            "abs" => (Absolute, &[ty]),
            "neg" => (Negate, &[ty]),
            "min" | "max" => {
                let relu = modifiers.flag("relu");
                match self.opcode {
                    "min" => (Min { relu }, &[ty, ty]),
                    _ => (Max { relu }, &[ty, ty]),
                }
            }
            "and" => (Logic(self::Logic::And), &[ty, ty]),
            "or" => (Logic(self::Logic::Or), &[ty, ty]),
            "xor" => (Logic(self::Logic::Xor), &[ty, ty]),
            "not" => (Not, &[ty]),
            "cnot" => (IsZero, &[ty]),
            "lop3" => (TruthTable, &[ty, ty, ty, U32]),
            "shl" => (ShiftLeft, &[ty, U32]),
            "shr" => (ShiftRight, &[ty, U32]),
            "shf" if modifiers.flag("l") => (FunnelLeft(modifiers.require(&overflow)?), &[U32; 3]),
            "shf" if modifiers.flag("r") => (FunnelRight(modifiers.require(&overflow)?), &[U32; 3]),
            "popc" => (CountOnes, &[ty]),
            "clz" => (LeadingZeros, &[ty]),
            "brev" => (Reverse, &[ty]),
            "bfind" => {
                let as_shift = modifiers.flag("shiftamt");
                (FindHighest { as_shift }, &[ty])
            }
            "bfe" => (ExtractField, &[ty, U32, U32]),
            "bfi" => (InsertField, &[ty, ty, U32, U32]),
            "szext" => (ExtendField(modifiers.require(&overflow)?), &[ty, U32]),
            "bmsk" => (FieldMask(modifiers.require(&overflow)?), &[U32, U32]),
            _ => return Err(modifiers.unsupported()),
        };
        let result = match operation {
            CountOnes | LeadingZeros | FindHighest { .. } => U32,
            _ => ty,
        };
        self.compute(operation, ty, result, sources)
    }

    fn multiply(&mut self) -> Result<Action, Trap> {
        let ty = self.modifiers.integer()?;
        let (product, result) = if self.opcode.ends_with("24") {
            let halves = [("lo", Product::Low24), ("hi", Product::High24)];
            (self.modifiers.require(&halves)?, ty)
        } else if ty.bits <= 32 && self.modifiers.flag("wide") {
            (Product::Low, Int::new(2 * ty.bits, ty.signed))
        } else {
            let halves = [("lo", Product::Low), ("hi", Product::High)];
            (self.modifiers.require(&halves)?, ty)
        };
        if self.opcode.starts_with("mul") {
            return self.compute(Operation::Multiply(product), ty, result, &[ty, ty]);
        }
        let operation = if result == Int::S32 && self.modifiers.flag("sat") {
            Operation::MultiplyAddSaturating(product)
        } else {
            Operation::MultiplyAdd(product)
        };
        self.compute(operation, ty, result, &[ty, ty, result])
    }

    fn carry_chain(&mut self) -> Result<Action, Trap> {
        let ty = self.modifiers.integer()?;
        let (base, carry) = match self.opcode.strip_suffix('c') {
            Some(base) => (base, Source::Register(Register::CARRY, Int::BOOL)),
            None => (self.opcode, Source::Constant(0)),
        };
        let carry_to = if self.modifiers.flag("cc") {
            Register::CARRY
        } else {
            Register::SINK
        };
        let halves = [("lo", Term::LowProduct), ("hi", Term::HighProduct)];
        let term = match base {
            "add" => Term::Added,
            "sub" => Term::Subtracted,
            _ => self.modifiers.require(&halves)?,
        };
        let to = self.destination(ty)?;
        let [a, b] = self.sources(&[ty, ty])?;
        let from = match term {
            Term::Added | Term::Subtracted => [a, b, Source::Constant(0), carry],
            Term::LowProduct | Term::HighProduct => [self.source(ty)?, a, b, carry],
        };
        Ok(Action::Carry {
            term,
            ty,
            to,
            carry_to,
            from,
        })
    }

    fn set_predicate(&mut self) -> Result<Action, Trap> {
        let ty = self.modifiers.integer()?;
        let comparison = self.modifiers.comparison()?;
        let logic = self.modifiers.logic();
        let to = self.paired_destination(Int::BOOL)?;
        Ok(Action::Compare {
            comparison,
            signed: ty.signed,
            logic: logic.unwrap_or(Logic::Or),
            to,
            from: self.sources(&[ty, ty, Int::BOOL][..2 + usize::from(logic.is_some())])?,
        })
    }

    fn set(&mut self) -> Result<Action, Trap> {
        let result = self.modifiers.integer()?;
        let ty = self.modifiers.integer()?;
        let comparison = self.modifiers.comparison()?;
        let logic = self.modifiers.logic();
        let sources = &[ty, ty, Int::BOOL][..2 + usize::from(logic.is_some())];
        let operation = Operation::Set(comparison, logic.unwrap_or(Logic::Or));
        self.compute(operation, ty, result, sources)
    }

    fn convert(&mut self) -> Result<Action, Trap> {
        if self.modifiers.flag("pack") {
            return self.convert_and_pack();
        }
        let to = self.modifiers.integer()?;
        let from = self.modifiers.integer()?;
        let operation = if self.modifiers.flag("sat") {
            let from_signed = from.signed;
            Operation::ConvertSaturating { from_signed }
        } else {
            Operation::Convert
        };
        self.compute(operation, to, to, &[from])
    }
}
