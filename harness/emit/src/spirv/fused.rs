//! `@fused`: the nests of operations that are one instruction.

use rspirv::spirv::{GLOp, Op as Opcode};
use warpsmith_reference::{Expr, Node, Op};

use super::function::Emitter;
use super::module::Value;

/// `count` bits of `base`, from bit `offset` up.
pub(crate) struct Field<'a> {
    pub base: &'a Expr,
    pub offset: u32,
    pub count: u32,
    pub sign_extended: bool,
}

impl Emitter<'_> {
    /// Writes nothing if no instruction fits the expression.
    pub(super) fn fused(&mut self, expr: &Expr) -> Option<Value> {
        if let Some(field) = field(expr) {
            let opcode = match field.sign_extended {
                true => Opcode::BitFieldSExtract,
                false => Opcode::BitFieldUExtract,
            };
            let operands = [
                self.expression(field.base),
                self.module.word(field.offset),
                self.module.word(field.count),
            ];
            return Some(self.module.apply(opcode, expr.ty, &operands));
        }
        let (base, least, greatest) = clamp(expr)?;
        let ty = expr.ty.data();
        let op = match ty.scalar.is_signed() {
            true => GLOp::SClamp,
            false => GLOp::UClamp,
        };
        let operands = [
            self.expression(base),
            self.module.splat(ty, least),
            self.module.splat(ty, greatest),
        ];
        Some(self.module.glsl(op, &operands))
    }
}

/// Matches `op(operand, number)`, where the number is the same constant in every lane.
fn with_number(expr: &Expr, op: Op) -> Option<(&Expr, i128)> {
    if expr.node != Node::Lanewise(op) {
        return None;
    }
    let constant = expr.operands[1].as_constant()?;
    let first = constant.lanes[0];
    let is_splat = constant.lanes.iter().all(|&lane| lane == first);
    is_splat.then(|| (&expr.operands[0], constant.scalar.value(first)))
}

fn shift(expr: &Expr, op: Op) -> Option<(&Expr, u32)> {
    let (operand, distance) = with_number(expr, op)?;
    let in_range = (0..32).contains(&distance);
    in_range.then_some((operand, distance as u32))
}

/// Matches `base >> a & mask` and `base << a >> b`, with or without the inner shift. A field must
/// end within its word, and Vulkan's words have 32 bits.
pub(crate) fn field(expr: &Expr) -> Option<Field<'_>> {
    let scalar = expr.ty.data().scalar;
    if scalar.bits() != 32 {
        return None;
    }
    if let Some((shifted, mask)) = with_number(expr, Op::And) {
        let count = (mask as u32).count_ones();
        let inner = shift(shifted, Op::Shr).filter(|&(_, offset)| offset + count <= 32);
        let (base, offset) = inner.unwrap_or((shifted, 0));
        return ((mask as u32).trailing_ones() == count).then_some(Field {
            base,
            offset,
            count,
            sign_extended: false,
        });
    }
    let (shifted, right) = shift(expr, Op::Shr)?;
    let inner = shift(shifted, Op::Shl).filter(|&(_, left)| left <= right);
    let (base, left) = inner.unwrap_or((shifted, 0));
    Some(Field {
        base,
        offset: right - left,
        count: 32 - right,
        sign_extended: scalar.is_signed(),
    })
}

/// Matches `min` around `max` or the reverse. A clamp is undefined if its bounds cross.
pub(crate) fn clamp(expr: &Expr) -> Option<(&Expr, i128, i128)> {
    let (base, least, greatest) = if let Some((inner, greatest)) = with_number(expr, Op::Min) {
        let (base, least) = with_number(inner, Op::Max)?;
        (base, least, greatest)
    } else {
        let (inner, least) = with_number(expr, Op::Max)?;
        let (base, greatest) = with_number(inner, Op::Min)?;
        (base, least, greatest)
    };
    (least <= greatest).then_some((base, least, greatest))
}
