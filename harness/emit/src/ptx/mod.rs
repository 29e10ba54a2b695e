//! The PTX emitter, whose output goes straight to ptxas.
//!
//! [`code::Code`] collects the instructions of one function and knows how to compute on values in
//! registers. [`function::Emitter`] walks the kernel's statements and expressions on top of it.

mod access;
mod call;
mod carry;
mod code;
mod expression;
mod function;
mod fused;
mod instruction;
mod memory;
mod operation;
mod packed;
mod print;
mod statement;
mod symbol;
mod target;
mod tidy;
mod value;
mod vector;
mod warp;

use warpsmith_reference::{Checked, Storage};

use function::Emitter;
use symbol::Symbols;
use target::Target;

/// Writes one module for the architecture `sm_{sm}`, with the entry [`crate::entry`]`(i)` for case
/// `i`. Its `.version` is the oldest that has both the architecture and every instruction used.
pub fn emit(cases: &[&Checked], sm: u32) -> String {
    let mut target = Target::new(sm);
    let mut items = Vec::new();
    for (position, case) in cases.iter().enumerate() {
        let symbols = Symbols(position);
        let variables: String = case
            .all_regions()
            .filter(|region| !matches!(region.storage, Storage::Buffer | Storage::Local))
            .map(|region| symbols.define(region) + "\n")
            .collect();
        if !variables.is_empty() {
            items.push(variables);
        }
        for helper in &case.helpers {
            items.push(Emitter::new(case, symbols, &mut target).helper(helper));
        }
        items.push(Emitter::new(case, symbols, &mut target).kernel());
    }
    format!("{target}\n{}", items.join("\n"))
}
