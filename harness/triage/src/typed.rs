//! Reads the TOML files that people type: letter case does not matter, and a slip gets a hint.

use std::path::Path;

use serde::de::DeserializeOwned;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::{Error, files};

/// Keys and booleans are read in lower case, and so is the text of each key that `is_caseless`.
pub fn read_toml<T: DeserializeOwned>(
    path: &Path,
    is_caseless: impl Fn(&str) -> bool,
) -> Result<T, Error> {
    let text = files::read_text(path)?;
    toml::from_str(&fold_case(&text, is_caseless)).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let cause = hint(error.message()).unwrap_or_else(|| error.message().to_owned());
        match before {
            Some(before) => {
                let line = before.matches('\n').count() + 1;
                Error::read(path, format!("line {line}: {cause}"))
            }
            None => Error::read(path, cause),
        }
    })
}

/// The complaint about a key that is none of `keys`.
pub fn unknown_key<'a>(key: &str, keys: impl IntoIterator<Item = &'a str>) -> String {
    let keys: Vec<_> = keys.into_iter().collect();
    let likeness = |other: &&&str| (strsim::jaro_winkler(key, other) * 1e6) as u32;
    let nearest = keys.iter().max_by_key(likeness).unwrap_or(&"");
    let all = keys.join(", ");
    format!("there is no key `{key}`; did you mean `{nearest}`? The keys are {all}")
}

/// serde puts the unknown field, and then each right one, between backticks.
fn hint(message: &str) -> Option<String> {
    let (key, keys) = (message.strip_prefix("unknown field `")?).rsplit_once("`, expected ")?;
    Some(unknown_key(key, keys.split('`').skip(1).step_by(2)))
}

fn fold_case(text: &str, is_caseless: impl Fn(&str) -> bool) -> String {
    let mut folded = text.to_owned();
    let (mut word, mut lowers_text) = (0..0, false);
    for token in Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Atom => {
                folded[span.clone()].make_ascii_lowercase();
                word = span;
            }
            TokenKind::Equals => lowers_text = is_caseless(&folded[word.clone()]),
            // An escape depends on its letter's case.
            TokenKind::BasicString | TokenKind::LiteralString => {
                if lowers_text && !text[span.clone()].contains('\\') {
                    folded[span.clone()].make_ascii_lowercase();
                }
                word = span;
            }
            _ => {}
        }
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_keys_booleans_and_caseless_text_are_folded() {
        let typed = "[[Bug]] # Note\r\n\tKind = ['Crash', \"HANG\"]\nTitle = 'Keep É'\nOn = True";
        let read = "[[bug]] # Note\r\n\tkind = ['crash', \"hang\"]\ntitle = 'Keep É'\non = true";
        assert_eq!(fold_case(typed, |key| key == "kind"), read);
    }
}
