//! Patterns: a kind of node or statement, narrowed by what it works on.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use warpsmith_reference::{Data, Feature, Op, Scalar, Space, Spelling};

use super::named::Named;
use super::site::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Op(Op),
    /// Every operation of a feature, such as `comparisons`.
    Family(Feature),
    Other(Construct),
}

impl Kind {
    pub(super) fn covers(self, other: Self) -> bool {
        let is_promoted = self == Self::Other(Construct::Promotion) && matches!(other, Self::Op(_));
        self == other || Some(self) == other.family() || is_promoted
    }

    pub(super) fn family(self) -> Option<Self> {
        match self {
            Self::Op(op) => Some(Self::Family(op.feature())),
            Self::Family(_) => Some(self),
            Self::Other(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Construct {
    Constant,
    Variable,
    Builtin,
    Address,
    Cast,
    Bitcast,
    Select,
    When,
    Vector,
    Broadcast,
    Ramp,
    Extract,
    Insert,
    Shuffle,
    Load,
    Offset,
    Convert,
    InSpace,
    /// An atomic update whose old value is used.
    Fetch,
    WarpShuffle,
    WarpVote,
    WarpReduction,
    Let,
    Assign,
    Store,
    Atomic,
    Call,
    If,
    Switch,
    For,
    While,
    Break,
    Continue,
    Return,
    Barrier,
    Function,
    /// A read of one of the kernel's value parameters.
    Parameter,
    /// Any operation on scalars. C computes the narrow ones in `int`.
    Promotion,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Op(op) => op.fmt(f),
            Self::Family(feature) => feature.fmt(f),
            Self::Other(construct) => construct.serialize(f),
        }
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let operations = Op::VARIANTS.iter().map(|&op| Self::Op(op));
        let mut kinds = operations.flat_map(|kind| kind.family().into_iter().chain([kind]));
        match kinds.find(|kind| kind.to_string() == name) {
            Some(kind) => Ok(kind),
            None => Construct::deserialize(StrDeserializer::new(name)).map(Self::Other),
        }
    }
}

/// A kind of node or statement. Each further field that is given narrows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pattern {
    pub(super) kind: Named<Kind>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) scalars: BTreeSet<Named<Scalar>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) vector: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) space: Option<Named<Space>>,
    /// What is unusual about an access, such as `strided`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) access: Option<Named<Feature>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) spelling: Option<Named<Spelling>>,
    /// The kind of some operand, or of a value that a variable there was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) operand: Option<Named<Kind>>,
}

impl Pattern {
    pub(super) fn any(kind: Kind) -> Self {
        Self {
            kind: Named(kind),
            scalars: BTreeSet::new(),
            vector: false,
            space: None,
            access: None,
            spelling: None,
            operand: None,
        }
    }

    fn scalar_names(&self) -> String {
        let scalars = || self.scalars.iter().map(|scalar| scalar.0);
        let integers =
            |signed| (Scalar::INTEGERS.into_iter()).filter(move |s| s.is_signed() == signed);
        if scalars().eq(integers(true)) {
            "signed".into()
        } else if scalars().eq(integers(false)) {
            "unsigned".into()
        } else {
            scalars()
                .map(|s| s.to_string())
                .collect::<Vec<_>>()
                .join("/")
        }
    }

    pub(super) fn matches(&self, site: &Site) -> bool {
        let has_scalar = |ty: Data| self.scalars.contains(&Named(ty.scalar));
        let is_vector = site.ty.is_some_and(Data::is_vector);
        let only_scalars = self.kind.0 == Kind::Other(Construct::Promotion);
        self.kind.0.covers(site.kind)
            && (self.scalars.is_empty() || site.ty.is_some_and(has_scalar))
            && if is_vector {
                !only_scalars
            } else {
                !self.vector
            }
            && self.space.is_none_or(|space| site.space == Some(space.0))
            && self.access.is_none_or(|a| site.access.contains(a.0))
            && self.spelling.is_none_or(|s| site.spellings.contains(s.0))
            && (self.operand).is_none_or(|kind| site.operands.iter().any(|o| o.contains(&kind.0)))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.kind.0.fmt(f)?;
        if let Some(Named(spelling)) = self.spelling {
            write!(f, "@{spelling}")?;
        }
        if let Some(Named(access)) = self.access {
            write!(f, " ({access})")?;
        }
        if let Some(Named(operand)) = self.operand {
            write!(f, " of {operand}")?;
        }
        match (self.scalar_names().as_str(), self.vector) {
            ("", false) => {}
            ("", true) => f.write_str(" on vectors")?,
            (sign @ ("signed" | "unsigned"), false) => write!(f, " on {sign} types")?,
            (scalars, false) => write!(f, " on {scalars}")?,
            (scalars, true) => write!(f, " on {scalars} vectors")?,
        }
        (self.space).map_or(Ok(()), |Named(space)| write!(f, " in {space} memory"))
    }
}
