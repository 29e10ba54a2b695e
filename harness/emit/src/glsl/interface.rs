//! All that comes before a shader's functions: extensions, buffers, push constants and arrays.

use warpsmith_reference::{Checked, Constant, Feature, Parameter, Region, Storage};

use super::value::{Value, identifier, list, type_name};
use super::writer::{Needs, pair_name};
use crate::spirv::interface::is_coherent;

/// The instance of the block of push constants.
pub(super) const PUSHED: &str = "push";

pub(super) fn declarations(case: &Checked, needs: &Needs) -> String {
    let features = case.features();
    let stores = |bits| {
        let pushed = case.parameters.iter().map(|one| one.value.scalar);
        let mut all = pushed.chain(case.buffers().map(|one| one.element.scalar));
        all.any(|scalar| scalar.bits() == bits)
    };
    let extensions = [
        ("shader_explicit_arithmetic_types", true),
        ("shader_8bit_storage", stores(8)),
        ("shader_16bit_storage", stores(16)),
        ("shader_atomic_int64", features.contains(Feature::Atomics64)),
        ("control_flow_attributes", needs.attributes),
    ];
    let mut lines = vec!["#version 460".to_owned()];
    for (name, _) in extensions.iter().filter(|(_, is_used)| *is_used) {
        lines.push(format!("#extension GL_EXT_{name} : require"));
    }
    for name in &needs.subgroups {
        lines.push(format!(
            "#extension GL_KHR_shader_subgroup_{name} : require"
        ));
    }
    lines.push(format!("\nlayout(local_size_x = {}) in;", case.threads));

    let coherent = match is_coherent(case) {
        true => "coherent ",
        false => "",
    };
    for (binding, buffer) in case.buffers().enumerate() {
        let (element, name) = (type_name(buffer.element), identifier(buffer.name));
        lines.push(format!(
            "layout(std430, binding = {binding}) {coherent}buffer Buffer_{binding} \
             {{ {element} {name}[]; }};"
        ));
    }
    lines.extend(push_constants(&case.parameters));
    for region in case.all_regions() {
        match region.storage {
            Storage::Shared => lines.push(format!("shared {};", array(region))),
            Storage::Constant => lines.push(table(region)),
            Storage::Buffer | Storage::Local => {}
            Storage::Global => unreachable!("the profile has no global variables"),
        }
    }
    for &member in &needs.pairs {
        let (name, member) = (pair_name(member), type_name(member));
        lines.push(format!("struct {name} {{ {member} first, second; }};"));
    }
    lines.join("\n") + "\n"
}

pub(super) fn array(region: &Region) -> String {
    let (element, name) = (type_name(region.element), identifier(region.name));
    format!("{element} {name}[{}]", region.length)
}

fn table(region: &Region) -> String {
    let Constant { scalar, lanes } = region.contents();
    let element = |lanes: &[u64]| {
        let lanes = lanes.to_vec();
        Value::constant(&Constant { scalar, lanes })
    };
    let elements = lanes.chunks(region.element.lanes.into()).map(element);
    let elements = list(&elements.collect::<Vec<_>>());
    format!("const {} = {{ {elements} }};", array(region))
}

fn push_constants(parameters: &[Parameter]) -> Vec<String> {
    if parameters.is_empty() {
        return Vec::new();
    }
    let mut lines = vec!["layout(push_constant) uniform Parameters {".to_owned()];
    let mut end = 0_usize;
    for parameter in parameters {
        let (ty, name) = (type_name(parameter.value.ty()), identifier(parameter.name));
        let length = parameter.to_bytes().len();
        let offset = end.next_multiple_of(length);
        lines.push(format!("    layout(offset = {offset}) {ty} {name};"));
        end = offset + length;
    }
    lines.push(format!("}} {PUSHED};"));
    lines
}
