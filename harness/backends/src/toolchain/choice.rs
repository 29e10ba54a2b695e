//! How users name a build of a tool: `TOOL@VERSION` or `TOOL=PATH`.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use super::Tool;
use super::table::{Pin, Source};

/// A pinned version of a tool. It parses from `TOOL@VERSION`, or from `TOOL` for the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release {
    tool: Tool,
    pin: &'static Pin,
}

/// An explicit choice of a build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Managed(Release),
    Path { tool: Tool, path: PathBuf },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("there is no tool `{0}`; the tools are {tools}", tools = list(Tool::ALL))]
    UnknownTool(String),
    #[error(
        "{tool} has no managed version `{version}`; choose one of {}, or use your own build with {tool}=PATH",
        list(tool.releases().map(Release::version))
    )]
    UnknownVersion { tool: Tool, version: String },
    #[error("{tool}@{version} could be any of {}; give more of the version", list(.matches))]
    AmbiguousVersion {
        tool: Tool,
        version: String,
        matches: Vec<&'static str>,
    },
    #[error("`{0}` is neither TOOL@VERSION nor TOOL=PATH")]
    Malformed(String),
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

impl Tool {
    /// Oldest first.
    pub fn releases(self) -> impl DoubleEndedIterator<Item = Release> {
        let pins = self.row().pins.iter();
        pins.map(move |pin| Release { tool: self, pin })
    }

    /// The newest release.
    pub fn default_release(self) -> Release {
        self.releases().next_back().expect("every tool has a pin")
    }

    /// The one release whose version begins with the dotted parts of `version`.
    pub fn release(self, version: &str) -> Result<Release, ParseError> {
        let version = &version.trim().to_ascii_lowercase();
        let prefix = format!("{version}.");
        let matches: Vec<_> = self
            .releases()
            .filter(|release| {
                release.version() == version || release.version().starts_with(&prefix)
            })
            .collect();
        let (tool, version) = (self, version.to_owned());
        match matches[..] {
            [release] => Ok(release),
            [] => Err(ParseError::UnknownVersion { tool, version }),
            _ => Err(ParseError::AmbiguousVersion {
                tool,
                version,
                matches: matches.into_iter().map(Release::version).collect(),
            }),
        }
    }
}

impl Release {
    pub fn tool(self) -> Tool {
        self.tool
    }

    pub fn version(self) -> &'static str {
        self.pin.version
    }

    /// Whether it is a TVM that is installed with its SPIR-V code generator.
    pub(crate) fn has_spirv(self) -> bool {
        matches!(self.source(), Source::Tvm(recipe) if recipe.has_spirv())
    }

    pub(super) fn source(self) -> &'static Source {
        &self.pin.source
    }
}

impl Choice {
    pub fn tool(&self) -> Tool {
        match self {
            Self::Managed(release) => release.tool,
            Self::Path { tool, .. } => *tool,
        }
    }
}

impl FromStr for Tool {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let tool = Self::ALL
            .iter()
            .find(|tool| tool.to_string().eq_ignore_ascii_case(name));
        tool.copied()
            .ok_or_else(|| ParseError::UnknownTool(name.to_owned()))
    }
}

impl FromStr for Release {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.split_once('@') {
            Some((tool, version)) => tool.parse::<Tool>()?.release(version),
            None => Ok(text.parse::<Tool>()?.default_release()),
        }
    }
}

impl FromStr for Choice {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // The first separator decides, since a path may hold either.
        match text.find(['@', '=']).map(|at| text.split_at(at)) {
            None | Some((_, "@" | "=")) => Err(ParseError::Malformed(text.to_owned())),
            Some((tool, rest)) => match rest.strip_prefix('=') {
                Some(path) => Ok(Self::Path {
                    tool: tool.parse()?,
                    path: path.into(),
                }),
                None => text.parse().map(Self::Managed),
            },
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.tool, self.version())
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Managed(release) => release.fmt(f),
            Self::Path { tool, path } => write!(f, "{tool}={}", path.display()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> String {
        match text.parse::<Choice>() {
            Ok(choice) => choice.to_string(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_prefix_of_whole_parts_resolves() {
        assert_eq!(parse("nvrtc@12.4"), "nvrtc@12.4.127");
        assert_eq!(parse("ptxas@11"), "ptxas@11.8.89");
        assert!(parse("nvrtc@12.4.1").contains("no managed version"));
    }

    #[test]
    fn a_path_may_hold_separators() {
        assert_eq!(parse("ptxas=/a@b/c=d"), "ptxas=/a@b/c=d");
    }

    #[test]
    fn errors_list_the_alternatives() {
        assert!(parse("vulkan-driver@25").contains("any of 25.0.5, 25.2.8;"));
        assert!(parse("nvcc@12").contains("the tools are nvrtc, ptxas"));
        for text in ["ptxas", "ptxas=", "ptxas@", ""] {
            assert!(parse(text).contains("neither TOOL@VERSION nor TOOL=PATH"));
        }
    }

    #[test]
    fn releases_are_in_order_and_parse_back() {
        let parts = |release: Release| crate::Version::of(release.version());
        for tool in Tool::ALL {
            assert!(tool.releases().map(parts).is_sorted());
            for release in tool.releases() {
                assert_eq!(release.to_string().parse(), Ok(release));
            }
        }
    }
}
