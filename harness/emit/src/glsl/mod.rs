//! GLSL 4.60 for Vulkan, with the explicit arithmetic types, whose operators promote nothing.
//!
//! A shader has the interface of [`crate::spirv`]. Whatever can be a constant expression is written
//! as one, so that the front end's folder runs.

mod expression;
mod interface;
mod lanes;
mod memory;
mod operation;
mod statement;
mod value;
mod warp;
mod writer;

use std::sync::LazyLock;

use warpsmith_reference::{Checked, Feature, Profile};

use crate::spirv;

/// That of SPIR-V, but for pointers. GLSL has them only as device addresses of buffers, which
/// are another interface.
pub static PROFILE: LazyLock<Profile> = LazyLock::new(|| Profile {
    features: spirv::PROFILE.features - Feature::Pointers,
    ..*spirv::PROFILE
});

/// Writes a compute shader, whose workgroup size is the case's `threads`.
///
/// # Panics
/// May panic if the case uses a feature that [`PROFILE`] lacks.
pub fn emit(case: &Checked) -> String {
    let mut writer = writer::Writer::new(case);
    for helper in &case.helpers {
        writer.function(helper, &value::helper_name(helper.name));
    }
    writer.function(&case.kernel, spirv::ENTRY);
    interface::declarations(case, &writer.needs) + &writer.text()
}
