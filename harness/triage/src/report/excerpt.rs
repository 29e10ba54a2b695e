//! As much of a text as a page has room for.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;

use crate::Error;
use crate::files::plain_file;

const LINES: usize = 1000;
const BYTES: usize = 64 << 10;

#[derive(Debug, Serialize)]
pub(super) struct Excerpt {
    pub text: String,
    lines: usize,
    /// The size of the whole in bytes, if this is only its beginning.
    cut_from: Option<u64>,
}

impl Excerpt {
    pub fn of(text: &str) -> Self {
        Self::new(text.as_bytes(), text.len() as u64)
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let size = plain_file(path)?;
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(BYTES as u64).read_to_end(&mut start))
            .map_err(|error| Error::read(path, error))?;
        Ok(Self::new(&start, size))
    }

    fn new(start: &[u8], size: u64) -> Self {
        let start = String::from_utf8_lossy(&start[..start.len().min(BYTES)]);
        let mut rest = start.lines();
        let lines: Vec<_> = rest.by_ref().take(LINES).collect();
        let is_cut = size > BYTES as u64 || rest.next().is_some();
        // A browser would drop these, or take them for the end of a line.
        let unprintable = |c: char| c.is_control() && c != '\n' && c != '\t';
        Self {
            text: lines.join("\n").replace(unprintable, "\u{fffd}"),
            lines: lines.len(),
            cut_from: is_cut.then_some(size),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_text_over_a_limit_is_cut() {
        let full = Excerpt::of(&"a\n".repeat(LINES));
        assert_eq!((full.lines, full.cut_from), (LINES, None));
        let tall = Excerpt::of(&"a\n".repeat(LINES + 1));
        assert_eq!((tall.lines, tall.cut_from), (LINES, Some(2002)));
        let wide = Excerpt::of(&"€".repeat(BYTES));
        assert_eq!(wide.cut_from, Some(3 * BYTES as u64));
        assert_eq!(wide.text.chars().count(), BYTES.div_ceil(3));
    }

    #[test]
    fn control_characters_become_visible() {
        let excerpt = Excerpt::of("a\0\tb\r\nc\rd");
        assert_eq!(excerpt.text, "a\u{fffd}\tb\nc\u{fffd}d");
    }
}
