//! The worker's side of the talk with `serve.py`.

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Description, Mishap};
use crate::toolchain::{Installation, Origin};
use crate::tools::Rejection;
use crate::worker::{Crash, Ending, Failure, Host};

/// A Python program that has TVM generate code. Reproducers ship it too.
pub const GENERATOR: &str = include_str!("generate.py");
const SERVER: &str = include_str!("serve.py");

pub struct Tvm {
    python: Python,
    pub(super) description: Description,
}

struct Python {
    child: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Answer<T> {
    Done(T),
    Refused {
        refused: String,
    },
    Unsupported {
        unsupported: String,
    },
    /// A negative ending is a signal.
    Died {
        died: i32,
        output: String,
        stack: Vec<String>,
    },
    Broken {
        broken: String,
    },
}

impl Host for Tvm {
    type Key = Installation;

    fn describe(installation: &Installation) -> String {
        installation.location()
    }

    fn environment(_: &Installation) -> Vec<(&'static str, OsString)> {
        // A process that has threads cannot fork safely.
        let pools = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TVM_NUM_THREADS"];
        pools.map(|name| (name, "1".into())).into()
    }

    fn load(installation: &Installation) -> Result<Self, Failure> {
        fs::write("generate.py", GENERATOR)?;
        fs::write("serve.py", SERVER)?;
        let mut command = Command::new(&installation.path);
        // The user's own build may well be found through PYTHONPATH.
        if installation.origin == Origin::Managed {
            command.arg("-E");
        }
        command.arg("serve.py");
        let mut child = (command.stdin(Stdio::piped()).stdout(Stdio::piped())).spawn()?;
        let mut python = Python {
            requests: child.stdin.take().expect("it is piped"),
            answers: BufReader::new(child.stdout.take().expect("it is piped")),
            child,
        };
        let description = python.answer().and_then(Answer::into_certain);
        let advice = match installation.origin {
            Origin::Managed => "delete its folder and install it again",
            _ => "give the path of a Python in which `import tvm` works",
        };
        match description {
            Ok(description) => Ok(Self {
                python,
                description,
            }),
            Err(Failure::Ours(reason)) => Err(Failure::Ours(format!("{reason}; {advice}"))),
            Err(crash) => Err(crash),
        }
    }
}

impl Tvm {
    pub(super) fn ask<T: DeserializeOwned>(
        &mut self,
        request: &serde_json::Value,
    ) -> Result<Answer<T>, Failure> {
        (self.python.requests).write_all(format!("{request}\n").as_bytes())?;
        self.python.answer()
    }
}

impl Python {
    fn answer<T: DeserializeOwned>(&mut self) -> Result<Answer<T>, Failure> {
        let mut line = String::new();
        if self.answers.read_line(&mut line)? == 0 {
            let ending = Ending::from(self.child.wait()?);
            return Err(Failure::Ours(format!("Python ended with {ending}")));
        }
        serde_json::from_str(&line).map_err(|_| {
            let start: String = line.trim().chars().take(200).collect();
            Failure::Ours(format!("it printed {start:?} where an answer was due"))
        })
    }
}

impl<T> Answer<T> {
    pub(super) fn into_result(self) -> Result<Result<T, Mishap>, Failure> {
        Ok(Err(match self {
            Self::Done(done) => return Ok(Ok(done)),
            Self::Broken { broken } => return Err(Failure::Ours(broken)),
            Self::Unsupported { unsupported } => Mishap::Unsupported(unsupported),
            Self::Refused { refused: log } => {
                let status = "an exception".to_owned();
                Mishap::Refused(Rejection { status, log })
            }
            Self::Died {
                died,
                output,
                stack,
            } => {
                let ending = match died {
                    ..0 => Ending::Signal(-died),
                    _ => Ending::Exit(died),
                };
                if ending.is_external() {
                    return Err(Failure::Ours(format!(
                        "TVM was ended from outside by {ending}"
                    )));
                }
                Mishap::Crashed(Crash {
                    ending,
                    output,
                    stack,
                })
            }
        }))
    }

    /// For a request that no fault of TVM's compiler can spoil.
    pub(super) fn into_certain(self) -> Result<T, Failure> {
        (self.into_result()?).map_err(|mishap| Failure::Ours(format!("{mishap:?}")))
    }
}
