//! Shows that a chain can pass and can fail, before a hunt relies on either.

use warpsmith_reference::{Profile, Solved, parse};

use super::device::Outcome;
use super::{Chain, Extent, Module};
use crate::{Kind, SetupError, Verdict};

/// One will do, so that a compiler with a frequent bug can still be hunted on.
const KERNELS: [&str; 2] = [
    "threads 4 buffer a: i32[4] = [5, -7, 100, 0] kernel { a[gid] = add(a[gid], VALUE) }",
    "threads 1 buffer a: i32[1] kernel { a[0] = VALUE }",
];
const RIGHT: &str = "12345";
const PLANTED: &str = "12346";

/// A kernel, with the code made from it and from one that gives another result.
pub struct Proof {
    pub case: Solved,
    pub good: Module,
    pub planted: Module,
}

impl Chain {
    /// Checks a good kernel through `extent`, and then a planted wrong result.
    pub fn prove(&self, extent: Extent) -> Result<Proof, SetupError> {
        let mut complaint = None;
        for text in KERNELS {
            let [case, other] = [RIGHT, PLANTED].map(|value| solve(&text.replace("VALUE", value)));
            let verdict = self.check_one(&case, extent)?;
            if verdict != Verdict::Pass {
                complaint.get_or_insert_with(|| describe(&verdict));
                continue;
            }
            let (good, planted) = (self.module(&case, extent)?, self.module(&other, extent)?);
            let proof = Proof {
                case,
                good,
                planted,
            };
            return self.catch(&proof).map(|()| proof);
        }
        Err(self.not_passing(&complaint.unwrap_or_default()))
    }

    /// As [`Chain::prove`], with code from elsewhere.
    pub fn accept(&self, proof: &Proof) -> Result<(), SetupError> {
        if let Some(reason) = self.misfit(&proof.good) {
            return Err(self.unproven(format!("cannot run this pack: it is {reason}")));
        }
        match self.replay(&proof.good, &[(0, &proof.case)])?.remove(0) {
            Verdict::Pass => self.catch(proof),
            verdict => Err(self.not_passing(&describe(&verdict))),
        }
    }

    fn module(&self, case: &Solved, extent: Extent) -> Result<Module, SetupError> {
        let options = self.settle(&case.options);
        let build = self.build(&[case], &options, extent)?;
        match &build.stop {
            Some(stop) => Err(self.not_passing(&describe(&self.blame_stop(&build, stop)))),
            None => Ok(Module { options, build }),
        }
    }

    fn catch(&self, proof: &Proof) -> Result<(), SetupError> {
        let code = &self.runnable(&proof.planted.build).artifact;
        let outcomes = self.runner.run(&self.pool, code, &[(0, &proof.case)])?;
        match outcomes.as_deref() {
            Ok([Outcome::Wrong(symptom)]) if symptom.kind == Kind::WrongResult => Ok(()),
            _ => Err(self.unproven("does not catch a planted wrong result".to_owned())),
        }
    }

    fn not_passing(&self, complaint: &str) -> SetupError {
        self.unproven(format!("does not pass even a trivial kernel: {complaint}"))
    }

    fn unproven(&self, reason: String) -> SetupError {
        let tools: Vec<_> = self.tools().iter().map(ToString::to_string).collect();
        SetupError::Unproven {
            backend: self.backend,
            setting: format!("{} on {}", tools.join(", "), self.device()),
            reason,
        }
    }
}

fn solve(text: &str) -> Solved {
    let case = parse(text).expect("the kernel is well typed").case;
    Solved::new(case.into_case(), &Profile::FULL).expect("the kernel is valid")
}

fn describe(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Pass => "it passes".to_owned(),
        Verdict::Unsupported(reason) | Verdict::Error(reason) => reason.clone(),
        Verdict::Fail(failure) => {
            format!("{} in {}\n{}", failure.kind, failure.stage, failure.detail)
        }
    }
}
