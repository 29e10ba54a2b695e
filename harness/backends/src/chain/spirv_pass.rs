//! Narrows the blame within spirv-opt, by bisecting its passes.

use warpsmith_reference::Solved;

use super::device::{Outcome, emulate};
use super::{Chain, Culprit, Extent};
use crate::stages::{Call, SpirvOpt, SpirvVal, Stage, Stop};
use crate::worker::Error;
use crate::{Artifact, Failure, Kind};

/// What some passes make of a module. Each state is worse than those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Right,
    Wrong,
    Invalid,
    Stopped,
}

struct Trial<'a> {
    chain: &'a Chain,
    call: Call<'a>,
    case: &'a Solved,
}

impl Chain {
    /// `at` is the step of spirv-opt.
    pub(super) fn spirv_pass(
        &self,
        at: usize,
        case: &Solved,
        failure: &Failure,
    ) -> Result<Option<Culprit>, Error> {
        let options = self.settle(&case.options);
        let build = self.build(&[case], &options, Extent::Stages(at))?;
        let input = &build.last().artifact;
        let trial = Trial {
            chain: self,
            call: self.call(at, &options, true),
            case,
        };
        let Some(flags) = unless_stopped(SpirvOpt::each_pass(&trial.call))? else {
            return Ok(None);
        };
        let mut sought = match failure.kind {
            _ if failure.at_run_time => State::Wrong,
            Kind::InvalidOutput => State::Invalid,
            _ => State::Stopped,
        };
        let (state, mut after) = trial.run(input, &flags)?;
        if state < sought {
            return Ok(None);
        }
        let (mut good, mut bad, mut before) = (0, flags.len(), (State::Right, input.clone()));
        while bad > good + 1 || before.0 == State::Invalid {
            if bad == good + 1 {
                // A pass may die of invalid input. The fault is then with the pass that made it.
                let (_, invalid) = std::mem::replace(&mut before, (State::Right, input.clone()));
                (good, bad, after, sought) = (0, good, Some(invalid), State::Invalid);
                continue;
            }
            let middle = good.midpoint(bad);
            match trial.run(input, &flags[..middle])? {
                (state, Some(module)) if state < sought => {
                    (good, before) = (middle, (state, module))
                }
                (_, module) => (bad, after) = (middle, module),
            }
        }

        let (flag, (_, before)) = (&flags[good], before);
        let (alone, _) = trial.run(&before, &flags[good..bad])?;
        let after = after.map(|after| self.listing(&after)).transpose()?;
        Ok(self.listing(&before)?.map(|before| Culprit::Pass {
            name: flag.trim_start_matches('-').to_owned(),
            before,
            after: after.flatten(),
            pipeline: Some(flag.clone()),
            confirmed: alone >= sought,
        }))
    }
}

impl Trial<'_> {
    fn run(&self, input: &Artifact, flags: &[String]) -> Result<(State, Option<Artifact>), Error> {
        let Some(module) = unless_stopped(SpirvOpt::apply(&self.call, input, flags))? else {
            return Ok((State::Stopped, None));
        };
        if unless_stopped(SpirvVal.run(&self.call, &module))?.is_none() {
            return Ok((State::Invalid, Some(module)));
        }
        let state = match emulate(&self.chain.pool, &module, &[(0, self.case)])?[..] {
            [Outcome::Wrong(_)] => State::Wrong,
            _ => State::Right,
        };
        Ok((state, Some(module)))
    }
}

fn unless_stopped<T>(result: Result<T, Stop>) -> Result<Option<T>, Error> {
    match result {
        Err(Stop::Error(error)) => Err(error),
        result => Ok(result.ok()),
    }
}
