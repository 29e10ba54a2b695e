//! Lanewise operations, as operators and built-in functions.

use warpsmith_reference::{Constant, Data, Op, Scalar};

use super::value::Value;
use super::writer::Writer;
use crate::expand::{Lanewise, expand};

/// The operator of an operation on integers whose result has their type, if GLSL has one. It also
/// takes a scalar beside a vector, and has a form that assigns.
pub(super) fn operator(op: Op, scalar: Scalar) -> Option<&'static str> {
    Some(match op {
        _ if scalar == Scalar::Bool => return None,
        Op::Add | Op::AddExact => "+",
        Op::Sub | Op::SubExact => "-",
        Op::Mul | Op::MulExact => "*",
        Op::Div => "/",
        Op::FloorDiv if !scalar.is_signed() => "/",
        // The profile rules out negative operands, on which the two differ.
        Op::Rem | Op::FloorMod => "%",
        Op::And => "&",
        Op::Or => "|",
        Op::Xor => "^",
        Op::Shl => "<<",
        Op::Shr => ">>",
        _ => return None,
    })
}

/// Vectors have functions for it, since their operators compare them as wholes.
pub(super) fn comparison(op: Op, a: &Value, b: &Value) -> Value {
    let (operator, function) = match op {
        Op::Eq => ("==", "equal"),
        Op::Ne => ("!=", "notEqual"),
        Op::Lt => ("<", "lessThan"),
        Op::Le => ("<=", "lessThanEqual"),
        Op::Gt => (">", "greaterThan"),
        Op::Ge => (">=", "greaterThanEqual"),
        _ => unreachable!("`{op}` is no comparison"),
    };
    match a.ty.is_vector() {
        true => Value::call(function, a.ty.of(Scalar::Bool), &[a.clone(), b.clone()]),
        false => a.compare(operator, b),
    }
}

/// Chooses lane by lane.
pub(super) fn mix([condition, a, b]: [Value; 3]) -> Value {
    Value::call("mix", a.ty, &[b, a, condition])
}

fn logical(op: Op, a: &Value, b: &Value) -> Value {
    let all = |truth: bool| Value::splat(a.ty, truth);
    match (op, a.ty.is_vector()) {
        (Op::And, false) => a.infix("&&", b),
        (Op::Or, false) => a.infix("||", b),
        (Op::Xor, false) => a.infix("^^", b),
        (Op::And, true) => mix([a.clone(), b.clone(), all(false)]),
        (Op::Or, true) => mix([a.clone(), all(true), b.clone()]),
        _ => comparison(Op::Ne, a, b),
    }
}

impl Writer<'_> {
    pub(super) fn lanewise(&mut self, op: Op, operands: &[Value]) -> Value {
        let (a, ty) = (&operands[0], operands[0].ty);
        let b = operands.get(1).unwrap_or(a);
        if let Some(operator) = operator(op, ty.scalar) {
            return a.infix(operator, b);
        }
        let (signed, bits) = (ty.scalar.is_signed(), ty.scalar.bits());
        match op {
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => comparison(op, a, b),
            Op::And | Op::Or | Op::Xor => logical(op, a, b),
            Op::Not if ty.scalar.is_integer() => a.prefix("~"),
            Op::Not if ty.is_vector() => Value::call("not", ty, operands),
            Op::Not => a.prefix("!"),
            Op::Neg => a.prefix("-"),
            Op::Abs if signed => Value::call("abs", ty, operands),
            Op::Abs => a.clone(),
            Op::Min => Value::call("min", ty, operands),
            Op::Max => Value::call("max", ty, operands),
            // GLSL has the functions below for 32 bits only.
            Op::MulHigh if bits == 32 => self.high_half(a, b),
            Op::AddSat if ty.scalar == Scalar::U32 => self.saturate("uaddCarry", -1, a, b),
            Op::SubSat if ty.scalar == Scalar::U32 => self.saturate("usubBorrow", 0, a, b),
            Op::Popcount | Op::Clz | Op::Ctz | Op::Reverse if bits <= 32 => on_words(op, a),
            Op::Popcount | Op::Clz | Op::Ctz | Op::Reverse | Op::Permute => {
                self.expanded(op, operands)
            }
            Op::FloorDiv | Op::MulHigh | Op::AddSat | Op::SubSat => self.expanded(op, operands),
            Op::FunnelLeft | Op::FunnelRight | Op::Dot4 | Op::Dot2 => self.expanded(op, operands),
            Op::Add | Op::Sub | Op::Mul | Op::AddExact | Op::SubExact | Op::MulExact => {
                unreachable!("`{op}` has an operator")
            }
            Op::Div | Op::Rem | Op::FloorMod | Op::Shl | Op::Shr => {
                unreachable!("`{op}` has an operator")
            }
        }
    }

    pub(super) fn expanded(&mut self, op: Op, operands: &[Value]) -> Value {
        let bound: Vec<_> = operands.iter().map(|one| self.bind(one.clone())).collect();
        expand(self, op, bound[0].ty, &bound)
    }

    fn high_half(&mut self, a: &Value, b: &Value) -> Value {
        let [high, low] = [(); 2].map(|()| self.temporary(a.ty, None));
        let sign = if a.ty.scalar.is_signed() { 'i' } else { 'u' };
        let (a, b) = (&a.code, &b.code);
        self.line(format!("{sign}mulExtended({a}, {b}, {high}, {low});"));
        high
    }

    /// Gives `limit` in the lanes where the function reports a carry or a borrow.
    fn saturate(&mut self, function: &str, limit: i8, a: &Value, b: &Value) -> Value {
        let carry = self.temporary(a.ty, None);
        let operands = [a.clone(), b.clone(), carry.clone()];
        let wrapped = self.bind(Value::call(function, a.ty, &operands));
        mix([carry.cast(Scalar::Bool), Value::splat(a.ty, limit), wrapped])
    }
}

/// A bit operation on zero-extended 32-bit lanes. The searches give -1 for zero.
fn on_words(op: Op, value: &Value) -> Value {
    let (scalar, bits) = (value.ty.scalar, value.ty.scalar.bits());
    let words = [value.clone().cast(scalar.unsigned()).cast(Scalar::U32)];
    let (unsigned, signed) = (words[0].ty, value.ty.of(Scalar::I32));
    let result = match op {
        Op::Popcount => Value::call("bitCount", signed, &words),
        Op::Clz => {
            let highest = Value::call("findMSB", signed, &words);
            Value::splat(signed, bits - 1).infix("-", &highest)
        }
        Op::Ctz => {
            let lowest = Value::call("findLSB", signed, &words).cast(Scalar::U32);
            Value::call("min", unsigned, &[lowest, Value::splat(Data::U32, bits)])
        }
        _ => match Value::call("bitfieldReverse", unsigned, &words) {
            reversed if bits == 32 => reversed,
            reversed => reversed.infix(">>", &Value::splat(Data::U32, 32 - bits)),
        },
    };
    result.cast(scalar)
}

/// A formula uses its terms several times, so each gets a name.
impl Lanewise for Writer<'_> {
    type Value = Value;

    fn constant(&mut self, constant: &Constant) -> Value {
        Value::constant(constant)
    }

    fn basic(&mut self, op: Op, _: Data, operands: &[Value]) -> Value {
        let value = self.lanewise(op, operands);
        self.bind(value)
    }

    fn cast(&mut self, _: Data, to: Scalar, value: Value) -> Value {
        self.bind(value.cast(to))
    }

    fn select(&mut self, _: Data, operands: [Value; 3]) -> Value {
        self.bind(mix(operands))
    }
}
