//! Checks CUDA source on the device `host`, in each mode that could tell something new.

use warpsmith_reference::Solved;

use super::device::{Device, Outcome, launch};
use crate::devices::host::{self, Mode, Sanitizers, Sign};
use crate::worker::{Error, Pool};
use crate::{Artifact, Language};

/// Runs kernels of `module`, each given with its position there, whatever the chain's device is:
/// under both signs of `char`, and with `races` under the thread sanitizer too.
///
/// If the module does not compile, every kernel is unsupported.
pub(super) fn on_host(
    pool: &Pool,
    module: &Artifact,
    kernels: &[(usize, &Solved)],
    races: bool,
) -> Result<Vec<Outcome>, Error> {
    let source = module.text();
    let run = |kernels: &[_], char, sanitizers| {
        in_mode(pool, &source, kernels, Mode { char, sanitizers })
    };
    let mut outcomes = run(kernels, Sign::Signed, Sanitizers::UndefinedAndAddress)?;
    let is_unsupported = |outcome: &Outcome| matches!(outcome, Outcome::Unsupported(_));
    if host::uses_plain_char(&source) && !outcomes.iter().all(is_unsupported) {
        let unsigned = run(kernels, Sign::Unsigned, Sanitizers::UndefinedAndAddress)?;
        outcomes = outcomes.into_iter().zip(unsigned).map(of_both).collect();
    }
    if races {
        let is_right = |&at: &usize| matches!(outcomes[at], Outcome::Right);
        let places: Vec<_> = (0..kernels.len()).filter(is_right).collect();
        let right: Vec<_> = places.iter().map(|&at| kernels[at]).collect();
        let raced = run(&right, Sign::Signed, Sanitizers::Thread)?;
        for (at, outcome) in places.into_iter().zip(raced) {
            outcomes[at] = outcome;
        }
    }
    Ok(outcomes)
}

fn in_mode(
    pool: &Pool,
    source: &str,
    kernels: &[(usize, &Solved)],
    mode: Mode,
) -> Result<Vec<Outcome>, Error> {
    let mut outcomes = vec![Outcome::Right; kernels.len()];
    let mut pending: Vec<_> = (0..kernels.len()).collect();
    while !pending.is_empty() {
        let launches = pending.iter().map(|&at| {
            let (position, case) = kernels[at];
            launch(case, position, Language::Cuda)
        });
        let job = host::Run {
            source: source.to_owned(),
            launches: launches.collect(),
            mode,
        };
        let runs = match pool.call(&(), &job)? {
            Ok(runs) => runs,
            // A kernel dies in a process of its own, so this is the C++ compiler, which is not
            // under test.
            Err(death) => {
                let reason = format!("the host's compiler {death}");
                for at in pending {
                    outcomes[at] = Outcome::Unsupported(reason.clone());
                }
                break;
            }
        };
        for (at, run) in std::mem::take(&mut pending).into_iter().zip(runs) {
            match Outcome::of(kernels[at].1, run, Device::Host) {
                Some(outcome) => outcomes[at] = outcome,
                None => pending.push(at),
            }
        }
    }
    Ok(outcomes)
}

/// Of a kernel's outcomes under signed and under unsigned `char`.
fn of_both(outcomes: (Outcome, Outcome)) -> Outcome {
    let (mut symptom, sign) = match outcomes {
        (Outcome::Wrong(symptom), Outcome::Right) => (symptom, Sign::Signed),
        (Outcome::Right, Outcome::Wrong(symptom)) => (symptom, Sign::Unsigned),
        (wrong @ Outcome::Wrong(_), _) | (_, wrong @ Outcome::Wrong(_)) => return wrong,
        (Outcome::Right, other) | (other, _) => return other,
    };
    symptom.detail += &format!("\nThis happens only where plain `char` is {sign}.");
    Outcome::Wrong(symptom)
}

#[cfg(test)]
mod tests {
    use super::super::device::Symptom;
    use super::*;
    use crate::Kind;

    #[test]
    fn a_failure_under_one_sign_names_it() {
        let wrong = || {
            Outcome::Wrong(Symptom {
                kind: Kind::WrongResult,
                signature: String::new(),
                detail: "wrong".to_owned(),
                actual: None,
                at_run_time: true,
            })
        };
        let detail = |signed, unsigned| match of_both((signed, unsigned)) {
            Outcome::Wrong(symptom) => symptom.detail,
            _ => panic!("the failure is lost"),
        };
        assert!(detail(wrong(), Outcome::Right).ends_with("`char` is signed."));
        assert!(detail(Outcome::Right, wrong()).ends_with("`char` is unsigned."));
        assert_eq!(detail(wrong(), wrong()), "wrong");
        let unsupported = Outcome::Unsupported(String::new());
        assert_eq!(detail(unsupported, wrong()), "wrong");
    }
}
