//! Proves that the machine's compiler runs right code, and that its sanitizers catch wrong code.

use serde::{Deserialize, Serialize};
use warpsmith_emulate::{Argument, Launch};

use super::{Compiler, Cpu, Mode, Run, Sanitizers, Sign};
use crate::devices::FaultKind;
use crate::worker::{Failure, Job};

/// Names the C++ compiler, or says why it is of no use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Probe;

const SOURCE: &str = r#"
__constant__ int c[1] = {1};
extern "C" __global__ void right(unsigned char *p) {
    __shared__ int s[2];
    s[threadIdx.x] = c[0];
    __syncthreads();
    p[threadIdx.x] = s[1 - threadIdx.x] && __isShared(s) && __isConstant(c) && __isGlobal(p);
}
extern "C" __global__ void overflow(unsigned char *p) { int n = 0x7fffffff; n += blockDim.x > 0; }
extern "C" __global__ void overrun(unsigned char *p) { p[2] = 1; }
extern "C" __global__ void race(unsigned char *p) { p[0] = 1; }
"#;

const PLANTED: [(Sanitizers, &[&str]); 2] = [
    (Sanitizers::UndefinedAndAddress, &["overflow", "overrun"]),
    (Sanitizers::Thread, &["race"]),
];

impl Job for Probe {
    type Host = Cpu;
    type Reply = Result<String, String>;

    fn run(self, cpu: &mut Cpu) -> Result<Self::Reply, Failure> {
        for (sanitizers, planted) in PLANTED {
            match exercise(cpu, sanitizers, planted) {
                Err(Failure::Ours(reason)) => return Ok(Err(reason)),
                other => other?,
            }
        }
        Ok(cpu.0.as_ref().map(Compiler::name).map_err(Clone::clone))
    }
}

fn exercise(cpu: &mut Cpu, sanitizers: Sanitizers, planted: &[&str]) -> Result<(), Failure> {
    let launch = |entry: &&str| Launch {
        entry: entry.to_string(),
        blocks: 1,
        threads: 2,
        arguments: vec![Argument::Buffer(vec![0; 2])],
    };
    let job = Run {
        source: SOURCE.to_owned(),
        launches: ["right"].iter().chain(planted).map(launch).collect(),
        mode: Mode {
            char: Sign::Signed,
            sanitizers,
        },
    };
    let mut runs = job.run(cpu)?;
    let problem = |what: String| {
        Err(Failure::Ours(format!(
            "{what}; set CXX to another compiler"
        )))
    };
    match runs.remove(0) {
        Ok(buffers) if buffers[0].bytes == [1, 1] => {}
        Ok(_) => return problem("a trial kernel gives wrong values".to_owned()),
        Err(fault) => return problem(format!("a trial kernel fails: {fault}")),
    }
    for (name, run) in planted.iter().zip(runs) {
        if !run.is_err_and(|fault| fault.kind == FaultKind::Sanitizer) {
            return problem(format!("the sanitizers miss a planted {name}"));
        }
    }
    Ok(())
}
