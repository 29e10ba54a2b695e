//! Reads what the sanitizers, the shim and the compiler print.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::source::FILE;
use crate::devices::{Fault, FaultKind};
use crate::worker::{Ending, Failure};

/// The rest of a report is about the scheduler and the sanitizer's shadow memory.
const REPORT_LINES: usize = 24;
const LONGEST_QUOTE: usize = 400;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// The first pattern that a report matches gives its cause, without values, types or addresses.
static CAUSES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let causes = [
        (r"cuda: undefined: (.*)", "$1"),
        (r"error: (signed integer overflow|division by zero)", "$1"),
        (r"error: (negation|division) of ", "$1 of the least value"),
        (r"error: (left shift of negative value)", "$1"),
        (r"error: left shift of ", "left shift overflows"),
        (
            r"error: shift exponent \S+ is (negative|too large)",
            "shift exponent is $1",
        ),
        (r"error: .*misaligned address", "misaligned access"),
        (r"error: index \S+ out of bounds", "index out of bounds"),
        (r"error: load of value ", "load of an invalid value"),
        (r"runtime error: ([a-z -]*[a-z])", "$1"),
        (r"AddressSanitizer: (\S+) .*\n(READ|WRITE) of", "$1 in a $2"),
        (r"ThreadSanitizer: (data race)", "$1"),
        (r"Sanitizer: SEGV", "access to unmapped memory"),
        (r"(?:ERROR|WARNING): \w+Sanitizer: ([a-zA-Z-]+)", "$1"),
    ];
    let compiled = causes.into_iter().map(|(from, to)| (regex(from), to));
    compiled.collect()
});

static PLACE: LazyLock<Regex> =
    LazyLock::new(|| regex(&format!(r"\b{}:([0-9]+)", regex_lite::escape(FILE))));

/// What differs between two runs of one launch, or between two workers.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"==[0-9]+==| \(pid=[0-9]+\)| \(\S*(module\.so|driver-\w+)\+\w+\)| \(BuildId: \w+\)|/\S*warpsmith-\w+/",
    )
});

/// The fault of a launch that printed `log` and gave no buffers.
pub(super) fn fault(log: &str, ending: Ending, source: &str) -> Result<Fault, Failure> {
    let said = |kind| {
        let prefix = format!("cuda: {kind}: ");
        log.lines().find_map(|line| line.strip_prefix(&prefix))
    };
    let (kind, cause) = if ending == Ending::Signal(libc::SIGVTALRM) {
        (FaultKind::Hang, "the kernel does not end".to_owned())
    } else if let Some(cause) = said("hang") {
        (FaultKind::Hang, cause.to_owned())
    } else if let Some(cause) = said("unsupported") {
        (FaultKind::Unsupported, cause.to_owned())
    } else if let Some(cause) = cause(log) {
        (FaultKind::Sanitizer, cause)
    } else if matches!(ending, Ending::Signal(libc::SIGSEGV | libc::SIGBUS)) {
        (FaultKind::Sanitizer, "access to unmapped memory".to_owned())
    } else {
        let log = log.trim_end();
        return Err(Failure::Ours(format!(
            "a launch ended with {ending}: {log}"
        )));
    };
    let log = NOISE.replace_all(log, "");
    let report = log
        .lines()
        .filter(|line| line.contains(char::is_alphabetic));
    let report = report.take_while(|line| !line.starts_with("SUMMARY"));
    let mut lines = vec![cause];
    lines.extend(quote(&log, source));
    lines.extend(report.take(REPORT_LINES).map(String::from));
    Ok(Fault::new(kind, lines.join("\n")))
}

fn cause(log: &str) -> Option<String> {
    CAUSES.iter().find_map(|(pattern, template)| {
        let mut cause = String::new();
        pattern.captures(log)?.expand(template, &mut cause);
        Some(cause.to_lowercase())
    })
}

/// The first line of the source that the report names.
fn quote(log: &str, source: &str) -> Option<String> {
    let number: usize = PLACE.captures(log)?[1].parse().ok()?;
    let line = source.lines().nth(number.checked_sub(1)?)?.trim();
    let line: String = line.chars().take(LONGEST_QUOTE).collect();
    Some(format!("line {number}: {line}"))
}

/// Why the compiler made no module.
pub(super) fn refusal(log: &str) -> String {
    let complaint = log.lines().find_map(|line| line.split_once("error: "));
    let complaint = complaint.map_or("it gives no reason", |(_, complaint)| complaint);
    format!("the host's compiler refuses the source: {complaint}\n{log}")
}
