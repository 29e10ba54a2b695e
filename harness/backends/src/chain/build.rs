//! Takes one module through the stages.

use warpsmith_reference::{Checked, Solved};

use super::{Chain, Extent};
use crate::options::{self, Options};
use crate::stages::Stop;
use crate::{Artifact, Language, worker};

/// An artifact, and the number of the step that made it, unless the emitter did.
#[derive(Debug)]
pub(super) struct Made {
    pub artifact: Artifact,
    pub maker: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Build {
    /// The source first.
    pub made: Vec<Made>,
    /// How many steps succeeded.
    pub done: usize,
    /// Why the next one did not. It is never [`Stop::Error`].
    pub stop: Option<Stop>,
}

impl Made {
    /// Whether it is CUDA that a compiler wrote.
    pub fn is_generated_source(&self) -> bool {
        self.artifact.language == Language::Cuda && self.maker.is_some()
    }
}

impl Build {
    pub fn last(&self) -> &Made {
        self.made.last().expect("a build has its source")
    }
}

impl Chain {
    pub(super) fn build(
        &self,
        cases: &[&Solved],
        options: &Options,
        extent: Extent,
    ) -> Result<Build, worker::Error> {
        let kernels: Vec<&Checked> = cases.iter().map(|solved| &solved.case).collect();
        let source = Made {
            artifact: self.backend.emit(&kernels, options),
            maker: None,
        };
        let mut build = Build {
            made: vec![source],
            done: 0,
            stop: None,
        };
        let count = match extent {
            Extent::Stages(count) => count,
            Extent::Usual | Extent::Audited => self.usual,
            Extent::Thorough => self.steps.len(),
        };
        for (at, step) in self.steps.iter().enumerate().take(count) {
            let asked_for = extent == Extent::Thorough || extent == Extent::Stages(at + 1);
            if step.stage.is_sampled() && !asked_for {
                build.done += 1;
                continue;
            }
            let call = self.call(at, options, cases.len() == 1);
            let architecture = options::architecture(options);
            let result = match step.targets(architecture) {
                true => step.stage.run(&call, &build.last().artifact),
                false => Err(Stop::Unsupported(format!("it lacks sm_{architecture}"))),
            };
            match result {
                Ok(bytes) => {
                    build.done += 1;
                    let output = step
                        .stage
                        .output()
                        .map(|language| Artifact::new(language, bytes));
                    // A stage that changes nothing has made nothing to be blamed for.
                    let changed = output.filter(|output| *output != build.last().artifact);
                    let maker = Some(at);
                    build
                        .made
                        .extend(changed.map(|artifact| Made { artifact, maker }));
                }
                Err(Stop::Error(error)) => return Err(error),
                // The device does not need this stage, so the kernel can still be checked.
                Err(Stop::Unsupported(_)) if at >= self.usual && extent == Extent::Thorough => {
                    break;
                }
                Err(stop) => {
                    build.stop = Some(stop);
                    break;
                }
            }
        }
        Ok(build)
    }
}
