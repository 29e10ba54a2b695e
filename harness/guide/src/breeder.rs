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

fn knob(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

impl Breeder {
    pub(crate) fn new(settings: &Settings, chain: &Chain) -> Self {
        let mut policy = settings.theme.policy();
        if !settings.unguided || knob("X_SMALL", 0) > 0 {
            policy.statements = knob("X_SIZE", 20) as usize;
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
                Some(parent) if !random.random_ratio(knob("X_FRESH", 15), 100) => {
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
        let vary = random.random_ratio(knob("X_VARY", 40), 100);
        if vary {
            options = options::vary(self.backend, &options, random.random());
        }
        let donor = donor.filter(|_| random.random_ratio(knob("X_CROSS", 50), 100));
        let child = match donor.and_then(kernel) {
            Some(donor) => crossover(parent, &donor, random.random(), profile, policy)?.solved,
            None if vary && random.random_ratio(knob("X_ONLY", 20), 100) => {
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
