//! Boils a message down to what two kernels that hit the same bug have in common.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::worker::{Crash, Death};

const LONGEST: usize = 200;
const FRAMES: usize = 3;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

static COMPLAINT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(error|fatal|assert(ion)?|unreachable|terminate|panicked)\b"));

/// Applied in order.
static REWRITES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rewrites = [
        // The program, file and line in front of the message.
        (r"^.*\b(Assertion\b)", "$1"),
        (r"^(.*?\b(error|fatal|ERROR)\s*( in backend)?:\s*)+", ""),
        // A node of LLVM's selection graph: its operation matters, its type and operands do not.
        (r"^(Cannot select): \w+: \S+ = ([\w:]+).*", "$1 $2"),
        // Names and values from the kernel.
        (r#"(^|[^&!] )"[^"]*""#, "${1}_"),
        (r"[%@$][\w.$]+|\w*k[0-9]+\w*|\b0x[0-9a-fA-F]+", "_"),
        (r"[0-9]+", "N"),
        (r"[[:space:][:cntrl:]]+", " "),
    ];
    let compiled = rewrites.into_iter().map(|(from, to)| (regex(from), to));
    compiled.collect()
});

fn complaint(log: &str) -> Option<&str> {
    log.lines().find(|line| COMPLAINT.is_match(line))
}

fn normalise(line: &str) -> String {
    let rewrite = |line: String, (from, to): &(Regex, &str)| from.replace_all(&line, *to).into();
    let line = REWRITES.iter().fold(line.trim().to_owned(), rewrite);
    line.trim().chars().take(LONGEST).collect()
}

/// Of a diagnostic: its first complaint, or else its first line.
pub(crate) fn of_log(log: &str) -> String {
    let first = log.lines().find(|line| !line.trim().is_empty());
    normalise(complaint(log).or(first).unwrap_or_default())
}

/// Of a C++ front end's error in generated source. An operator's name tells two slips apart, while
/// one value of the wrong type gets another message in each place where it can stand.
pub(crate) fn of_source_error(log: &str) -> String {
    static OPERATOR: LazyLock<Regex> = LazyLock::new(|| regex(r#"operator "([^"]+)""#));
    static VECTOR: LazyLock<Regex> = LazyLock::new(|| regex(r"[a-z][1-4](_\d+a)?$"));
    static MISMATCHES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let messages = [
            r#"^.*no suitable .* from "(?<from>[^"]+)" to "(?<to>[^"]+)""#,
            r#"^.*value of type "(?<from>[^"]+)" cannot .* type "(?<to>[^"]+)""#,
            r#"^.*no operator "=".*\n *operand types are: (?<to>.+) = (?<from>.+)"#,
        ];
        messages.map(regex)
    });
    let shape = |ty: &str| {
        if VECTOR.is_match(ty) {
            "vector"
        } else {
            "scalar"
        }
    };
    if let Some(types) = MISMATCHES.iter().find_map(|message| message.captures(log)) {
        let (from, to) = (shape(&types["from"]), shape(&types["to"]));
        return format!("a {from} stands for a {to} of another type");
    }
    if complaint(log).is_some_and(|line| line.contains("pointer-to-object type")) {
        return "no operator [] matches these operands".to_owned();
    }
    of_log(&OPERATOR.replace(log, "operator $1"))
}

pub(crate) fn of_death(death: &Death) -> String {
    match death {
        Death::Crash(crash) => of_crash(crash),
        Death::Hang { .. } => "does not end".to_owned(),
        Death::OutOfMemory { .. } => "runs out of memory".to_owned(),
    }
}

/// A message outlives rebuilds of the tool, so the stack counts only where there is none.
fn of_crash(crash: &Crash) -> String {
    if let Some(line) = complaint(&crash.output) {
        return normalise(line);
    }
    let frames = crash
        .stack
        .iter()
        .filter(|frame| !frame.starts_with("libc.so"));
    // Stored ids hold the offsets in other libraries. This one names enough of its functions.
    let frames = frames.filter(|frame| !frame.starts_with("libSPIRV-Tools-opt.so(+"));
    let frames: Vec<_> = frames.take(FRAMES).map(|frame| place(frame)).collect();
    match frames.is_empty() {
        true => crash.ending.to_string(),
        false => format!("{} in {}", crash.ending, frames.join(" < ")),
    }
}

/// The symbol of `library(symbol+offset)`. Without one, only the offset tells crashes apart.
fn place(frame: &str) -> String {
    let inner = frame
        .split_once('(')
        .and_then(|(_, rest)| rest.split_once('+'));
    match inner {
        Some((symbol, _)) if !symbol.is_empty() => demangle(symbol).unwrap_or(symbol.to_owned()),
        _ => frame.to_owned(),
    }
}

fn demangle(symbol: &str) -> Option<String> {
    let options = cpp_demangle::DemangleOptions::new()
        .no_params()
        .no_return_type();
    cpp_demangle::Symbol::new(symbol)
        .ok()?
        .demangle_with_options(&options)
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::worker::Ending;

    #[test]
    fn what_varies_with_the_kernel_is_dropped() {
        let logs = [
            (
                "ptxas kernel.ptx, line 41; error   : Arguments mismatch for instruction 'mov'\n\
                 ptxas fatal   : Ptx assembly aborted due to errors",
                "Arguments mismatch for instruction 'mov'",
            ),
            (
                "kernel.cu(3): warning #177-D: variable \"a\" was never referenced\n\
                 kernel.cu(9): error: identifier \"v12\" is undefined\n",
                "identifier _ is undefined",
            ),
            (
                "ptxas fatal   : Unresolved extern function '_Z6k17_f2Pj'",
                "Unresolved extern function '_'",
            ),
            (
                "LLVM ERROR: Cannot select: 0x55d0: v4i8 = NVPTXISD::BFE 0x55e8, Constant:i32<8>",
                "Cannot select NVPTXISD::BFE",
            ),
            (
                "llc: /src/APInt.h:120: void f(): Assertion `n < 64 && \"too wide\"' failed.",
                "Assertion `n < N && \"too wide\"' failed.",
            ),
            (
                "\nID '12[%x]' has not been defined",
                "ID 'N[_]' has not been defined",
            ),
        ];
        for (log, signature) in logs {
            assert_eq!(of_log(log), signature);
        }
    }

    #[test]
    fn a_wrong_type_is_one_slip_wherever_it_stands() {
        let signature = |message| of_source_error(&format!("kernel.cu(9): error: {message}\n"));
        let first = signature(r#"no suitable constructor exists to convert from "int" to "int2""#);
        let assigned =
            "no operator \"=\" matches these operands\n  operand types are: uint4 = uint64_t";
        assert_eq!(first, signature(assigned));
        let other = r#"no suitable user-defined conversion from "ushort2" to "int2" exists"#;
        assert_ne!(first, signature(other));
    }

    #[test]
    fn a_silent_crash_is_known_by_its_stack() {
        let stack = ["libc.so.6(+0x1)", "libx.so(fold+0x1f)", "libx.so(+0x2a)"];
        let crash = Crash {
            ending: Ending::Signal(libc::SIGSEGV),
            output: "compiling k3\n".to_owned(),
            stack: stack.map(String::from).into(),
        };
        assert_eq!(of_crash(&crash), "SIGSEGV in fold < libx.so(+0x2a)");
    }
}
