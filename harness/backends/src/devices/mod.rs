//! Jobs that run compiled kernels. Every device's `Run` job replies with [`Runs`].

pub mod cuda;
pub mod emulator;
pub mod host;
pub mod vulkan;

use serde::{Deserialize, Serialize};
use warpsmith_emulate::{Buffer, Trap, TrapKind};

/// For each launch, in order, the final contents of its buffer arguments.
pub type Runs = Vec<Result<Vec<Buffer>, Fault>>;

/// Why a launch gave no buffers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FaultKind {
    /// The code may be right, but this device lacks something that it needs.
    Unsupported,
    /// The driver would not load the module or create the pipeline.
    Refused,
    /// An emulator found that the code breaks a rule of its language.
    Invalid,
    /// An access is out of bounds, misaligned or in the wrong space.
    BadAccess,
    /// An emulator found that undefined bits decide an address or a branch, or reached a trap.
    Undefined,
    /// An emulator's step limit or a driver's watchdog ended the launch.
    Hang,
    /// The launch brought the device down in some other way.
    DeviceLost,
    /// An earlier launch brought the device down. Send this one again.
    NotRun,
    /// A sanitizer saw undefined behaviour. The first line is the same wherever its cause is.
    Sanitizer,
}

impl Fault {
    fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    fn not_run() -> Self {
        Self::new(FaultKind::NotRun, "an earlier launch lost the device")
    }
}

impl From<Trap> for Fault {
    fn from(trap: Trap) -> Self {
        let kind = match trap.kind {
            TrapKind::Unsupported => FaultKind::Unsupported,
            TrapKind::Invalid => FaultKind::Invalid,
            TrapKind::BadAccess => FaultKind::BadAccess,
            TrapKind::Undefined => FaultKind::Undefined,
            TrapKind::Hang => FaultKind::Hang,
        };
        Self::new(kind, trap.message)
    }
}

/// Real hardware does not say which bits are undefined.
pub(crate) fn fully_defined(bytes: Vec<u8>) -> Buffer {
    Buffer {
        undefined: vec![0; bytes.len()],
        bytes,
    }
}
