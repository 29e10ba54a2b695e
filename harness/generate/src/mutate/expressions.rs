//! Edits of one expression. Each keeps its type.

use warpsmith_reference::{Expr, Node, Op, Spelling, Stmt};

use crate::builder::Builder;
use crate::constants::constant;

/// The numbers of a statement's subexpressions that are data and part of no address. A changed
/// address nearly always races or leaves its region.
pub(super) fn values(stmt: &Stmt) -> Vec<(usize, &Expr)> {
    fn walk<'a>(expr: &'a Expr, is_address: bool, all: &mut Vec<Option<&'a Expr>>) {
        all.push((!is_address && expr.ty.as_data().is_some()).then_some(expr));
        let addresses = matches!(expr.node, Node::Load(..) | Node::Offset | Node::Fetch(_));
        for (position, operand) in expr.operands.iter().enumerate() {
            walk(operand, is_address || addresses && position < 2, all);
        }
    }
    let mut all = Vec::new();
    for (position, expr) in stmt.expressions().into_iter().enumerate() {
        walk(expr, stmt.access().is_some() && position < 2, &mut all);
    }
    let numbered = all.into_iter().enumerate();
    numbered
        .filter_map(|(at, expr)| Some((at, expr?)))
        .collect()
}

/// Replaces a value that `wanted` accepts. The builder has the scope of its statement.
pub(super) fn replace(
    builder: &mut Builder,
    wanted: impl Fn(&Expr) -> bool,
    change: impl FnOnce(&mut Builder, Expr) -> Option<Expr>,
) -> Option<()> {
    let number = builder.any_statement(|stmt| values(stmt).iter().any(|(_, e)| wanted(e)))?;
    let fitting = values(builder.case.statements()[number]).into_iter();
    let fitting = fitting.filter(|(_, expr)| wanted(expr));
    let (at, old) = builder.dice.any(fitting.take(u16::MAX.into()))?;
    let old = old.clone();
    builder.go_to(number)?;
    let new = change(builder, old)?;
    *builder.case.statement_mut(number)?.subexpression_mut(at)? = new;
    Some(())
}

fn is_operation(expr: &Expr) -> bool {
    matches!(expr.node, Node::Lanewise(_))
}

fn any_constant(builder: &mut Builder, like: &Expr) -> Expr {
    let ty = like.ty.data();
    match builder.dice.percent(40) {
        true => Expr::splat(ty, builder.dice.pick(&[0, 1, -1, 2])),
        false => Expr::of(Node::Constant(constant(builder.dice, ty)), []),
    }
}

/// An operation of the profile that `wanted` accepts.
fn any_operation(builder: &mut Builder, wanted: impl Fn(Op) -> bool) -> Option<Op> {
    let allowed = builder.swarm.allowed;
    let all = Op::ALL.iter().copied();
    let fitting = all.filter(|&op| allowed.contains(op.feature()) && wanted(op));
    builder.dice.any(fitting)
}

pub(super) fn regrow(builder: &mut Builder) -> Option<()> {
    replace(builder, |_| true, |b, old| Some(b.value(old.ty.data())))
}

/// Makes a value the operand of a new operation. Optimisers merge an operation with the one that
/// feeds it mostly where both are of one family and have a constant.
pub(super) fn surround(builder: &mut Builder) -> Option<()> {
    let is_variable = |expr: &Expr| expr.as_constant().is_none();
    replace(builder, is_variable, |b, old| {
        let ty = old.ty.data();
        let family = match old.node {
            Node::Lanewise(inner) if b.dice.percent(50) => Some(inner.feature()),
            _ => None,
        };
        let op = any_operation(b, |op| {
            let keeps_type = op.signature().accepts(ty.scalar) && !op.signature().is_comparison();
            keeps_type && family.is_none_or(|family| family == op.feature())
        })?;
        let mut new = b.operation(op, ty, 0, Some(old));
        if op.arity() > 1 && b.dice.percent(40) {
            new.operands[1] = any_constant(b, &new);
        }
        if b.dice.percent(30) {
            new.operands.reverse();
        }
        Some(new)
    })
}

pub(super) fn change_operation(builder: &mut Builder) -> Option<()> {
    replace(builder, is_operation, |b, mut old| {
        let (scalar, ty) = (old.operands[0].ty.data().scalar, old.ty);
        let compares = old.operands[0].ty != ty;
        let op = any_operation(b, |op| {
            op.signature().accepts(scalar) && op.signature().is_comparison() == compares
        })?;
        while old.operands.len() < op.arity() {
            old.operands.push(b.expression(ty.data().of(scalar), 0));
        }
        old.operands.truncate(op.arity());
        Some(Expr::op(op, old.operands).spelled(old.spellings))
    })
}

/// Lets the compiler see one operand, or all of them.
pub(super) fn make_constant(builder: &mut Builder) -> Option<()> {
    let takes_data = |expr: &Expr| {
        let is_data = |operand: &Expr| operand.ty.as_data().is_some();
        !expr.operands.is_empty() && expr.operands.iter().all(is_data)
    };
    replace(builder, takes_data, |b, mut old| {
        let only = b.dice.percent(70).then(|| b.dice.below(old.operands.len()));
        for (at, operand) in old.operands.iter_mut().enumerate() {
            if only.is_none_or(|only| only == at) {
                *operand = any_constant(b, operand);
            }
        }
        // A constant lane index may be out of range.
        let new = Expr::new(old.node, old.operands).ok()?;
        Some(new.spelled(old.spellings))
    })
}

pub(super) fn change_constant(builder: &mut Builder) -> Option<()> {
    let is_constant = |expr: &Expr| expr.as_constant().is_some();
    replace(builder, is_constant, |b, old| {
        let mut value = old.as_constant()?.clone();
        if b.dice.percent(50) {
            return Some(any_constant(b, &old));
        }
        let lane = b.dice.below(value.lanes.len());
        let near = i128::from(value.lanes[lane]) + b.dice.pick(&[1, -1]);
        value.lanes[lane] = value.scalar.wrap(near);
        Some(Expr::of(Node::Constant(value), []))
    })
}

pub(super) fn keep_operand(builder: &mut Builder) -> Option<()> {
    let has_one = |expr: &Expr| expr.operands.iter().any(|operand| operand.ty == expr.ty);
    replace(builder, has_one, |b, old| {
        let operands = old.operands.into_iter();
        b.dice.any(operands.filter(|operand| operand.ty == old.ty))
    })
}

/// Exchanges two operands, or puts something from within one in place of the other, as in
/// `(a + b) - a`.
pub(super) fn mix_operands(builder: &mut Builder) -> Option<()> {
    let has_two = |expr: &Expr| matches!(&expr.operands[..], [.., a, b] if a.ty == b.ty);
    replace(builder, has_two, |b, mut old| {
        let last = old.operands.len() - 1;
        if b.dice.percent(70) {
            let mut within = Vec::new();
            old.operands[last - 1].walk(&mut |inner| within.push(inner));
            within.retain(|inner| inner.ty == old.operands[last].ty);
            old.operands[last] = b.dice.any(within.into_iter().take(16))?.clone();
        }
        if b.dice.percent(50) {
            old.operands.swap(last - 1, last);
        }
        Some(old)
    })
}

pub(super) fn respell(builder: &mut Builder) -> Option<()> {
    use Spelling::*;
    let is_compound = |expr: &Expr| !expr.operands.is_empty();
    replace(builder, is_compound, |b, mut old| {
        old.spellings ^= b.dice.pick(match old.node {
            Node::Lanewise(_) => &[Packed, Expanded, Fused][..],
            Node::Load(..) => &[Packed, Volatile],
            Node::When => &[Packed, Predicated],
            _ => &[Packed],
        });
        Some(old)
    })
}
