//! Fills in the templates, which escape every value.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, context};
use serde::Serialize;

use super::Bug;
use super::merge::Spread;
use super::plot::Plot;
use super::specimen::{Exhibits, LANES};
use crate::{Finding, markup};

/// Each file of a report, and its template.
const FILES: [(&str, &str); 3] = [
    ("index.html", "page.html"),
    ("summary.md", "summary.md"),
    ("junit.xml", "junit.xml"),
];

/// The endings `.html` and `.xml` turn escaping on. Markdown has filters for it.
const TEMPLATES: [(&str, &str); 7] = [
    ("summary.md", include_str!("templates/summary.md")),
    ("junit.xml", include_str!("templates/junit.xml")),
    ("page.html", include_str!("templates/page.html")),
    ("backends.html", include_str!("templates/backends.html")),
    ("finding.html", include_str!("templates/finding.html")),
    ("plot.html", include_str!("templates/plot.html")),
    ("style.css", include_str!("templates/style.css")),
];

#[derive(Serialize)]
struct Card<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    #[serde(flatten)]
    exhibits: &'a Exhibits,
    #[serde(flatten)]
    spread: &'a Spread,
    folder: String,
}

/// The name and the text of each file.
pub(super) fn render(
    bugs: &[Bug],
    summary: &impl Serialize,
    hunts: &[f64],
) -> [(&'static str, String); 3] {
    let cards = bugs.iter().map(|bug| Card {
        finding: &bug.finding,
        exhibits: &bug.exhibits,
        spread: &bug.spread,
        folder: bug.folder.0.display().to_string(),
    });
    let longest = hunts.iter().copied().fold(0.0, f64::max);
    let values = context! {
        findings => Serde(cards.collect::<Vec<_>>()),
        summary => Serde(summary),
        hunts => hunts.len(),
        plot => Serde(Plot::new(bugs, longest)),
        most_lanes => LANES,
        release => env!("CARGO_PKG_VERSION"),
    };
    let templates = environment().expect("the templates parse");
    FILES.map(|(file, template)| {
        let text = (templates.get_template(template)).and_then(|one| one.render(&values));
        // XML has no way to write these.
        let is_unfit = |c: char| {
            c.is_control() && c != '\n' && c != '\t' || matches!(c, '\u{fffe}' | '\u{ffff}')
        };
        let text = text.expect("the templates fit the values");
        (file, text.replace(is_unfit, "\u{fffd}") + "\n")
    })
}

fn environment() -> Result<Environment<'static>, minijinja::Error> {
    let mut environment = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    environment.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_filter("digits", digits);
    environment.add_filter("plural", plural);
    environment.add_filter("duration", duration);
    environment.add_filter("brief", brief);
    environment.add_filter("prose", markup::prose);
    environment.add_filter("code", markup::code);
    environment.add_filter("fenced", markup::fenced);
    environment.add_test("web_address", is_web_address);
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    Ok(environment)
}

/// `1,234,567`.
fn digits(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", digits(thousands), number % 1000),
    }
}

fn plural(count: u128, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", digits(count))
}

fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        ..10 => format!("{seconds:.1} s"),
        whole @ ..120 => format!("{whole} s"),
        whole @ ..3600 => format!("{} min {} s", whole / 60, whole % 60),
        whole => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}

/// A title can hold a compiler's whole message.
fn brief(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Any other address, such as `javascript:`, could act when it is clicked.
fn is_web_address(text: &str) -> bool {
    let scheme = text
        .split_once("://")
        .map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_easy_to_read() {
        assert_eq!(plural(1, "kernel"), "1 kernel");
        assert_eq!(plural(12_003_040, "kernel"), "12,003,040 kernels");
        assert_eq!(
            [0.42, 61.0, 3599.7, 7380.0].map(duration),
            ["0.4 s", "61 s", "1 h 0 min", "2 h 3 min"]
        );
    }

    #[test]
    fn only_the_web_is_linked() {
        assert!(is_web_address("HTTPS://example.org/1") && is_web_address("http://example.org"));
        for other in ["javascript://%0aalert(1)", "data:,http://", "//example.org"] {
            assert!(!is_web_address(other), "{other}");
        }
    }
}
