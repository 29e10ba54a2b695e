//! The LLVM IR emitter, for the NVPTX back end of LLVM 18 to 23.
//!
//! [`code::Code`] collects the blocks of one function and knows how to compute on values.
//! [`function::Emitter`] walks the kernel's statements and expressions on top of it, and builds
//! SSA form as it goes.

mod code;
mod control;
mod expression;
mod function;
mod memory;
mod module;
mod operation;
mod value;
mod warp;

use warpsmith_reference::{Checked, Storage};

use function::Emitter;
use module::Declarations;

/// Writes one module, with the entry [`crate::entry`]`(i)` for case `i`.
///
/// It names no data layout and no architecture: LLVM takes both from its target machine.
pub fn emit(cases: &[&Checked]) -> String {
    emit_for(cases, crate::OLDEST_SM)
}

/// As [`emit`], with the intrinsics that the architecture `sm_{sm}` adds.
pub fn emit_for(cases: &[&Checked], sm: u32) -> String {
    let mut declarations = Declarations::default();
    let mut items = vec!["target triple = \"nvptx64-nvidia-cuda\"\n".to_owned()];
    for (position, case) in cases.iter().enumerate() {
        let entry = crate::entry(position);
        let variables = case
            .all_regions()
            .filter(|region| !matches!(region.storage, Storage::Buffer | Storage::Local));
        let definitions = variables.map(|region| module::define(&entry, case, region));
        items.push(definitions.collect());
        for helper in &case.helpers {
            items.push(Emitter::new(case, &entry, sm, &mut declarations).helper(helper));
        }
        items.push(Emitter::new(case, &entry, sm, &mut declarations).kernel());
    }
    items.extend(declarations.into_items());
    items.retain(|item| !item.is_empty());
    items.join("\n")
}
