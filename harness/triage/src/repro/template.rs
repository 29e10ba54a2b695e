//! The embedded templates, and the filters that keep foreign text from becoming syntax in them.

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use crate::markup::{code, fenced, prose};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("templates/", $name)))),*]
    };
}

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).lstrip_blocks(true);
    let syntax = syntax.keep_trailing_newline(true).build();
    templates.set_syntax(syntax.expect("the delimiters are the usual ones"));
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.add_filter("word", word);
    templates.add_filter("words", |all: Vec<String>| words(&all));
    templates.add_filter("filled", |all: Vec<String>| filled(&all));
    templates.add_filter("fenced", fenced);
    templates.add_filter("code", code);
    templates.add_filter("prose", prose);
    for (name, text) in embed![
        "cuda_host.c",
        "kernel.amber",
        "launch.c",
        "libllvm.c",
        "library.c",
        "nvrtc.c",
        "report.md",
        "repro.sh",
        "support.sh",
        "test_kernel.py.jinja",
        "vulkan_api.c",
        "vulkan_host.c",
        "write.c",
    ] {
        let added = templates.add_template(name, text);
        added.expect("an embedded template parses");
    }
    templates
});

pub(super) fn render(name: &str, context: impl Serialize) -> String {
    let template = TEMPLATES.get_template(name);
    let text = template.and_then(|template| template.render(Serde(context)));
    text.expect("an embedded template fits its context")
}

/// One word of a shell command. It is not fit to be the first, where `=` has a meaning.
pub(super) fn word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=+./,".contains(c);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

pub(super) fn words(all: &[String]) -> String {
    let quoted: Vec<_> = all.iter().map(|one| word(one)).collect();
    quoted.join(" ")
}

/// Items with spaces between them, in lines of a readable length.
fn filled(items: &[String]) -> String {
    const WIDTH: usize = 92;
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < WIDTH => line.extend([" ", item]),
            _ => lines.push(item.clone()),
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn the_shell_reads_a_word_back_as_it_was() {
        for text in [
            "",
            "a b",
            "it's",
            "$(exit 3) `id` \\ \"\n*",
            "default<O2>",
            "~",
        ] {
            let script = format!("printf '[%s]' {}", word(text));
            let output = Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(output.stdout, format!("[{text}]").as_bytes());
        }
    }
}
