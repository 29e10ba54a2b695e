//! Warp operations as subgroup operations. A group is a cluster of the subgroup.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, GroupOperation, Op as Opcode, Scope};
use warpsmith_reference::{Collective, Data, Op, Scalar};

use super::module::{Module, Value};
use crate::warp::Exchange;

pub(super) fn instruction(module: &mut Module, exchange: &Exchange<Value>) -> Option<Value> {
    use Capability::{GroupNonUniformBallot, GroupNonUniformClustered, GroupNonUniformShuffle};
    let (value, signed) = (exchange.operands[0], exchange.scalar.is_signed());
    let (capability, opcode, last) = match exchange.op {
        Collective::Shuffle => {
            let source = exchange.source(module);
            (
                GroupNonUniformShuffle,
                Opcode::GroupNonUniformShuffle,
                source,
            )
        }
        Collective::ShuffleXor => {
            let mask = exchange.operands[1];
            (
                GroupNonUniformShuffle,
                Opcode::GroupNonUniformShuffleXor,
                mask,
            )
        }
        Collective::Ballot => {
            module.require(GroupNonUniformBallot);
            return Some(ballot(module, value, exchange.thread));
        }
        op => {
            let opcode = match op.reduction()? {
                Op::Add => Opcode::GroupNonUniformIAdd,
                Op::And => Opcode::GroupNonUniformBitwiseAnd,
                Op::Or => Opcode::GroupNonUniformBitwiseOr,
                Op::Xor => Opcode::GroupNonUniformBitwiseXor,
                Op::Min if signed => Opcode::GroupNonUniformSMin,
                Op::Min => Opcode::GroupNonUniformUMin,
                _ if signed => Opcode::GroupNonUniformSMax,
                _ => Opcode::GroupNonUniformUMax,
            };
            let width = module.word(exchange.width.into());
            (GroupNonUniformClustered, opcode, width)
        }
    };
    module.require(capability);
    let mut operands = vec![subgroup(module)];
    let clustered = Operand::GroupOperation(GroupOperation::ClusteredReduce);
    operands.extend(exchange.op.reduction().map(|_| clustered));
    operands.extend([value.operand(), last.operand()]);
    Some(module.value(opcode, value.ty, operands))
}

fn subgroup(module: &mut Module) -> Operand {
    Operand::IdScope(module.word(Scope::Subgroup as u32).id)
}

/// A subgroup may have 128 threads, whose bits fill four words.
fn ballot(module: &mut Module, condition: Value, thread: Value) -> Value {
    let operands = vec![subgroup(module), condition.operand()];
    let words = module.value(
        Opcode::GroupNonUniformBallot,
        Scalar::U32.lanes(4),
        operands,
    );
    let five = module.word(5);
    let word = module.lanewise(Op::Shr, &[thread, five]);
    module.apply(Opcode::VectorExtractDynamic, Data::U32, &[words, word])
}
