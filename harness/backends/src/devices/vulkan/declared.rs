//! What a SPIR-V module offers a device, and asks of it.

use std::collections::BTreeSet;
use std::iter::from_fn;

use super::Feature::{self, *};

const HEADER_WORDS: usize = 5;
const OP_ENTRY_POINT: u32 = 15;
const OP_CAPABILITY: u32 = 17;

/// Each by the number of the capability that needs it.
const FEATURES: [(u32, Feature); 16] = [
    (11, ShaderInt64),
    (22, ShaderInt16),
    (30, ShaderStorageBufferArrayDynamicIndexing),
    (39, ShaderInt8),
    (64, SubgroupBallot),
    (65, SubgroupShuffle),
    (67, SubgroupClustered),
    (4433, StorageBuffer16BitAccess),
    (4434, UniformAndStorageBuffer16BitAccess),
    (4435, StoragePushConstant16),
    (4441, VariablePointersStorageBuffer),
    (4442, VariablePointers),
    (4448, StorageBuffer8BitAccess),
    (4449, UniformAndStorageBuffer8BitAccess),
    (4450, StoragePushConstant8),
    (5308, ShaderStorageBufferArrayNonUniformIndexing),
];

pub(super) fn entry_points(words: &[u32]) -> BTreeSet<Vec<u8>> {
    let name = |operands: &[u32]| {
        let bytes = operands.iter().skip(2).flat_map(|word| word.to_le_bytes());
        bytes.take_while(|&byte| byte != 0).collect()
    };
    operands_of(OP_ENTRY_POINT, words).map(name).collect()
}

pub(super) fn features(words: &[u32]) -> impl Iterator<Item = Feature> {
    operands_of(OP_CAPABILITY, words).filter_map(|operands| {
        let row = FEATURES.iter().find(|(number, _)| operands == [*number]);
        row.map(|&(_, feature)| feature)
    })
}

fn operands_of(opcode: u32, words: &[u32]) -> impl Iterator<Item = &[u32]> {
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    let instructions = from_fn(move || {
        let length = (rest.first()? >> 16).max(1) as usize;
        rest.split_off(..length)?.split_first()
    });
    instructions.filter_map(move |(first, operands)| (first & 0xffff == opcode).then_some(operands))
}
