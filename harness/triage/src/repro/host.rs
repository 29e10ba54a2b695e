//! The C program that launches the kernel and checks its result.

use serde::Serialize;
use warpsmith_backends::{Language, launch, options};
use warpsmith_reference::{Constant, Scalar};

use super::{Evidence, template};

#[derive(Serialize)]
struct Host {
    entry: String,
    blocks: u32,
    threads: u32,
    architecture: u32,
    buffers: Vec<Buffer>,
    parameters: Vec<Parameter>,
}

#[derive(Serialize)]
struct Buffer {
    name: String,
    lanes: u8,
    signed: bool,
    input: Array,
    expected: Array,
}

#[derive(Serialize)]
struct Parameter {
    name: String,
    input: Array,
}

#[derive(Serialize)]
struct Array {
    r#type: String,
    count: usize,
    /// Each ends in a comma. C fills what they leave of the array with zeros.
    literals: Vec<String>,
}

/// `name` is that of the template for the device, and `language` is what the device loads.
pub(super) fn program(name: &str, language: Language, evidence: &Evidence) -> String {
    let case = evidence.case;
    let buffers = case.buffers().zip(&case.expected);
    let buffers = buffers.map(|(region, expected)| {
        let scalar = region.element.scalar;
        Buffer {
            name: region.name.to_string(),
            lanes: region.element.lanes,
            signed: scalar.is_signed(),
            input: Array::new(scalar, &region.contents().to_bytes()),
            expected: Array::new(scalar, &expected.bytes),
        }
    });
    let parameters = case.parameters.iter().map(|parameter| Parameter {
        name: parameter.name.to_string(),
        input: Array::new(parameter.value.scalar, &parameter.to_bytes()),
    });
    let host = Host {
        entry: launch(case, evidence.position, language).entry,
        blocks: case.blocks,
        threads: case.threads,
        architecture: options::architecture(&evidence.trace.options),
        buffers: buffers.collect(),
        parameters: parameters.collect(),
    };
    template::render(name, host)
}

/// As Amber spells it, and as C does before its `_t`.
pub(super) fn type_name(scalar: Scalar) -> String {
    let sign = if scalar.is_signed() { "" } else { "u" };
    format!("{sign}int{}", 8 * scalar.bytes())
}

impl Array {
    fn new(scalar: Scalar, bytes: &[u8]) -> Self {
        let lanes = Constant::from_bytes(scalar, bytes).lanes;
        let last = lanes.iter().rposition(|&lane| lane != 0);
        let literal = |&lane: &u64| match scalar.value(lane) {
            // C negates a literal, and no signed type holds this one.
            value if value == i128::from(i64::MIN) => "INT64_MIN,".to_owned(),
            value if value > i128::from(i64::MAX) => format!("{value}u,"),
            value => format!("{value},"),
        };
        Self {
            r#type: type_name(scalar),
            count: lanes.len(),
            literals: lanes[..=last.unwrap_or(0)].iter().map(literal).collect(),
        }
    }
}
