//! One launch as a program that checks itself, and needs nothing of warpsmith.

use std::fmt::Write;

use warpsmith_emulate::{Argument, Launch};

use super::compiler::GUARD_SECTIONS;
use super::source::{self, FILE, SCHEDULER, SHIM};
use super::{Mode, Sanitizers};

const MAIN: &str = include_str!("standalone.cpp");
const BYTES_PER_LINE: usize = 24;

/// The files of the program, but for the CUDA source. That is [`Standalone::SOURCE`], and must
/// have lost its `#include` lines.
///
/// The program exits with 0 if every buffer is as expected, and otherwise says what is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standalone {
    /// Names and texts.
    pub files: Vec<(&'static str, String)>,
    /// What `g++` needs to make [`Standalone::PROGRAM`] of them.
    pub arguments: Vec<String>,
}

impl Standalone {
    pub const SOURCE: &str = FILE;
    pub const PROGRAM: &str = "check";

    /// `expected` has the final bytes of each buffer argument.
    pub fn new(launch: &Launch, expected: &[&[u8]], mode: Mode) -> Self {
        let caller = source::caller(launch);
        let kernel = format!("#include \"shim.h\"\n#include \"{FILE}\"\n\n{caller}");
        let main = format!("{SCHEDULER}\n{}\n{MAIN}", data(launch, expected));
        let mut arguments = mode.flags();
        if mode.sanitizers == Sanitizers::UndefinedAndAddress {
            arguments.push(GUARD_SECTIONS.to_owned());
        }
        arguments.extend(["kernel.cpp", "main.cpp", "-o", Self::PROGRAM].map(String::from));
        let files = vec![
            ("shim.h", SHIM.to_owned()),
            ("kernel.cpp", kernel),
            ("main.cpp", main),
        ];
        Self { files, arguments }
    }

    /// The text for [`Standalone::SOURCE`].
    pub fn source(cuda: &str) -> String {
        source::without_includes(cuda)
    }
}

fn data(launch: &Launch, expected: &[&[u8]]) -> String {
    let mut expected = expected.iter();
    let mut rows = String::new();
    for argument in &launch.arguments {
        let (bytes, result) = match argument {
            Argument::Buffer(bytes) => (bytes, expected.next().map(|bytes| literal(bytes))),
            Argument::Value(bytes) => (bytes, None),
        };
        let result = result.as_deref().unwrap_or("nullptr");
        let (size, initial) = (bytes.len(), literal(bytes));
        rows += &format!("    {{{size},\n     {initial},\n     {result}}},\n");
    }
    format!(
        "#define CALL {}\n\
         const unsigned BLOCKS = {}, THREADS = {}, COUNT = {};\n\
         // A value has nothing expected of it.\n\
         const struct {{ size_t size; const char *initial, *expected; }} ARGUMENTS[COUNT + 1] = {{\n\
         {rows}}};\n",
        source::caller_name(launch),
        launch.blocks,
        launch.threads,
        launch.arguments.len()
    )
}

fn literal(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for (at, byte) in bytes.iter().enumerate() {
        if at > 0 && at % BYTES_PER_LINE == 0 {
            text += "\"\n     \"";
        }
        write!(text, "\\x{byte:02x}").expect("a string takes any text");
    }
    text + "\""
}
