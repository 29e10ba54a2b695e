//! Computes an operation in another type, or from other operations.

use warpsmith_reference::{Expr, Node, Op, Scalar};

use super::apply::Context;

fn integer_operation(expr: &Expr) -> Option<(Op, Scalar)> {
    let Node::Lanewise(op) = expr.node else {
        return None;
    };
    let scalar = expr.operands[0].ty.data().scalar;
    scalar.is_integer().then_some((op, scalar))
}

/// `op(value, constant)`
fn with(op: Op, value: Expr, constant: i128) -> Expr {
    let constant = Expr::splat(value.ty.data(), constant);
    Expr::op(op, [value, constant])
}

fn operands_as(expr: &Expr, scalar: Scalar) -> Vec<Expr> {
    let operands = expr.operands.iter().cloned();
    operands.map(|operand| operand.cast(scalar)).collect()
}

pub(super) fn other_sign(expr: &Expr) -> Option<Expr> {
    use Op::*;
    let (op, scalar) = integer_operation(expr)?;
    let operands = operands_as(expr, Scalar::integer(scalar.bits(), !scalar.is_signed()));
    // Flipping the top bit turns either order into the other.
    let flip = |value| with(Xor, value, 1 << (scalar.bits() - 1));
    let flipped = || Expr::op(op, operands.iter().cloned().map(flip).collect::<Vec<_>>());
    let result = match op {
        Lt | Le | Gt | Ge => flipped(),
        Min | Max => flip(flipped()),
        AddExact => Expr::op(Add, operands),
        SubExact => Expr::op(Sub, operands),
        MulExact => Expr::op(Mul, operands),
        Add | Sub | Mul | Neg | And | Or | Xor | Not | Shl | FunnelLeft | FunnelRight
        | Popcount | Clz | Ctz | Reverse | Permute | Eq | Ne => Expr::op(op, operands),
        Div | Rem | FloorDiv | FloorMod | Abs | Shr | MulHigh | AddSat | SubSat | Dot4 | Dot2 => {
            return None;
        }
    };
    Some(result.cast(expr.ty.data().scalar))
}

pub(super) fn widen(expr: &Expr, context: &Context) -> Option<Expr> {
    use Op::*;
    let (op, scalar) = integer_operation(expr).filter(|(_, scalar)| scalar.bits() < 64)?;
    // A signed type holds every difference, and only an unsigned one every unsigned product.
    let signed = scalar.is_signed() || !matches!(op, Mul | MulExact | MulHigh);
    let wide = Scalar::integer((2 * scalar.bits()).max(32), signed);
    let mut operands = operands_as(expr, wide);
    // Otherwise the compiler would narrow the operation again.
    operands[0] = context.opaque(operands[0].clone());

    let (bits, spare) = (scalar.bits().into(), (wide.bits() - scalar.bits()).into());
    let clamp = |value| with(Min, with(Max, value, scalar.least()), scalar.greatest());
    let own_bits = || with(And, operands[0].clone(), scalar.mask().into());
    let result = match op {
        MulHigh => with(Shr, Expr::op(Mul, operands), bits),
        AddSat => clamp(Expr::op(Add, operands)),
        SubSat => clamp(Expr::op(Sub, operands)),
        Popcount => Expr::op(op, [own_bits()]),
        // Some profiles forbid shifting a negative value.
        Shl if scalar.is_signed() => Expr::op(op, [own_bits(), operands[1].clone()]),
        Clz => with(Sub, Expr::op(op, [own_bits()]), spare),
        Ctz => Expr::op(op, [with(Or, own_bits(), 1 << bits)]),
        Reverse => with(Shr, Expr::op(op, operands), spare),
        FunnelLeft | FunnelRight | Permute | Dot4 | Dot2 => return None,
        Add | Sub | Mul | AddExact | SubExact | MulExact | Div | Rem | FloorDiv | FloorMod
        | Neg | Abs | And | Or | Xor | Not | Shl | Shr | Min | Max | Eq | Ne | Lt | Le | Gt
        | Ge => Expr::op(op, operands),
    };
    Some(result.cast(expr.ty.data().scalar))
}

pub(super) fn restate(expr: &Expr, context: &mut Context) -> Option<Expr> {
    use Op::*;
    let not = |value: &Expr| Expr::op(Not, [value.clone()]);
    let op = match (&expr.node, expr.operands.as_slice()) {
        (Node::Select | Node::When, [condition, a, b]) => {
            let operands = [not(condition), b.clone(), a.clone()];
            return Some(Expr::of(expr.node.clone(), operands).spelled(expr.spellings));
        }
        (Node::Lanewise(op), _) => *op,
        _ => return None,
    };
    let operands = match op {
        Min | Max | Abs | Rem | FloorMod => context.share_all(&expr.operands)?,
        _ => expr.operands.clone(),
    };
    let (a, b) = (&operands[0], &operands[operands.len() - 1]);
    let of = |op, a: &Expr, b: &Expr| Expr::op(op, [a.clone(), b.clone()]);
    let select =
        |condition, a: &Expr, b: &Expr| Expr::of(Node::Select, [condition, a.clone(), b.clone()]);
    let remainder = |divide| of(Sub, a, &of(Mul, &of(divide, a, b), b));
    Some(match op {
        Lt => of(Gt, b, a),
        Le => of(Ge, b, a),
        Gt => of(Lt, b, a),
        Ge => of(Le, b, a),
        Eq => not(&of(Ne, a, b)),
        Ne => not(&of(Eq, a, b)),
        // A compiler that saw the same value compared and chosen would fold these straight back.
        Min => select(of(Lt, &context.opaque(a.clone()), b), a, b),
        Max => select(of(Gt, &context.opaque(a.clone()), b), a, b),
        Abs => select(
            with(Lt, context.opaque(a.clone()), 0),
            &Expr::op(Neg, [a.clone()]),
            a,
        ),
        Neg => with(Add, not(a), 1),
        Not => with(Xor, a.clone(), -1),
        And => not(&of(Or, &not(a), &not(b))),
        Or => not(&of(And, &not(a), &not(b))),
        Add => not(&of(Sub, &not(a), b)),
        Sub => not(&of(Add, &not(a), b)),
        AddExact => of(Add, a, b),
        SubExact => of(Sub, a, b),
        MulExact => of(Mul, a, b),
        Rem => remainder(Div),
        FloorMod => remainder(FloorDiv),
        _ => return None,
    })
}
