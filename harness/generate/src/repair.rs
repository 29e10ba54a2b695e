//! Repairs the one operation that the interpreter objects to, until it objects to none.
//!
//! Guarding every operation would be simpler, but guards hide the patterns that optimisers get
//! wrong. An operation that is defined for the values that it really sees stays bare.

use std::cmp::Reverse;

use warpsmith_reference::{
    Act, Action, Case, Data, Expr, Node, Op, Profile, Solved, Stmt, Undefined, check, interpret,
    limits, survey,
};

use crate::dice::Dice;
use crate::{Error, Generated, Policy};

/// Both are per statement of the policy's size. A loop that runs longer has surely run away.
const STEPS: u32 = 24;
const REPAIRS: u32 = 2;
/// Beyond this size one run finds many repairs. A run for each would cost the square of the size.
const LARGE: usize = 100;

pub(crate) fn repair(
    mut case: Case,
    profile: &Profile,
    policy: &Policy,
    dice: &mut Dice,
) -> Result<Generated, Error> {
    let size = policy.statements.max(20) as u32;
    let steps = profile.steps.min(STEPS * size);
    let profile = Profile { steps, ..*profile };
    let (mut repairs, mut previous) = (0, Vec::new());
    loop {
        let checked = check(case)?;
        let run = match policy.statements > LARGE {
            true => survey(&checked, &profile),
            false => interpret(&checked, &profile).map_err(|undefined| vec![undefined]),
        };
        let mut acts = match run {
            Ok(expected) => {
                return Ok(Generated {
                    solved: Solved {
                        case: checked,
                        expected,
                    },
                    repairs,
                    discarded: 0,
                });
            }
            Err(acts) => acts,
        };
        case = checked.into_case();
        let certain = acts[0].clone();
        // A repair renumbers only the expressions after it.
        acts.sort_by_key(|one| Reverse((one.site.statement, one.site.expression)));
        for undefined in &acts {
            let again = previous.contains(&(undefined.site, undefined.act));
            let repaired = repair_one(&mut case, undefined, again, dice);
            repairs += 1;
            if repaired.is_none() && *undefined == certain || repairs > REPAIRS * size {
                return Err(Error::Unrepaired(certain));
            }
            let stmt = case.statement_mut(undefined.site.statement);
            let expressions = stmt.into_iter().flat_map(|stmt| stmt.expressions());
            if expressions.map(height).max() > Some(limits::NESTING) {
                return Err(Error::Unrepaired(certain));
            }
        }
        previous = acts.iter().map(|one| (one.site, one.act)).collect();
    }
}

fn repair_one(case: &mut Case, undefined: &Undefined, again: bool, dice: &mut Dice) -> Option<()> {
    let Undefined { site, act, .. } = *undefined;
    let stmt = case.statement_mut(site.statement);
    let stmt = stmt.expect("the site is in the case");
    match (site.expression).and_then(|number| stmt.subexpression_mut(number)) {
        Some(expr) => repair_expression(expr, act, again, dice),
        None => repair_statement(stmt, act),
    }
}

fn height(expr: &Expr) -> usize {
    1 + expr.operands.iter().map(height).max().unwrap_or(0)
}

/// Replaces `value` with `op(value, number)`.
fn apply(op: Op, value: &mut Expr, number: i128) {
    let number = Expr::splat(value.ty.data(), number);
    let operand = std::mem::replace(value, number.clone());
    *value = Expr::op(op, [operand, number]);
}

/// `again` says that the last repair was of the same act at the same place, and did not help.
fn repair_expression(expr: &mut Expr, act: Act, again: bool, dice: &mut Dice) -> Option<()> {
    let operands = &mut expr.operands;
    match (&mut expr.node, act) {
        (Node::Lanewise(op), _) => repair_operation(op, operands, act, again, dice)?,
        (Node::Ramp(_), Act::Overflow) => {
            let mask = i128::from(operands[0].ty.data().scalar.mask() >> 6);
            (operands.iter_mut()).for_each(|operand| apply(Op::And, operand, mask));
        }
        (Node::Extract | Node::Insert, Act::NoSuchLane) => {
            let lanes = operands[0].ty.lanes() as i128;
            apply(
                Op::And,
                &mut operands[1],
                if lanes == 3 {
                    dice.pick(&[1, 2])
                } else {
                    lanes - 1
                },
            );
        }
        (Node::Load(..) | Node::Offset, Act::OutOfBounds) if !again => {
            apply(Op::And, &mut operands[1], dice.pick(&[1, 3, 7]));
        }
        (Node::Offset, Act::OutOfBounds) => *expr = operands.swap_remove(0),
        (Node::Load(ty, _), Act::OutOfBounds) => {
            let zero = Expr::splat(Data::U32, 0);
            match operands[1] == zero {
                true => *expr = Expr::splat(*ty, 1),
                false => operands[1] = zero,
            }
        }
        _ => return None,
    }
    Some(())
}

fn repair_operation(
    op: &mut Op,
    operands: &mut [Expr],
    act: Act,
    again: bool,
    dice: &mut Dice,
) -> Option<()> {
    let scalar = operands[0].ty.data().scalar;
    let divides = matches!(op, Op::Div | Op::Rem | Op::FloorDiv | Op::FloorMod);
    match act {
        Act::WideShift => apply(Op::And, &mut operands[1], (scalar.bits() - 1).into()),
        Act::ZeroDivisor => apply(dice.pick(&[Op::Or, Op::Max]), &mut operands[1], 1),
        // Only the least value overflows a division, and it is even.
        Act::Overflow if divides => apply(Op::Or, &mut operands[0], 1),
        Act::NegativeRemainder => {
            apply(Op::And, &mut operands[0], scalar.greatest());
            if operands[1].as_constant().is_none() || again {
                apply(Op::Max, &mut operands[1], 1);
            }
        }
        Act::Overflow if *op == Op::Neg && !scalar.is_signed() => *op = Op::Not,
        Act::Overflow if matches!(op, Op::Neg | Op::Abs) => apply(Op::Or, &mut operands[0], 1),
        Act::Overflow if *op == Op::Shl => {
            let half = scalar.bits() / 2;
            apply(Op::And, &mut operands[0], (1 << half) - 1);
            apply(Op::And, &mut operands[1], (half - 1).into());
        }
        Act::Overflow => {
            // Operands below the square root of the range cannot overflow a sum or a product.
            let multiplies = matches!(op, Op::Mul | Op::MulExact);
            let spare = if multiplies { scalar.bits() / 2 + 1 } else { 2 };
            let mask = i128::from(scalar.mask() >> spare);
            operands
                .iter_mut()
                .for_each(|operand| apply(Op::And, operand, mask));
            if !scalar.is_signed() && matches!(op, Op::Sub | Op::SubExact) {
                apply(Op::Or, &mut operands[0], mask + 1);
            }
        }
        _ => return None,
    }
    Some(())
}

/// Gives a loop that runs too long, or off the end of its type, a short plain range.
fn repair_statement(stmt: &mut Stmt, act: Act) -> Option<()> {
    let (Action::For(counted), Act::Overflow | Act::TooManySteps) = (&mut stmt.action, act) else {
        return None;
    };
    let ty = counted.start.ty.data();
    let (start, step) = (Expr::splat(ty, 0), Expr::splat(ty, 1));
    if (&counted.start, counted.test) == (&start, Op::Lt) {
        return None;
    }
    (counted.start, counted.test, counted.step) = (start, Op::Lt, step);
    apply(Op::And, &mut counted.bound, 3);
    Some(())
}
