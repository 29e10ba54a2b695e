//! Shuffles, votes and reductions.

use warpsmith_reference::{Collective, Data};

use super::code::Code;
use super::value::Value;
use crate::warp::{Exchange, REDUX};

pub(super) fn instruction(code: &mut Code, exchange: &Exchange<Value>, sm: u32) -> Option<Value> {
    let op = exchange.op;
    if op.reduction().is_some() && sm < REDUX {
        return None;
    }
    let mut arguments = vec![exchange.members(code)];
    arguments.extend_from_slice(&exchange.operands);
    let (result, name) = match (op, exchange.redux_mode()) {
        (_, Some(mode)) => {
            arguments.reverse();
            (Data::U32, format!("redux.sync.{mode}"))
        }
        (Collective::Any, _) => (Data::BOOL, "vote.any.sync".to_owned()),
        (Collective::All, _) => (Data::BOOL, "vote.all.sync".to_owned()),
        (Collective::Ballot, _) => (Data::U32, "vote.ballot.sync".to_owned()),
        _ => {
            let (mode, segments) = exchange.shuffle_mode()?;
            arguments.push(Value::splat(Data::U32.into(), segments));
            (Data::U32, format!("shfl.sync.{mode}.i32"))
        }
    };
    Some(code.intrinsic(result.into(), &format!("llvm.nvvm.{name}"), &arguments))
}
