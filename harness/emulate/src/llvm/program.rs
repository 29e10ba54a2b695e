//! A module in which every name is an index and every type a shape.

use std::collections::HashMap;

use super::image::{Image, Shape};
use super::integer::Integer;
use super::lane::Value;
use super::operation::Operation;
use super::pointer::{Extent, Space};
use super::promise::Promises;
use crate::Trap;
use crate::memory::Sharing;
use crate::warp::Exchange;

#[derive(Debug)]
pub struct Program {
    pub text: String,
    /// By slot. A variable or function that could not be read traps in the launches that use it.
    pub globals: Vec<Result<Global, Trap>>,
    pub functions: Vec<Result<Function, Trap>>,
    pub entries: HashMap<String, usize>,
}

#[derive(Debug)]
pub struct Global {
    pub extent: Extent,
    pub writable: bool,
    pub initial: Image,
}

#[derive(Debug)]
pub struct Function {
    /// They take the first registers.
    pub parameters: Vec<Parameter>,
    pub registers: usize,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub shape: Shape,
    /// The space, if it is a pointer.
    pub space: Option<Space>,
    pub promises: Promises,
    /// The callee gets a pointer to its own copy of the pointee.
    pub byval: Option<Allocation>,
}

/// A stack object, and the type of the pointer to it.
#[derive(Clone, Copy, Debug)]
pub struct Allocation {
    pub size: usize,
    pub alignment: u64,
    pub space: Space,
    pub width: u32,
    /// False when its life begins at `llvm.lifetime.start`.
    pub live: bool,
}

#[derive(Debug, Default)]
pub struct Block {
    pub phis: Vec<Phi>,
    pub code: Vec<Instruction>,
}

#[derive(Debug)]
pub struct Phi {
    pub register: usize,
    /// By predecessor.
    pub incoming: Vec<(usize, Source)>,
}

#[derive(Debug)]
pub struct Instruction {
    pub line: usize,
    pub action: Action,
    pub operands: Vec<Operand>,
    pub register: Option<usize>,
    /// About the result.
    pub promises: Promises,
}

#[derive(Debug)]
pub struct Operand {
    pub source: Source,
    pub promises: Promises,
}

#[derive(Debug)]
pub enum Source {
    Register(usize),
    Constant(Value),
}

/// How an instruction reaches memory through one pointer.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub space: Space,
    pub alignment: u64,
    pub sharing: Sharing,
}

/// Operands come in the order of the text.
#[derive(Debug)]
pub enum Action {
    Compute(Operation),
    Memory(Access),
    Allocate(Allocation),
    Special(Special),
    Assume,
    Barrier(Barrier),
    /// Its operands are the mask, the value, and for a shuffle the lane and the clamp.
    Warp(Exchange),
    Call(usize),
    Jump(usize),
    /// A `switch` or a conditional `br`.
    Branch {
        cases: Vec<(u128, usize)>,
        default: usize,
    },
    Return,
    Nothing,
    Trap(Trap),
}

#[derive(Debug)]
pub enum Access {
    Load(Reach, Shape),
    Store(Reach, Shape),
    /// The address is a pointer to the vector, or a vector of pointers.
    MaskedLoad(Reach),
    MaskedStore(Reach),
    Update(Reach, Update),
    Copy {
        to: Reach,
        from: Reach,
        may_overlap: bool,
    },
    Fill(Reach),
    Lifetime {
        space: Space,
        live: bool,
    },
}

/// `atomicrmw` and `cmpxchg`.
#[derive(Clone, Copy, Debug)]
pub enum Update {
    Combine(Integer),
    Exchange,
    CompareExchange,
    Nand,
    WrappingIncrement,
    WrappingDecrement,
    ConditionalSub,
}

#[derive(Clone, Copy, Debug)]
pub enum Special {
    Thread,
    Threads,
    Block,
    Blocks,
    Lane,
    Warp,
    Constant(u32),
}

/// Its operands are, where it has them, the number, the count of threads and the predicate.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub numbered: bool,
    pub counted: bool,
    /// With the width of its result.
    pub vote: Option<(Vote, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Vote {
    Count,
    All,
    Any,
}
