//! Operations on one lane.
//!
//! A term has the lane's value, and a type that promotes as the lane's type does. So an 8-bit lane
//! may be an `int` expression, and needs a cast only where its result can leave the range.

use warpsmith_reference::{Constant, Data, Op, Scalar};

use super::Dialect;
use super::term::{Shape, Term};
use super::types::promoted;
use crate::expand::{Lanewise, expand};

/// The C operator that is nearest to `op`.
pub(super) fn symbol(op: Op) -> Option<&'static str> {
    use Op::*;
    Some(match op {
        Add | AddExact => "+",
        Sub | SubExact => "-",
        Mul | MulExact => "*",
        Div => "/",
        Rem => "%",
        And => "&",
        Or => "|",
        Xor => "^",
        Shl => "<<",
        Shr => ">>",
        Eq => "==",
        Ne => "!=",
        Lt => "<",
        Le => "<=",
        Gt => ">",
        Ge => ">=",
        _ => return None,
    })
}

pub(super) fn cast(from: Scalar, to: Scalar, value: &Term) -> Term {
    match to.least() <= from.least() && from.greatest() <= to.greatest() {
        true => value.widen(to),
        false => value.convert(to),
    }
}

pub(super) fn operation(dialect: Dialect, op: Op, scalar: Scalar, operands: &[Term]) -> Term {
    let own = operator(op, scalar, operands).or_else(|| intrinsic(dialect, op, scalar, operands));
    own.unwrap_or_else(|| expanded(op, scalar, operands))
}

pub(super) fn expanded(op: Op, scalar: Scalar, operands: &[Term]) -> Term {
    expand(&mut Scalars, op, scalar.into(), operands)
}

fn operator(op: Op, scalar: Scalar, operands: &[Term]) -> Option<Term> {
    use Op::*;
    let a = &operands[0];
    let b = operands.get(1).unwrap_or(a);
    // Where `int` could overflow or shift a negative number, the operator is applied unsigned.
    let is_safe = match scalar {
        Scalar::I32 | Scalar::I64 => false,
        Scalar::I8 | Scalar::I16 => op != Shl,
        Scalar::U16 => op != Mul,
        _ => true,
    };
    let wrapping = |term: &Term| match is_safe {
        true => term.clone(),
        false => term.convert(promoted(scalar).unsigned()),
    };
    Some(match (op, scalar) {
        (And, Scalar::Bool) => a.op("&&", b),
        (Or, Scalar::Bool) => a.op("||", b),
        (Xor, Scalar::Bool) => a.op("!=", b),
        (Not, Scalar::Bool) => a.prefix('!'),
        (Not, Scalar::U8 | Scalar::U16) => a.prefix('~').convert(scalar),
        (Not, _) => a.prefix('~'),
        (Neg, _) => wrapping(a).prefix('-').convert(scalar),
        (Abs, _) if !scalar.is_signed() => a.clone(),
        (Add | Sub | Mul, _) if !is_safe => {
            // The unsigned left operand converts the right one. Of a literal's sign, nvcc warns.
            let b = match b.shape {
                Shape::Literal(..0) => wrapping(b),
                Shape::Cast if b.operands[0].scalar() == scalar.unsigned() => b.implicit(scalar),
                _ => b.clone(),
            };
            wrapping(a).op(symbol(op)?, &b).convert(scalar)
        }
        (Add | Sub | Mul | Shl, _) => wrapping(a).op(symbol(op)?, b).convert(scalar),
        _ if op.signature().is_comparison() => a.binary(Scalar::Bool, symbol(op)?, b),
        _ => a.op(symbol(op)?, b),
    })
}

fn intrinsic(dialect: Dialect, op: Op, scalar: Scalar, operands: &[Term]) -> Option<Term> {
    use Op::*;
    use Scalar::{I32, U32};
    let a = &operands[0];
    let b = operands.get(1).unwrap_or(a);
    let (bits, wide) = (scalar.bits(), promoted(scalar));
    let (word, spare) = (wide.unsigned(), wide.bits() - bits);
    let call = |result: Scalar, name: &str, arguments: &[&Term]| {
        let arguments: Vec<_> = arguments.iter().map(|term| term.implicit(word)).collect();
        Term::call(result, name, &arguments.iter().collect::<Vec<_>>())
    };
    let of_bits = |result: Scalar, stem: &str, operand: &Term| {
        let suffix = if bits == 64 { "ll" } else { "" };
        call(result, &format!("__{stem}{suffix}"), &[operand])
    };
    let zero_extended = || a.convert(scalar.unsigned());
    let less_spare = |term: Term, symbol| match spare {
        0 => term,
        _ => term.op(symbol, &Term::int(spare)),
    };
    let pick = |op, a: &Term, b: &Term| operation(dialect, op, wide, &[a.clone(), b.clone()]);
    Some(match op {
        Min | Max if dialect == Dialect::Nvrtc => Term::call(wide, &op.to_string(), &[a, b]),
        // `abs` of the least `int` is undefined, so it serves only narrower lanes.
        Abs if bits < 32 && dialect == Dialect::Nvrtc => {
            Term::call(I32, "abs", &[a]).convert(scalar)
        }
        AddSat | SubSat if bits < 32 => {
            let exact = a.op(if op == AddSat { "+" } else { "-" }, b);
            let raised = pick(Max, &exact, &Term::int(scalar.least()));
            pick(Min, &raised, &Term::int(scalar.greatest()))
        }
        MulHigh if bits >= 32 => {
            let sign = if scalar.is_signed() { "" } else { "u" };
            let width = if bits == 64 { "64" } else { "" };
            call(scalar, &format!("__{sign}mul{width}hi"), &[a, b])
        }
        FunnelLeft | FunnelRight if bits == 32 => {
            let side = if op == FunnelLeft { 'l' } else { 'r' };
            call(U32, &format!("__funnelshift_{side}"), &[b, a, &operands[2]]).convert(scalar)
        }
        Permute => call(U32, "__byte_perm", &[a, b, &operands[2]]).convert(scalar),
        // The operands' types choose among the overloads.
        Dot4 | Dot2 if dialect == Dialect::Nvrtc => {
            let name = if op == Dot4 { "__dp4a" } else { "__dp2a_lo" };
            let [a, b, c] = [0, 1, 2].map(|k| operands[k].convert(scalar));
            Term::call(scalar, name, &[&a, &b, &c])
        }
        Popcount => of_bits(I32, "popc", &zero_extended()).widen(scalar),
        Clz => less_spare(of_bits(I32, "clz", &zero_extended()), "-").widen(scalar),
        Ctz => {
            let stopped = match spare {
                0 => a.clone(),
                _ => a.op("|", &Term::int(1 << bits)),
            };
            of_bits(I32, "clz", &of_bits(word, "brev", &stopped)).widen(scalar)
        }
        Reverse => less_spare(of_bits(word, "brev", a), ">>").convert(scalar),
        _ => return None,
    })
}

pub(super) struct Scalars;

impl Lanewise for Scalars {
    type Value = Term;

    fn constant(&mut self, constant: &Constant) -> Term {
        Term::literal(constant.scalar, constant.lanes[0])
    }

    fn basic(&mut self, op: Op, ty: Data, operands: &[Term]) -> Term {
        operator(op, ty.scalar, operands).expect("C has every basic operation")
    }

    fn cast(&mut self, from: Data, to: Scalar, value: Term) -> Term {
        cast(from.scalar, to, &value)
    }

    fn select(&mut self, _: Data, [condition, a, b]: [Term; 3]) -> Term {
        condition.choose(Shape::Select, &a, &b)
    }
}
