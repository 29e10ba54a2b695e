//! The order of tool versions.

/// The leading dotted numbers of a version: 24.0 for `24.0git`. The forks of TVM in
/// `tilelang-0.1.8` and the like thereby come before its own releases, as they should.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(Vec<u64>);

impl Version {
    pub fn of(text: &str) -> Self {
        let text = text.trim().trim_start_matches("tilelang-");
        let text = text.trim_start_matches(['v', 'V']);
        let mut numeric = text.split(|c: char| !c.is_ascii_digit() && c != '.');
        let parts = numeric.next().unwrap_or_default().split('.');
        Self(parts.map_while(|part| part.parse().ok()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether this is `other`, or a release within it, as 19.1.7 is within 19.
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_compare_as_numbers_and_suffixes_are_dropped() {
        assert!(Version::of("12.10") > Version::of("12.9.86"));
        assert_eq!(Version::of("v24.0git-3.1"), Version::of("24.0"));
        assert!(Version::of("19.1.7").is_within(&Version::of("19")));
        assert!(!Version::of("190").is_within(&Version::of("19")));
        assert!(Version::of("trunk").is_empty());
    }
}
