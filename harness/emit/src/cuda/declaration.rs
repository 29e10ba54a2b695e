//! The variables and functions of one case.

use std::collections::HashMap;

use warpsmith_reference::{Case, Function, Region, Spelling, Storage};

use super::Dialect;
use super::expression::Scope;
use super::loops::Exit;
use super::name::Names;
use super::print::{Printer, list, literal};
use super::statement::{Emitter, braced};
use super::types::{self, CType};
use super::value::Form;

/// The paragraphs of the case at this position in the batch.
pub(super) fn items(case: &Case, position: usize, dialect: Dialect, sm: u32) -> Vec<String> {
    let names = Names::new(case, position);
    let function = |head: String, function: &Function, forms| {
        let mut emitter = Emitter {
            case,
            scope: Scope {
                dialect,
                sm,
                names: names.clone(),
                forms,
            },
            printer: Printer::default(),
            exit: Exit::default(),
        };
        for region in &function.regions {
            let is_static = region.storage.is_initialised();
            let class = if is_static { "static " } else { "" };
            emitter.printer.line(define(region, class, &names));
        }
        emitter.statements(&function.body);
        format!("{head} {}\n", braced(&emitter.printer.text))
    };

    let regions = case.regions.iter();
    let variables = regions.filter(|region| region.storage != Storage::Buffer);
    let mut items = vec![variables.map(|r| define(r, "", &names) + "\n").collect()];
    for helper in &case.helpers {
        items.push(function(
            helper_head(helper, &names),
            helper,
            HashMap::new(),
        ));
    }
    let padded = case.parameters.iter().filter(|parameter| {
        let ty = parameter.value.ty();
        types::parameter(ty) != CType::Data(ty).to_string()
    });
    let forms = padded.map(|p| (p.name, Form::Padded)).collect();
    items.push(function(kernel_head(case, &names), &case.kernel, forms));
    items.retain(|item| !item.is_empty());
    items
}

fn helper_head(helper: &Function, names: &Names) -> String {
    let inlining = if helper.spellings.contains(Spelling::NoInline) {
        "__noinline__ "
    } else if helper.spellings.contains(Spelling::Inline) {
        "__forceinline__ "
    } else {
        ""
    };
    let symbol = names.symbol(helper.name);
    let declared = match helper.result {
        Some(ty) => CType::from(ty).declare(&symbol),
        None => format!("void {symbol}"),
    };
    let parameters = helper.parameters.iter();
    let parameters = parameters.map(|&(name, ty)| CType::from(ty).declare(&names.of(name)));
    let open = format!("static __device__ {inlining}{declared}(");
    list(&open, &parameters.collect::<Vec<_>>(), ')')
}

fn kernel_head(case: &Case, names: &Names) -> String {
    let pointer = |buffer: &Region| CType::Pointer(buffer.element).declare(&names.of(buffer.name));
    let values = case.parameters.iter().map(|parameter| {
        let ty = types::parameter(parameter.value.ty());
        format!("{ty} {}", names.of(parameter.name))
    });
    let parameters: Vec<_> = case.buffers().map(pointer).chain(values).collect();
    let open = format!("extern \"C\" __global__ void {}(", names.entry);
    list(&open, &parameters, ')')
}

/// Global and constant variables without an initialiser start as zeros.
fn define(region: &Region, class: &str, names: &Names) -> String {
    let element = region.element;
    let space = match region.storage {
        Storage::Buffer | Storage::Global => "__device__ ",
        Storage::Constant => "__constant__ ",
        Storage::Shared => "__shared__ ",
        Storage::Local => "",
    };
    let align = match region.align > element.align() {
        true => format!("__align__({}) ", region.align),
        false => String::new(),
    };
    let declared = CType::Data(element).declare(&names.of(region.name));
    let array = format!("{class}{space}{align}{declared}[{}]", region.length);
    if region.initial.is_empty() {
        return array + ";";
    }
    let number = |&lane: &u64| literal(element.scalar, element.scalar.value(lane));
    let mut items: Vec<_> = region.contents().lanes.iter().map(number).collect();
    if element.is_vector() {
        let elements = items.chunks(element.lanes.into());
        items = elements.map(|lanes| list("{", lanes, '}')).collect();
    }
    list(&format!("{array} = {{"), &items, '}') + ";"
}
