//! Packs: compiled kernels on their way to a machine with a GPU.
//!
//! A pack is the line `warpsmith pack 1` and then [`frames`]: a [`Header`], and any number of
//! [`Packed`] modules. It only ever grows at its end, so an interrupted hunt can add to it.

mod frames;
mod reader;
mod writer;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use warpsmith_backends::{Chain, Maker, Module};
use warpsmith_reference::Solved;

pub use reader::{Batch, Reader};
pub use writer::Writer;

/// postcard stores fields by their place, so a change to these types needs a new format.
#[derive(Serialize, Deserialize)]
struct Header {
    /// Random. It tells a replay which pack it has done part of.
    id: u64,
    backends: Vec<Origin>,
}

#[derive(Serialize, Deserialize)]
struct Origin {
    backend: String,
    makers: Vec<Maker>,
    /// The two modules of a proof, each with the good kernel.
    good: Packed,
    planted: Packed,
}

#[derive(Serialize, Deserialize)]
struct Packed {
    backend: String,
    options: BTreeMap<String, String>,
    /// As `.ws` text, from which a replay works out the right answer. Only those with a seed run.
    kernels: Vec<(String, Option<u64>)>,
    /// The source, and then each stage's name and output.
    parts: Vec<(Option<String>, ByteBuf)>,
}

impl Packed {
    fn new<'a>(
        chain: &Chain,
        module: &Module,
        kernels: impl IntoIterator<Item = (&'a Solved, Option<u64>)>,
    ) -> Self {
        let (options, parts) = (module.options.iter(), module.parts(chain).into_iter());
        let kernels = kernels.into_iter();
        Self {
            backend: chain.backend.name.to_owned(),
            options: options
                .map(|(key, value)| (key.to_string(), value.clone()))
                .collect(),
            kernels: kernels
                .map(|(case, seed)| (case.to_string(), seed))
                .collect(),
            parts: parts
                .map(|(stage, bytes)| (stage.map(str::to_owned), ByteBuf::from(bytes)))
                .collect(),
        }
    }
}
