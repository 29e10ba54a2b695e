//! Decides whose fault a failure is: which stage's, or warpsmith's own.

use warpsmith_reference::Solved;

use super::build::{Build, Made};
use super::device::{Outcome, Symptom, VULKAN_DRIVER, emulate};
use super::host::on_host;
use super::{Chain, Device, Extent};
use crate::stages::Stop;
use crate::toolchain::Installation;
use crate::worker::Error;
use crate::{Failure, Kind, Verdict, compare, signature};

impl Chain {
    /// The last artifact that the device can run.
    pub(super) fn runnable<'a>(&self, build: &'a Build) -> &'a Made {
        let runs = |made: &&Made| self.device().runs(made.artifact.language);
        let found = build.made.iter().rfind(runs);
        found.expect("a backend lists only devices that can run its output")
    }

    pub(super) fn blame_stop(&self, build: &Build, stop: &Stop) -> Verdict {
        let at = build.done;
        let complaint = |kind, log: &str| Symptom {
            kind,
            signature: signature::of_log(log),
            detail: log.to_owned(),
            actual: None,
            at_run_time: false,
        };
        let (culprit, symptom) = match (stop, build.last().maker) {
            (Stop::Died(death), _) => (Some(at), Symptom::of_death(death)),
            (Stop::BadInput(log), maker) => (maker, complaint(Kind::InvalidOutput, log)),
            (Stop::BadOutput(log), _) => (Some(at), complaint(Kind::InvalidOutput, log)),
            // A C++ front end is a better judge of generated source than its generator is.
            (Stop::Rejected(refusal), Some(maker))
                if build.last().is_generated_source() && refusal.log.contains(SOURCE_ERROR) =>
            {
                let errors = from_first_error(&refusal.log);
                let mut symptom = complaint(Kind::InvalidOutput, errors);
                symptom.signature = signature::of_source_error(errors);
                (Some(maker), symptom)
            }
            (Stop::Rejected(refusal), _) => (Some(at), complaint(Kind::RejectsValid, &refusal.log)),
            (Stop::Unsupported(reason), _) => return Verdict::Unsupported(reason.clone()),
            (Stop::Error(error), _) => return Verdict::Error(error.to_string()),
        };
        self.blame_maker(culprit, symptom, Extent::Stages(at + 1))
    }

    /// Emulates the artifacts that lead to a wrong run: the first wrong one names the stage.
    pub(super) fn blame_runs(
        &self,
        build: &Build,
        kernels: &[(usize, &Solved)],
        outcomes: Vec<Outcome>,
        extent: Extent,
    ) -> Result<Vec<Verdict>, Error> {
        // The latest artifact goes first, since a kernel that is right there needs no other.
        let mut suspects: Vec<usize> = (0..kernels.len()).collect();
        // Our own source can hide no compiler's fault, so a smaller sample of it will do.
        let is_compiled = self.emulable(build).any(|made| made.maker.is_some());
        let audits = extent == Extent::Thorough || extent == Extent::Audited && is_compiled;
        suspects.retain(|&at| match outcomes[at] {
            Outcome::Right => audits,
            Outcome::Unsupported(_) => false,
            Outcome::Wrong(_) => true,
        });
        let has_source = self.emulable(build).any(Made::is_generated_source);
        let mut emulations = vec![Vec::new(); kernels.len()];
        for made in self.emulable(build).rev() {
            let their_kernels: Vec<_> = suspects.iter().map(|&at| kernels[at]).collect();
            let emulated = match made.is_generated_source() {
                true if their_kernels.is_empty() => Vec::new(),
                // The host would run whatever it says.
                true if self.is_remote => {
                    let refusal = Outcome::Unsupported("it comes from a pack".to_owned());
                    vec![refusal; their_kernels.len()]
                }
                true => on_host(&self.pool, &made.artifact, &their_kernels, false)?,
                false => emulate(&self.pool, &made.artifact, &their_kernels)?,
            };
            for (at, outcome) in std::mem::take(&mut suspects).into_iter().zip(emulated) {
                match (&outcomes[at], &outcome) {
                    // Right code after it does not clear source whose meaning is undefined.
                    (Outcome::Right, _) if has_source => suspects.push(at),
                    (_, Outcome::Right) | (Outcome::Right, Outcome::Unsupported(_)) => {}
                    _ => suspects.push(at),
                }
                emulations[at].insert(0, (made, outcome));
            }
        }
        let each = outcomes.into_iter().zip(emulations).zip(kernels);
        let verdicts = each.map(|((outcome, emulations), &(_, case))| match outcome {
            Outcome::Right => self.audit(case, &emulations),
            Outcome::Unsupported(reason) => Verdict::Unsupported(reason),
            Outcome::Wrong(symptom) => self.blame_run(build, symptom, &emulations),
        });
        Ok(verdicts.collect())
    }

    /// The artifacts that the emulator or the host can run, but for one that it ran as the device.
    fn emulable<'a>(&self, build: &'a Build) -> impl DoubleEndedIterator<Item = &'a Made> {
        let is_cpu = matches!(self.device(), Device::Emulator | Device::Host);
        let ran = is_cpu.then(|| self.runnable(build).maker);
        let made = build.made.iter();
        made.filter(move |made| {
            let runs = Device::Emulator.runs(made.artifact.language) || made.is_generated_source();
            runs && Some(made.maker) != ran
        })
    }

    fn blame_run(&self, build: &Build, mut symptom: Symptom, emulations: &[Emulation]) -> Verdict {
        if let (Some((_, Outcome::Wrong(emulated))), Some(actual)) =
            (emulations.last(), &symptom.actual)
            && self.device() != Device::Emulator
            && (emulated.actual.as_ref()).is_some_and(|bits| compare::contradicts(bits, actual))
        {
            return emulator_is_wrong(emulated);
        }
        let mut doubt = None;
        for (made, outcome) in emulations {
            let maker = made.maker;
            match outcome {
                // What the host lacks is mostly inline PTX, where the generator is likelier to err.
                Outcome::Unsupported(reason) if made.is_generated_source() => {
                    symptom.detail += &format!("\nThe source could not be run by itself: {reason}");
                    return self.blame_maker(maker, symptom, Extent::Usual);
                }
                // The host aligns every array more than CUDA promises to.
                Outcome::Right
                    if made.is_generated_source() && symptom.signature.contains("misaligned") =>
                {
                    return self.blame_maker(maker, symptom, Extent::Usual);
                }
                Outcome::Right => doubt = None,
                Outcome::Unsupported(reason) => doubt = Some(reason),
                Outcome::Wrong(emulated) if maker.is_none() => {
                    return self.blame_maker(None, emulated.clone(), Extent::Usual);
                }
                Outcome::Wrong(emulated) => {
                    // The device's words may be about code that comes later than the blame.
                    if self.device() == Device::Emulator && !made.is_generated_source() {
                        symptom.detail.clone_from(&emulated.detail);
                    }
                    return self.blame_maker(maker, symptom, Extent::Usual);
                }
            }
        }
        if let Some(reason) = doubt {
            symptom.detail += &format!(
                "\nAn earlier stage may be at fault, since its output could not be run: {reason}"
            );
        }
        match self.runner.driver() {
            Some(driver) => fail(VULKAN_DRIVER, driver, symptom, Extent::Usual),
            None => self.blame_maker(self.runnable(build).maker, symptom, Extent::Usual),
        }
    }

    /// The device got the kernel right. It may have been lucky with undefined bits or a stray
    /// access, but the emulator must not compute other values.
    fn audit(&self, case: &Solved, emulations: &[Emulation]) -> Verdict {
        let wrong = emulations.iter().find_map(|(made, outcome)| match outcome {
            Outcome::Wrong(emulated) => Some((made, emulated.clone())),
            _ => None,
        });
        let Some((made, emulated)) = wrong else {
            return Verdict::Pass;
        };
        let right = case.expected.iter().map(|output| output.bytes.clone());
        let right: Vec<_> = right.map(crate::devices::fully_defined).collect();
        let luck = match &emulated.actual {
            Some(bits) => !compare::contradicts(bits, &right),
            None => matches!(emulated.kind, Kind::BadAccess | Kind::WrongResult),
        };
        // Source may rightly mean one thing to the host's compiler and another to the device's.
        match luck || made.is_generated_source() {
            true => self.blame_maker(made.maker, emulated, Extent::Audited),
            false => emulator_is_wrong(&emulated),
        }
    }

    fn blame_maker(&self, maker: Option<usize>, symptom: Symptom, extent: Extent) -> Verdict {
        match maker.map(|at| &self.steps[at]) {
            Some(step) => fail(step.stage.name(), &step.installation, symptom, extent),
            None => Verdict::Error(format!(
                "the code that warpsmith emitted is itself at fault ({}): {}",
                symptom.kind, symptom.detail
            )),
        }
    }
}

/// An artifact, and how a kernel of it did on the emulator or the host.
type Emulation<'a> = (&'a Made, Outcome);

/// Follows the number of a line with which NVRTC's front end finds fault.
const SOURCE_ERROR: &str = "): error:";

fn from_first_error(log: &str) -> &str {
    let (warnings, _) = log.split_once(SOURCE_ERROR).unwrap_or_default();
    &log[warnings.rfind('\n').map_or(0, |end| end + 1)..]
}

fn emulator_is_wrong(emulated: &Symptom) -> Verdict {
    Verdict::Error(format!(
        "the emulator disagrees with both the reference and the device: {}",
        emulated.detail
    ))
}

fn fail(stage: &'static str, tool: &Installation, symptom: Symptom, extent: Extent) -> Verdict {
    Verdict::Fail(Box::new(Failure {
        kind: symptom.kind,
        stage,
        tool: tool.clone(),
        signature: symptom.signature,
        detail: symptom.detail,
        actual: symptom.actual,
        at_run_time: symptom.at_run_time,
        extent,
        compiled: None,
    }))
}
