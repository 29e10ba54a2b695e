//! Runs the code that TVM made for the CPU.

use warpsmith_emulate::{Argument, Launch};

use crate::Artifact;
use crate::devices::{Fault, FaultKind, Runs, fully_defined};
use crate::stages::confirmed;
use crate::toolchain::Installation;
use crate::tools::tvm::{Mishap, Run};
use crate::worker::{Death, Ending, Error, Pool};

/// What the worker prints once LLVM has compiled the module.
const RUNNING: &str = "running\n";

pub(super) fn run(
    pool: &Pool,
    tvm: &Installation,
    module: &Artifact,
    launch: &Launch,
) -> Result<Result<Runs, Death>, Error> {
    let bytes = |(Argument::Buffer(bytes) | Argument::Value(bytes)): &Argument| bytes.clone();
    let job = Run {
        module: module.text(),
        buffers: launch.arguments.iter().map(bytes).collect(),
    };
    let (kind, message) = match confirmed(pool, tvm, &job, true)? {
        Err(death) => return Ok(Err(death)),
        Ok(Ok(buffers)) => {
            let buffers = buffers.into_iter().map(fully_defined);
            return Ok(Ok(vec![Ok(buffers.collect())]));
        }
        Ok(Err(Mishap::Crashed(crash))) => match crash.ending {
            _ if !crash.output.contains(RUNNING) => return Ok(Err(Death::Crash(crash))),
            Ending::Signal(libc::SIGVTALRM) => (FaultKind::Hang, "the code does not end".into()),
            ending => (
                FaultKind::DeviceLost,
                format!("the code ends with {ending}"),
            ),
        },
        Ok(Err(Mishap::Refused(refusal))) => (FaultKind::Refused, refusal.log),
        Ok(Err(Mishap::Unsupported(reason))) => (FaultKind::Unsupported, reason),
    };
    Ok(Ok(vec![Err(Fault { kind, message })]))
}
