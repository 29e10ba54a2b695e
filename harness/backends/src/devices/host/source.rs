//! Makes a C++ translation unit of CUDA source.

use std::collections::BTreeMap;

use warpsmith_emulate::Launch;

/// What CUDA source needs in front of it to compile for the CPU.
pub const SHIM: &str = concat!(
    include_str!("language.h"),
    "\n",
    include_str!("intrinsics.h")
);

pub(super) const SCHEDULER: &str = include_str!("scheduler.cpp");

/// What reports call the source, whose lines keep their numbers.
pub(super) const FILE: &str = "kernel.cu";

/// The shim stands in for every header.
pub(super) fn without_includes(source: &str) -> String {
    let is_include = |line: &str| {
        let directive = line.trim_start().strip_prefix('#');
        directive.is_some_and(|directive| directive.trim_start().starts_with("include"))
    };
    let lines = source.lines().map(|line| match is_include(line) {
        true => format!("// {line}\n"),
        false => format!("{line}\n"),
    });
    lines.collect()
}

/// The name of the function that calls a launch's entry with an array of arguments.
pub(super) fn caller_name(launch: &Launch) -> String {
    format!("cuda_call_{}", launch.entry)
}

pub(super) fn caller(launch: &Launch) -> String {
    let arguments = (0..launch.arguments.len()).map(|at| format!("cuda_a[{at}]"));
    format!(
        "extern \"C\" void {}(cuda_argument *cuda_a) {{ {}({}); }}\n",
        caller_name(launch),
        launch.entry,
        arguments.collect::<Vec<_>>().join(", ")
    )
}

pub(super) fn unit(source: &str, launches: &[Launch]) -> String {
    let callers = launches.iter().map(|one| (&one.entry, caller(one)));
    let callers: String = BTreeMap::from_iter(callers).into_values().collect();
    let source = without_includes(source);
    format!(
        "#line 1 \"shim.h\"\n{SHIM}#line 1 \"{FILE}\"\n{source}#line 1 \"callers.cpp\"\n{callers}"
    )
}

/// Whether the sign of plain `char` may matter. The members of `char4` and the like are signed.
pub fn uses_plain_char(source: &str) -> bool {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_plain = |(at, _)| {
        let before: &str = &source[..at];
        !before.ends_with(is_in_word)
            && !source[at + "char".len()..].starts_with(is_in_word)
            && !before.trim_end().ends_with("signed")
    };
    // An escape in a character literal can be a negative `char`.
    source.match_indices("char").any(is_plain) || source.contains("'\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_char_has_a_sign_in_doubt() {
        for source in ["x = (char)y;", "char c;", "const char *p", r"x = '\xff';"] {
            assert!(uses_plain_char(source), "{source}");
        }
        assert!(!uses_plain_char(
            "signed char a; unsigned  char b; uchar c; char4 d = make_char4(0);"
        ));
    }
}
