//! What emitters and stages produce.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Cuda,
    Llvm,
    Ptx,
    Cubin,
    Spirv,
    Glsl,
    Tir,
    /// LLVM IR for the CPU, which only the TVM that made it can run.
    Native,
}

impl Language {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Cuda => "cu",
            Self::Tir => "py",
            Self::Llvm | Self::Native => "ll",
            Self::Ptx => "ptx",
            Self::Cubin => "cubin",
            Self::Spirv => "spv",
            Self::Glsl => "comp",
        }
    }
}

/// One module, which holds a batch of kernels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Artifact {
    pub language: Language,
    /// As they would be in a file.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Artifact {
    pub fn new(language: Language, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { language, bytes }
    }

    pub fn spirv(words: &[u32]) -> Self {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        Self::new(Language::Spirv, bytes)
    }

    /// The module, in a language that is text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    /// The module, if it is SPIR-V.
    pub fn words(&self) -> Vec<u32> {
        let (words, _) = self.bytes.as_chunks();
        words.iter().copied().map(u32::from_le_bytes).collect()
    }
}
