//! The architecture of a module, and the oldest version of PTX that can express the module.

use std::fmt;

pub(super) struct Target {
    sm: u32,
    version: (u32, u32),
}

impl Target {
    pub fn new(sm: u32) -> Self {
        let version = match sm {
            // `brx.idx` needs 6.0 on older architectures too.
            ..=70 => (6, 0),
            72 => (6, 1),
            75 => (6, 3),
            80 => (7, 0),
            86 => (7, 1),
            87 => (7, 4),
            89 | 90 => (7, 8),
            100 | 101 => (8, 6),
            120 => (8, 7),
            103 | 121 => (8, 8),
            _ => (9, 0),
        };
        Self { sm, version }
    }

    pub fn is_at_least(&self, sm: u32) -> bool {
        self.sm >= sm
    }

    /// Whether the types `.s16x2` and `.u16x2` may be used. If so, the version rises to have them.
    pub fn request_16x2(&mut self) -> bool {
        let available = self.sm >= 90;
        if available {
            self.version = self.version.max((8, 0));
        }
        available
    }
}

/// The directives that open a module.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (major, minor) = self.version;
        writeln!(f, ".version {major}.{minor}")?;
        writeln!(f, ".target sm_{}", self.sm)?;
        writeln!(f, ".address_size 64")
    }
}
