//! SPIR-V for Vulkan 1.2 compute.
//!
//! The n-th buffer is storage-buffer binding n of set 0. The value parameters are push constants,
//! each at the next multiple of its own padded length. Constant regions are Private variables,
//! shared ones Workgroup variables, and local ones Function variables. A pointer that is a value
//! is a variable pointer. A module declares only the capabilities that it uses.

mod arithmetic;
mod expression;
mod function;
pub(crate) mod fused;
pub(crate) mod interface;
mod lanes;
mod loops;
pub(crate) mod memory;
mod module;
mod selection;
mod warp;

use std::sync::LazyLock;

use warpsmith_reference::{Checked, Feature, Features, Profile, Rule};

/// The name of the module's one entry point.
pub const ENTRY: &str = "main";

const LACKING: [Feature; 7] = [
    // Vectors of 8 and 16 lanes need Vector16, a capability of OpenCL alone.
    Feature::WideVectors,
    // Global memory is only what the host binds.
    Feature::GlobalVariables,
    // A logical pointer cannot address a part of a scalar, so the store would have to read it.
    Feature::PartialStores,
    // Variable pointers reach only storage buffers and Workgroup memory.
    Feature::PrivatePointers,
    // The Generic storage class is OpenCL's.
    Feature::GenericPointers,
    // They take generic pointers.
    Feature::SpaceTests,
    // Many devices have subgroups of only eight threads.
    Feature::WideWarps,
];

/// Vulkan leaves OpSRem and OpSMod undefined on negative operands, and a driver may access a whole
/// vector for one of its lanes. Threads are sure to be together only where the whole block is.
pub static PROFILE: LazyLock<Profile> = LazyLock::new(|| Profile {
    features: Features::all() - Features::from(LACKING),
    rules: Rule::NoNegativeRemainder | Rule::WholeVectorLanes | Rule::BlockWideCollectives,
    ..Profile::FULL
});

/// Writes a module with one kernel, whose workgroup size is the case's `threads`.
///
/// # Panics
/// May panic if the case uses a feature that [`PROFILE`] lacks.
pub fn emit(case: &Checked) -> Vec<u32> {
    function::Emitter::new(case).emit()
}
