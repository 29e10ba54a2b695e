//! Makes inputs from inputs. Each is a valid kernel for the chain, whatever its parents were.

use anyhow::{Result, bail};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use warpsmith_backends::options::{self, Options};
use warpsmith_backends::{Backend, Chain};
use warpsmith_generate::{Policy, crossover, from_seed, mutate};
use warpsmith_reference::{Case, Checked, Profile, Solved, parse};

use crate::Settings;

pub struct Breeder {
    backend: &'static Backend,
    profile: Profile,
    policy: Policy,
    unguided: bool,
}

const ATTEMPTS: usize = 64;
/// Small kernels compile faster, and crossover makes them grow where that pays.
const STATEMENTS: usize = 20;
/// The share of children that owe nothing to their parent.
const FRESH: f64 = 0.15;
/// The share whose options change, and the part of those that keeps the kernel.
const NEW_OPTIONS: (f64, f64) = (0.4, 0.2);
/// How often a donor that libFuzzer offers is used.
const CROSSED: f64 = 0.5;

impl Breeder {
    pub(crate) fn new(settings: &Settings, chain: &Chain) -> Self {
        let mut policy = settings.theme.policy();
        if !settings.unguided {
            policy.statements = STATEMENTS;
        }
        Self {
            backend: chain.backend,
            profile: chain.profile,
            policy,
            unguided: settings.unguided,
        }
    }

    /// A child of at most `room` bytes. A parent that is no kernel gets a fresh one.
    pub fn breed(
        &self,
        parent: &[u8],
        donor: Option<&[u8]>,
        room: usize,
        seed: u64,
    ) -> Result<String> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let parent = kernel(parent).filter(|_| !self.unguided);
        for _ in 0..ATTEMPTS {
            let child = match &parent {
                Some(parent) if !random.random_bool(FRESH) => {
                    self.child(parent, donor, &mut random)
                }
                _ => Some(self.fresh(random.random())?),
            };
            let text = child.map(|child| child.to_string());
            if let Some(text) = text.filter(|text| text.len() <= room) {
                return Ok(text);
            }
        }
        bail!("no kernel fits in {room} bytes; raise -max_len")
    }

    fn fresh(&self, seed: u64) -> Result<Case> {
        let case = from_seed(seed, &self.profile, &self.policy)?.to_case();
        let options = options::draw(self.backend, seed);
        Ok(Case { options, ..case })
    }

    fn child(
        &self,
        parent: &Checked,
        donor: Option<&[u8]>,
        random: &mut ChaCha8Rng,
    ) -> Option<Case> {
        let (profile, policy) = (&self.profile, &self.policy);
        let mut options: Options = options::read(&parent.options).unwrap_or_default();
        let vary = random.random_bool(NEW_OPTIONS.0);
        if vary {
            options = options::vary(self.backend, &options, random.random());
        }
        let donor = donor.filter(|_| random.random_bool(CROSSED));
        let child = match donor.and_then(kernel) {
            Some(donor) => crossover(parent, &donor, random.random(), profile, policy)?.solved,
            None if vary && random.random_bool(NEW_OPTIONS.1) => {
                Solved::new(Case::clone(parent), profile).ok()?
            }
            None => mutate(parent, random.random(), profile, policy)?.solved,
        };
        Some(Case {
            options,
            ..child.case.into_case()
        })
    }
}

fn kernel(input: &[u8]) -> Option<Checked> {
    Some(parse(str::from_utf8(input).ok()?).ok()?.case)
}
