//! The decoded form of a module, in which every name has become an index.

use std::collections::HashMap;

use super::address::Space;
use super::operation::{Atomic, Comparison, Logic, Operation, Term};
use crate::Trap;
use crate::bits::Int;
use crate::memory::Sharing;
use crate::warp::Exchange;

#[derive(Debug)]
pub struct Program {
    /// Kept to quote in traps.
    pub text: String,
    /// The variables that outlive a call. The n-th lies in slot n.
    pub statics: Vec<Static>,
    /// A function whose signature cannot be decoded traps when it is called.
    pub functions: Vec<Result<Function, Trap>>,
    pub entries: HashMap<String, usize>,
}

/// What an access needs to know about the object that it reaches.
#[derive(Clone, Copy, Debug)]
pub struct Object {
    pub space: Space,
    pub size: usize,
    pub alignment: u64,
    pub writable: bool,
}

#[derive(Debug)]
pub struct Static {
    pub object: Object,
    /// The bytes of one element of the initialiser.
    pub element: usize,
    /// Elements and their values. The others are zero, or undefined in shared memory.
    pub initial: Vec<(usize, u64)>,
}

/// A `.local` or `.param` variable, of which each call has its own.
#[derive(Clone, Copy, Debug)]
pub struct FrameVariable {
    pub object: Object,
    pub offset: usize,
}

#[derive(Debug, Default)]
pub struct Function {
    pub parameters: Vec<Channel>,
    pub results: Vec<Channel>,
    pub registers: usize,
    pub variables: Vec<FrameVariable>,
    pub frame_size: usize,
    /// Ends with a return.
    pub code: Vec<Instruction>,
    /// The `.branchtargets` lists.
    pub tables: Vec<Vec<usize>>,
}

/// An index into the registers of the running call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u32);

impl Register {
    /// Takes whatever is written to `_`.
    pub const SINK: Self = Self(0);
    /// `CC.CF`, which like any register does not survive a call.
    pub const CARRY: Self = Self(1);
    /// Supplies the undefined value of a `_` that is read.
    pub const NEVER_WRITTEN: Self = Self(2);
    pub const RESERVED: usize = 3;
}

/// An operand, which reads as 64 bits extended from the type that the instruction gives it.
///
/// Register bits above the declared width hold junk. No source is wider than its register.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    Register(Register, Int),
    Constant(u64),
    Negated(Register),
    Special(Special),
    /// The address of a frame variable, plus an offset.
    Frame {
        variable: u32,
        offset: u64,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Special {
    Thread,
    Threads,
    Block,
    Blocks,
    Lane,
    Warp,
    /// The lanes whose number compares in this way with the running one.
    LaneMask(Comparison),
}

/// What carries an argument or a result on one side of a call.
#[derive(Clone, Copy, Debug)]
pub enum Channel {
    Register(Register),
    Constant(u64),
    Variable(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Address {
    /// `None` for a generic address.
    pub space: Option<Space>,
    pub base: Source,
    pub offset: u64,
}

#[derive(Debug)]
pub struct Instruction {
    pub guard: Option<Source>,
    pub action: Action,
    pub line: u32,
}

#[derive(Debug)]
pub enum Action {
    Compute {
        operation: Operation,
        ty: Int,
        to: Register,
        from: [Source; 4],
    },
    /// `setp`, which writes the comparison and its negation, each combined with a third operand.
    Compare {
        comparison: Comparison,
        signed: bool,
        logic: Logic,
        to: [Register; 2],
        from: [Source; 3],
    },
    /// Adds `from[0]`, the carry `from[3]`, and a term made of the other two.
    Carry {
        term: Term,
        ty: Int,
        to: Register,
        carry_to: Register,
        from: [Source; 4],
    },
    /// Joins equal parts, lowest first, and splits the whole into other equal parts.
    Repack {
        width: u32,
        to: Box<[Register]>,
        from: Box<[Source]>,
    },
    /// Moves a vector, reading every lane before it writes any.
    MoveLanes {
        to: Box<[Register]>,
        from: Box<[Source]>,
    },
    Load {
        ty: Int,
        sharing: Sharing,
        to: Box<[Register]>,
        address: Address,
    },
    Store {
        ty: Int,
        sharing: Sharing,
        address: Address,
        from: Box<[Source]>,
    },
    Atomic {
        operation: Atomic,
        ty: Int,
        to: Register,
        address: Address,
        from: [Source; 2],
    },
    Branch(usize),
    BranchIndexed {
        index: Source,
        table: usize,
    },
    Call(Call),
    Return,
    Exit,
    Barrier(Barrier),
    Warp(Meeting),
    /// A fence or a hint, which changes nothing when threads run one at a time.
    Nothing,
    /// `trap`, or an instruction that could not be decoded.
    Trap(Trap),
}

#[derive(Debug)]
pub struct Call {
    pub function: usize,
    pub arguments: Box<[Channel]>,
    pub results: Box<[Channel]>,
}

#[derive(Debug)]
pub struct Barrier {
    pub id: Source,
    pub threads: Option<Source>,
    pub vote: Option<Vote>,
}

/// A shuffle, a vote or a reduction.
#[derive(Debug)]
pub struct Meeting {
    pub exchange: Exchange,
    /// The result, and whether a shuffle's lane is within range.
    pub to: [Register; 2],
    pub value: Source,
    pub selector: [Source; 2],
    pub members: Source,
}

/// The reduction of `bar.red`.
#[derive(Clone, Copy, Debug)]
pub struct Vote {
    /// `None` counts the true predicates.
    pub logic: Option<Logic>,
    pub to: Register,
    pub from: Source,
}

impl Action {
    /// Whether it does more than write registers.
    pub fn has_side_effect(&self) -> bool {
        !matches!(
            self,
            Self::Compute { .. }
                | Self::Compare { .. }
                | Self::Carry { .. }
                | Self::Repack { .. }
                | Self::MoveLanes { .. }
                | Self::Load { .. }
                | Self::Nothing
        )
    }
}
