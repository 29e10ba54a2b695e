//! TVM, in a Python process that lives as long as its worker.

mod python;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Rejection;
use crate::worker::{Crash, Failure, Job};
use python::Answer;
pub use python::{GENERATOR, Tvm};

/// Compiles the function in `script`. The flags are those of [`GENERATOR`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Generate {
    pub script: String,
    pub flags: Vec<String>,
}

/// Runs the LLVM IR that [`Generate`] made for the CPU, and gives the buffers back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub module: String,
    pub buffers: Vec<Vec<u8>>,
}

/// Asks how a Python program would state the flags of a [`Generate`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spell {
    pub flags: Vec<String>,
}

/// Python source.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spelled {
    /// `tir` or `tirx`.
    pub module: String,
    /// The argument of `Target`.
    pub target: String,
    /// The arguments of `PassContext`.
    pub context: String,
    pub pipeline: String,
    /// The function that allocates a tensor.
    pub empty: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Describe;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Description {
    pub version: String,
    /// A value of the option `tvm_dialect`.
    pub dialect: String,
    /// Those that it has a code generator for.
    pub targets: Vec<String>,
}

/// Why TVM gave no result. Its worker is still fit for work.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mishap {
    Refused(Rejection),
    Unsupported(String),
    Crashed(Crash),
}

impl Job for Generate {
    type Host = Tvm;
    type Reply = Result<Vec<u8>, Mishap>;

    fn run(self, tvm: &mut Tvm) -> Result<Self::Reply, Failure> {
        #[derive(Deserialize)]
        struct Generated {
            #[serde(with = "hex")]
            code: Vec<u8>,
        }
        let request = json!({"job": "compile", "script": self.script, "flags": self.flags});
        let answer: Answer<Generated> = tvm.ask(&request)?;
        Ok(answer.into_result()?.map(|generated| generated.code))
    }
}

impl Job for Run {
    type Host = Tvm;
    type Reply = Result<Vec<Vec<u8>>, Mishap>;

    fn run(self, tvm: &mut Tvm) -> Result<Self::Reply, Failure> {
        #[derive(Deserialize)]
        struct Ran {
            buffers: Vec<String>,
        }
        let buffers: Vec<_> = self.buffers.iter().map(hex::encode).collect();
        let request = json!({"job": "run", "module": self.module, "buffers": buffers});
        let answer: Answer<Ran> = tvm.ask(&request)?;
        Ok(match answer.into_result()? {
            Ok(ran) => Ok((ran.buffers.iter().map(hex::decode)).collect::<Result<_, _>>()?),
            Err(mishap) => Err(mishap),
        })
    }
}

impl Job for Spell {
    type Host = Tvm;
    type Reply = Spelled;

    fn run(self, tvm: &mut Tvm) -> Result<Spelled, Failure> {
        tvm.ask(&json!({"job": "spell", "flags": self.flags}))?
            .into_certain()
    }
}

impl Job for Describe {
    type Host = Tvm;
    type Reply = Description;

    fn run(self, tvm: &mut Tvm) -> Result<Description, Failure> {
        Ok(tvm.description.clone())
    }
}
