//! Shuffles, votes and reductions.

use warpsmith_reference::{Collective, Op};

use super::code::Code;
use super::instruction::{Class, Effect, Operand, stored_type};
use crate::warp::{Exchange, REDUX};

pub(super) fn instruction(code: &mut Code, exchange: &Exchange<Operand>) -> Option<Operand> {
    let Exchange { op, scalar, .. } = *exchange;
    let mut sources = exchange.operands.clone();
    let (class, opcode) = match (op, op.reduction()) {
        (_, Some(_)) if !code.target.is_at_least(REDUX) => return None,
        (_, Some(op @ (Op::And | Op::Or | Op::Xor))) => {
            (Class::B32, format!("redux.sync.{op}.b32"))
        }
        (_, Some(op)) => (
            Class::B32,
            format!("redux.sync.{op}.{}", stored_type(scalar)),
        ),
        (Collective::Any, _) => (Class::Pred, "vote.sync.any.pred".to_owned()),
        (Collective::All, _) => (Class::Pred, "vote.sync.all.pred".to_owned()),
        (Collective::Ballot, _) => (Class::B32, "vote.sync.ballot.b32".to_owned()),
        _ => {
            let (mode, segments) = exchange.shuffle_mode()?;
            sources.push(Operand::immediate(segments));
            (Class::B32, format!("shfl.sync.{mode}.b32"))
        }
    };
    sources[0] = code.in_register(Class::of(scalar), sources[0]).into();
    sources.push(exchange.members(code));
    Some(code.compute_with(Effect::State, class, opcode, &sources))
}
