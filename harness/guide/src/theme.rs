//! What each fuzz target makes, and what it learns from.

use warpsmith_backends::{Backend, Language};
use warpsmith_generate::Policy;
use warpsmith_reference::{Feature, Features};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The whole language, for an instrumented SPIRV-Tools.
    SpirvOpt,
    Lanes,
    AddressSpaces,
    Loops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    /// Of a compiler that was built with counters.
    Edges,
    /// Of what any compiler makes and says.
    Features,
}

impl Theme {
    pub fn guidance(self) -> Guidance {
        match self {
            Self::SpirvOpt => Guidance::Edges,
            Self::Lanes | Self::AddressSpaces | Self::Loops => Guidance::Features,
        }
    }

    pub(crate) fn policy(self) -> Policy {
        use Feature::*;
        let focus = match self {
            Self::SpirvOpt => Features::empty(),
            Self::Lanes => Vectors | Lanes | Shuffles,
            Self::AddressSpaces => Pointers | GenericPointers | SpaceTests,
            Self::Loops => For | While | Jumps,
        };
        Policy {
            focus,
            ..Policy::default()
        }
    }
}

/// What a hunt makes for a backend, unless it is told otherwise.
pub fn usual_policy(backend: &Backend) -> Policy {
    match backend.language {
        // TVM fails on so many large kernels that few would get as far as running.
        Language::Tir => Policy {
            statements: 12,
            elementwise: 50,
            ..Policy::default()
        },
        _ => Policy::default(),
    }
}
