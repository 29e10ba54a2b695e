//! What a device is asked to run, and what comes back.

use serde::{Deserialize, Serialize};

/// One run of one entry point over a one-dimensional grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Launch {
    pub entry: String,
    pub blocks: u32,
    /// Threads in each block.
    pub threads: u32,
    pub arguments: Vec<Argument>,
}

/// A kernel argument, as little-endian bytes.
///
/// CUDA and PTX take the arguments in order. In Vulkan the n-th buffer is storage-buffer binding n
/// of set 0, and the values are the push constants, each at the next multiple of its own length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Argument {
    /// The initial contents of global memory, passed as a pointer aligned to 256 bytes.
    Buffer(#[serde(with = "serde_bytes")] Vec<u8>),
    /// A scalar or vector, padded with zeros to a length that is a power of two.
    Value(Vec<u8>),
}

/// The final contents of a buffer argument.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buffer {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// One mask per byte; a set bit has no defined value.
    #[serde(with = "serde_bytes")]
    pub undefined: Vec<u8>,
}

/// The order in which an emulator runs blocks, and threads between two barriers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Schedule {
    Ascending,
    Descending,
}

/// Why a launch did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Trap {
    pub kind: TrapKind,
    /// The first line states the cause; further lines give the instruction and the thread.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrapKind {
    /// The code may be right, but the emulator lacks something that it uses.
    Unsupported,
    /// The code breaks a rule of its language.
    Invalid,
    /// An access is out of bounds, misaligned, in the wrong space, or a store to read-only memory.
    BadAccess,
    /// Undefined bits decide an address or a branch, or the code reaches a trap instruction.
    Undefined,
    /// The step limit ran out, or threads wait at a barrier that others never reach.
    Hang,
}

impl Schedule {
    /// The numbers below `count`.
    pub(crate) fn order(self, count: u32) -> impl Iterator<Item = u32> {
        (0..count).map(move |index| match self {
            Self::Ascending => index,
            Self::Descending => count - 1 - index,
        })
    }
}
