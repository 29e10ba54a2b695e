//! The subgroup operations on 32-bit scalars. A subgroup is a warp.

use rspirv::spirv::{GroupOperation, Op, Scope};

use super::{Decoder, ensure};
use crate::Trap;
use crate::spirv::binary::Raw;
use crate::spirv::program::Action;
use crate::warp::{Exchange, Mode, WARP_SIZE};

pub(super) fn exchange(opcode: Op) -> Option<Exchange> {
    Some(match opcode {
        Op::GroupNonUniformShuffle => Exchange::Shuffle(Mode::Index),
        Op::GroupNonUniformShuffleXor => Exchange::Shuffle(Mode::Butterfly),
        Op::GroupNonUniformBallot => Exchange::Ballot,
        Op::GroupNonUniformIAdd => Exchange::Add,
        Op::GroupNonUniformBitwiseAnd => Exchange::And,
        Op::GroupNonUniformBitwiseOr => Exchange::Or,
        Op::GroupNonUniformBitwiseXor => Exchange::Xor,
        Op::GroupNonUniformSMin => Exchange::Min { signed: true },
        Op::GroupNonUniformUMin => Exchange::Min { signed: false },
        Op::GroupNonUniformSMax => Exchange::Max { signed: true },
        Op::GroupNonUniformUMax => Exchange::Max { signed: false },
        _ => return None,
    })
}

impl Decoder<'_> {
    pub(super) fn subgroup(&mut self, raw: &Raw, exchange: Exchange) -> Result<(), Trap> {
        const CLUSTERED: u32 = GroupOperation::ClusteredReduce as u32;
        let unsupported = || Trap::unsupported("unsupported form of a subgroup operation");
        let ([scope], rest) = raw.split()?;
        let (value, selector, width) = match (exchange, rest) {
            (Exchange::Shuffle(_), &[value, selector]) => (value, Some(selector), WARP_SIZE.into()),
            (Exchange::Ballot, &[value]) => (value, None, WARP_SIZE.into()),
            (_, &[CLUSTERED, value, width]) => (value, None, self.constant(width)?),
            _ => return Err(unsupported()),
        };
        let (value, to) = (self.value(value)?.operand()?, self.value(raw.result)?);
        let fits = (value.lanes, value.ty.bits) == (1, exchange.operand().bits);
        if !fits || self.constant(scope)? != Scope::Subgroup as u64 || width > WARP_SIZE.into() {
            return Err(unsupported());
        }
        ensure(width.is_power_of_two() && to.ty.slots > 0)?;
        let meeting = Action::Subgroup {
            exchange,
            width: width as u32,
            value,
            selector: selector.map(|id| self.value(id)?.scalar()).transpose()?,
        };
        self.act(meeting, to.slots());
        Ok(())
    }
}
