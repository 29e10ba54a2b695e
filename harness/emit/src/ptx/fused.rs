//! `@fused`: an operation and its operands as one instruction.

use warpsmith_reference::{Expr, Node, Op, Scalar};

use super::function::Emitter;
use super::instruction::{Class, Operand, arithmetic_type};
use super::value::Value;

/// One instruction that does the work of several nodes, on each lane.
struct Fusion<'a> {
    opcode: String,
    sources: Vec<&'a Expr>,
    /// They follow the sources.
    immediates: Vec<i128>,
}

impl<'a> Fusion<'a> {
    fn new(opcode: String, sources: impl Into<Vec<&'a Expr>>) -> Self {
        Self {
            opcode,
            sources: sources.into(),
            immediates: Vec::new(),
        }
    }
}

impl Emitter<'_> {
    /// `None` if no instruction fits.
    pub fn fused(&mut self, expr: &Expr) -> Option<Value> {
        let scalar = expr.ty.data().scalar;
        let rules = [
            multiply_add,
            widening,
            bit_field,
            insertion,
            logic,
            combined_test,
        ];
        let fusion = rules.into_iter().find_map(|rule| rule(expr))?;
        let sources = fusion.sources.iter().map(|source| self.expression(source));
        let sources: Vec<Value> = sources.collect();
        Some(self.code.each_lane(scalar, &sources, |code, lanes| {
            let mut operands = lanes.to_vec();
            operands.extend(fusion.immediates.iter().copied().map(Operand::Immediate));
            let result = code.compute(Class::of(scalar), &fusion.opcode, &operands);
            code.normalise(scalar, result)
        }))
    }
}

fn binary(expr: &Expr) -> Option<(Op, &Expr, &Expr)> {
    match (&expr.node, expr.operands.as_slice()) {
        (&Node::Lanewise(op), [a, b]) => Some((op, a, b)),
        _ => None,
    }
}

/// The bits that every lane of a constant has.
fn splat(expr: &Expr) -> Option<u64> {
    let lanes = &expr.as_constant()?.lanes;
    lanes.iter().all(|&x| x == lanes[0]).then_some(lanes[0])
}

/// The factors of a product that were both extended from one type of half the width.
fn narrow_factors(expr: &Expr) -> Option<(Scalar, [&Expr; 2])> {
    let (Op::Mul | Op::MulExact, a, b) = binary(expr)? else {
        return None;
    };
    let (Node::Cast(wide), Node::Cast(_)) = (&a.node, &b.node) else {
        return None;
    };
    let (a, b) = (&a.operands[0], &b.operands[0]);
    let narrow = a.ty.data().scalar;
    let fits = a.ty == b.ty && narrow.bits() >= 16 && 2 * narrow.bits() == wide.bits();
    fits.then_some((narrow, [a, b]))
}

fn widening(expr: &Expr) -> Option<Fusion<'_>> {
    let (narrow, factors) = narrow_factors(expr)?;
    let opcode = format!("mul.wide.{}", arithmetic_type(narrow));
    Some(Fusion::new(opcode, factors))
}

fn multiply_add(expr: &Expr) -> Option<Fusion<'_>> {
    let (Op::Add | Op::AddExact, a, b) = binary(expr)? else {
        return None;
    };
    let scalar = expr.ty.data().scalar;
    [(a, b), (b, a)].into_iter().find_map(|(product, addend)| {
        let (part, scalar, [x, y]) = match (narrow_factors(product), binary(product)?) {
            (Some((narrow, factors)), _) => ("wide", narrow, factors),
            (None, (Op::Mul | Op::MulExact, x, y)) => ("lo", scalar, [x, y]),
            (None, (Op::MulHigh, x, y)) if scalar.bits() > 8 => ("hi", scalar, [x, y]),
            _ => return None,
        };
        let opcode = format!("mad.{part}.{}", arithmetic_type(scalar));
        Some(Fusion::new(opcode, [x, y, addend]))
    })
}

/// `x >> position & ones`, or `x << left >> right`, with constants that keep the field within `x`.
fn bit_field(expr: &Expr) -> Option<Fusion<'_>> {
    let (outer, shifted, constant) = binary(expr)?;
    let (inner, source, distance) = binary(shifted)?;
    let (constant, distance) = (splat(constant)?, splat(distance)?);
    let scalar = expr.ty.data().scalar;
    let bits = u64::from(scalar.bits());
    if bits < 32 || distance >= bits {
        return None;
    }
    let (scalar, position, length) = match (outer, inner) {
        (Op::And, Op::Shr) if constant.trailing_ones() == constant.count_ones() => {
            (scalar.unsigned(), distance, constant.count_ones().into())
        }
        (Op::Shr, Op::Shl) if (distance..bits).contains(&constant) => {
            (scalar, constant - distance, bits - constant)
        }
        _ => return None,
    };
    (position + length <= bits).then(|| Fusion {
        immediates: vec![position.into(), length.into()],
        ..Fusion::new(format!("bfe.{}", arithmetic_type(scalar)), [source])
    })
}

/// `x & !field | y << position & field`, where the field is a run of ones from that position.
fn insertion(expr: &Expr) -> Option<Fusion<'_>> {
    let (Op::Or, kept, inserted) = binary(expr)? else {
        return None;
    };
    let ((Op::And, base, others), (Op::And, shifted, field)) = (binary(kept)?, binary(inserted)?)
    else {
        return None;
    };
    let (Op::Shl, source, position) = binary(shifted)? else {
        return None;
    };
    let (scalar, field) = (expr.ty.data().scalar, splat(field)?);
    let (start, length) = (field.trailing_zeros(), field.count_ones());
    let is_run = length > 0 && (field >> start).trailing_ones() == length;
    let fits = splat(position)? == start.into() && splat(others)? ^ field == scalar.mask();
    (is_run && fits && scalar.bits() >= 32).then(|| Fusion {
        immediates: vec![start.into(), length.into()],
        ..Fusion::new(format!("bfi.{}", Class::of(scalar)), [source, base])
    })
}

/// Nested bitwise operations on up to three different 32-bit inputs.
fn logic(expr: &Expr) -> Option<Fusion<'_>> {
    let fits = expr.ty.data().scalar.bits() == 32 && is_bitwise(expr);
    if !fits || !expr.operands.iter().any(is_bitwise) {
        return None;
    }
    (1..=3).rev().find_map(|depth| {
        let mut inputs = Vec::new();
        let table = truth_table(expr, depth, &mut inputs)?;
        inputs.resize(3, inputs[0]);
        Some(Fusion {
            immediates: vec![table.into()],
            ..Fusion::new("lop3.b32".into(), inputs)
        })
    })
}

fn is_bitwise(expr: &Expr) -> bool {
    matches!(
        expr.node,
        Node::Lanewise(Op::And | Op::Or | Op::Xor | Op::Not)
    )
}

/// The table of `lop3` is the function's value on three fixed patterns, one for each input.
/// What lies more than `depth` operations down counts as an input.
fn truth_table<'a>(expr: &'a Expr, depth: u32, inputs: &mut Vec<&'a Expr>) -> Option<u64> {
    if let Node::Lanewise(op) = expr.node
        && is_bitwise(expr)
        && depth > 0
    {
        let column = |operand| Some(vec![truth_table(operand, depth - 1, inputs)?]);
        let columns: Option<Vec<_>> = expr.operands.iter().map(column).collect();
        return Some(op.apply(Scalar::U8, &columns?).ok()?[0]);
    }
    if !inputs.contains(&expr) {
        inputs.push(expr);
    }
    let position = inputs.iter().position(|&input| input == expr)?;
    [0xf0, 0xcc, 0xaa].get(position).copied()
}

/// A comparison of integers, combined with another predicate.
fn combined_test(expr: &Expr) -> Option<Fusion<'_>> {
    let (combine @ (Op::And | Op::Or | Op::Xor), a, b) = binary(expr)? else {
        return None;
    };
    [(a, b), (b, a)].into_iter().find_map(|(test, other)| {
        let (op, x, y) = binary(test)?;
        let scalar = x.ty.data().scalar;
        (op.signature().is_comparison() && scalar.is_integer()).then(|| {
            let opcode = format!("setp.{op}.{combine}.{}", arithmetic_type(scalar));
            Fusion::new(opcode, [x, y, other])
        })
    })
}
