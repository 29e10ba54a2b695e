//! TVMScript, the text form of TVM's tensor IR.
//!
//! TIR has no assignable variables and no pointers: a variable that a branch or a loop assigns
//! becomes a small local buffer. A vector is either one value of a vector type, or an array of its
//! lanes that a loop works through.

mod expression;
mod lanes;
mod loops;
mod memory;
mod script;
mod statement;
mod term;

use std::sync::LazyLock;

use enumset::enum_set;
use warpsmith_reference::{Checked, Data, Feature, Features, Profile, Rule, Scalar};

/// The name of the function.
pub const FUNCTION: &str = "kernel";

/// How a release of TVM wants its TIR written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `tvm.tir`
    Tir,
    /// `tvm.tirx`, while an assignment still bound a name.
    EarlyTirx,
    Tirx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cuda,
    Vulkan,
    /// A CPU, on which blocks and threads are loops.
    Llvm,
}

/// All that decides how a kernel is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub dialect: Dialect,
    pub target: Target,
    /// Leaves it to TVM to make vectors, out of `T.vectorized` loops over the lanes.
    pub lane_loops: bool,
    /// Binds threads with loops, as a schedule does, and not with `T.launch_thread`.
    pub thread_loops: bool,
    /// Writes a value where it is used, as TVM's tensor expressions do, if it is used only once.
    pub inline: bool,
    /// Whether loops can have a step.
    pub steps: bool,
}

/// What TIR cannot say at all, or only through arithmetic that wraps.
const LACKING: Features = enum_set!(
    Feature::FunnelShifts
        | Feature::HighMultiply
        | Feature::Saturating
        | Feature::BitCounts
        | Feature::Permute
        | Feature::Parameters
        | Feature::VectorParameters
        | Feature::GlobalVariables
        | Feature::StaticLocals
        | Feature::ConstantMemory
        | Feature::PartialStores
        | Feature::Pointers
        | Feature::PrivatePointers
        | Feature::GenericPointers
        | Feature::SpaceTests
        | Feature::Jumps
        | Feature::EarlyReturn
        | Feature::Helpers
        | Feature::Atomics
        | Feature::Atomics64
        | Feature::AtomicResults
        | Feature::WarpShuffles
        | Feature::WarpVotes
        | Feature::WarpReductions
        | Feature::WideWarps
        | Feature::DotProducts
);

static COMMON: LazyLock<Profile> = LazyLock::new(|| Profile {
    features: Features::all() - LACKING,
    rules: Rule::NoWideOverflow | Rule::WholeVectorLanes,
    ..Profile::FULL
});

impl Target {
    pub fn profile(self) -> Profile {
        let mut profile = *COMMON;
        match self {
            Self::Cuda => {}
            Self::Vulkan => profile.rules |= Rule::NoNegativeRemainder,
            Self::Llvm => profile.features -= Feature::SharedMemory | Feature::Barriers,
        }
        profile
    }

    /// Whether the code generator takes values of this type. It refuses the others on purpose.
    fn has(self, ty: Data) -> bool {
        match self {
            _ if ty.lanes == 1 => true,
            Self::Cuda if ty.scalar == Scalar::Bool => ty.lanes <= 4,
            Self::Cuda => ty.lanes <= 4 || ty.bytes() <= 16,
            // It lets a buffer be accessed with only one number of lanes, and cannot join lanes.
            Self::Vulkan => false,
            Self::Llvm => true,
        }
    }
}

/// One decorated function, which takes the buffers in order as `A`, `B` and so on. `T` must name
/// the dialect's script module.
pub fn emit(case: &Checked, style: Style) -> String {
    script::Script::new(case, style).function()
}
