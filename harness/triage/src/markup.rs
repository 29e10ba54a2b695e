//! Keeps foreign text from becoming syntax in Markdown.

/// More backticks than `text` has in a row.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max();
    "`".repeat(least.max(longest.unwrap_or_default() + 1))
}

pub(crate) fn fenced(text: &str, language: &str) -> String {
    let fence = backticks(text, 3);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

pub(crate) fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    match backticks(&text, 1) {
        ticks if ticks.len() == 1 => format!("`{text}`"),
        ticks => format!("{ticks} {text} {ticks}"),
    }
}

/// One line of Markdown, in which nothing is markup, a link or a mention.
pub(crate) fn prose(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '$' => {
                escaped.extend(['\\', c]);
            }
            // Trackers find mentions and issue numbers after they have undone any escapes.
            '@' | '#' => escaped.extend([c, '\u{2060}']),
            _ if c.is_control() => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_markdown() {
        assert_eq!(fenced("a\n```\nb\n", "c"), "````c\na\n```\nb\n````");
        assert_eq!(code("`a`\n"), "`` `a`  ``");
        assert_eq!(prose("<b>\n[x](y)"), r"\<b\> \[x\](y)");
    }
}
