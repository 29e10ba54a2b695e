//! A decoded module.
//!
//! Shaders cannot recurse, so every result id has fixed slots among a thread's registers, and every
//! Function variable a fixed place in its private memory.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use rspirv::spirv::{MemorySemantics, StorageClass};

use super::binary::Origin;
use super::compute::{Compute, Operand};
use super::operation::Operation;
use super::types::Type;
use crate::Trap;
use crate::bits::Bits;
use crate::memory::Bytes;
use crate::warp::Exchange;

#[derive(Default)]
pub struct Program {
    pub entries: HashMap<String, Result<Entry, Trap>>,
    pub steps: Vec<Step>,
    /// The first step of each block.
    pub blocks: Vec<usize>,
    pub variables: Vec<Variable>,
    /// The Input variables, each as its place in private memory.
    pub inputs: Vec<(Input, Range<usize>)>,
    /// What a thread starts with: the constants, and undefined bits elsewhere.
    pub registers: Vec<Bits>,
    /// What a thread's Private, Function and Input variables start with.
    pub private: Bytes,
    /// What a block's Workgroup variables start with.
    pub shared: Bytes,
}

/// A position in [`Program::blocks`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label(pub usize);

pub struct Entry {
    pub start: Label,
    pub size: [u32; 3],
}

pub struct Variable {
    pub class: StorageClass,
    pub home: Home,
}

pub enum Home {
    /// A binding of set 0.
    Buffer(usize),
    PushConstants,
    Shared(Range<usize>),
    Private(Range<usize>),
}

#[derive(Clone, Copy)]
pub enum Input {
    NumWorkgroups,
    WorkgroupId,
    LocalInvocationId,
    GlobalInvocationId,
    LocalInvocationIndex,
    SubgroupLocalInvocationId,
}

/// One SPIR-V instruction becomes any number of steps.
pub struct Step {
    pub action: Action,
    /// The slots that the action writes, or that a store or a return reads.
    pub slots: Range<usize>,
    pub origin: Origin,
}

pub enum Action {
    Compute(Compute),
    Load {
        pointer: usize,
        ty: Arc<Type>,
    },
    Store {
        pointer: usize,
        ty: Arc<Type>,
        atomic: bool,
    },
    Atomic {
        pointer: usize,
        /// The result, which receives the old value, and then the instruction's own operands.
        operands: Vec<Operand>,
        operation: Operation,
    },
    /// Makes these bytes of private memory undefined.
    Forget(Range<usize>),
    ArrayLength {
        pointer: usize,
        offset: u64,
        stride: u64,
    },
    /// Copies from the slot that is paired with the block just left.
    Phi(Vec<(Label, usize)>),
    Branch {
        from: Label,
        cases: Option<(Operand, Vec<(u64, Label)>)>,
        default: Label,
    },
    Call(Label),
    Return,
    /// Orders the accesses to these classes of memory at the next barrier.
    Fence(MemorySemantics),
    Barrier,
    /// Within clusters of `width`. Only a shuffle has a selector.
    Subgroup {
        exchange: Exchange,
        width: u32,
        value: Operand,
        selector: Option<Operand>,
    },
    Trap(Trap),
}

impl Step {
    /// What the step counts against the limit, so that large values cannot stretch it.
    pub fn cost(&self) -> u64 {
        let size = match &self.action {
            Action::Forget(bytes) => bytes.len() / 8,
            Action::Compute(Compute::Dot { factors, .. }) => factors[0].lanes,
            Action::Phi(sources) => sources.len(),
            Action::Branch {
                cases: Some((_, cases)),
                ..
            } => cases.len(),
            _ => 0,
        };
        1 + (size + self.slots.len()) as u64 / 8
    }
}
