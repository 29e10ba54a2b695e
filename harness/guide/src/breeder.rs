//! Makes inputs from inputs. Each is a valid kernel for the chain, whatever its parents were.

use std::cell::LazyCell;

use anyhow::{Result, bail};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use warpsmith_backends::options::{self, Options};
use warpsmith_backends::{Backend, Chain};
use warpsmith_generate::{Policy, crossover, from_seed, mutate};
use warpsmith_reference::{Case, Checked, Features, Profile, Solved, parse};

use crate::Settings;
use crate::mix::{Foci, Mix, Origin};

pub struct Breeder {
    backend: &'static Backend,
    profile: Profile,
    large: Policy,
    small: Policy,
    unguided: bool,
    mix: Mix,
    foci: Foci,
    /// The origin and added focus of the input that was made last, until it has been checked.
    last: Option<(Origin, Features)>,
}

const ATTEMPTS: usize = 64;
/// Small kernels compile faster, and crossover makes them grow where that pays.
const STATEMENTS: usize = 20;
/// The share whose options change, and the part of those that keeps the kernel.
const NEW_OPTIONS: (f64, f64) = (0.4, 0.2);
/// How often a donor that libFuzzer offers is used.
const CROSSED: f64 = 0.5;

impl Breeder {
    pub(crate) fn new(settings: &Settings, chain: &Chain) -> Self {
        Self {
            backend: chain.backend,
            profile: chain.profile,
            large: settings.theme.policy(),
            small: Policy {
                statements: STATEMENTS,
                ..settings.theme.policy()
            },
            unguided: settings.unguided,
            mix: Mix::default(),
            foci: Foci::new(chain.profile.features),
            last: None,
        }
    }

    /// The last input reached so many new counters, at this cost.
    pub(crate) fn learn(&mut self, new: usize, seconds: f64) {
        if let Some((origin, focus)) = self.last.take() {
            self.foci.learn(focus, new, seconds);
            self.mix.learn(origin, new, seconds);
        }
    }

    /// A child of at most `room` bytes. A parent that is no kernel gets a fresh one.
    pub fn breed(
        &mut self,
        parent: &[u8],
        donor: Option<&[u8]>,
        room: usize,
        seed: u64,
    ) -> Result<String> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        // Parsing costs as much as making a kernel, and most inputs need no parent.
        let parent = LazyCell::new(|| kernel(parent));
        for attempt in 0..ATTEMPTS {
            let origin = match self.unguided {
                true => Origin::Large,
                false => self.mix.draw(&mut random),
            };
            // An origin whose kernels do not fit must not be drawn for ever.
            let origin = if attempt < ATTEMPTS / 4 {
                origin
            } else {
                Origin::Small
            };
            let focus = match origin {
                Origin::Focused => self.foci.draw(&mut random),
                _ => Features::empty(),
            };
            self.last = Some((origin, focus));
            let parent = (origin == Origin::Child).then(|| parent.as_ref());
            let child = match (origin, parent.flatten()) {
                (_, Some(parent)) => self.child(parent, donor, &mut random),
                (Origin::Large | Origin::Focused, _) => {
                    let focus = self.large.focus | focus;
                    Some(self.fresh(
                        &Policy {
                            focus,
                            ..self.large
                        },
                        random.random(),
                    )?)
                }
                _ => Some(self.fresh(&self.small, random.random())?),
            };
            let text = child.map(|child| child.to_string());
            if let Some(text) = text.filter(|text| text.len() <= room) {
                return Ok(text);
            }
        }
        bail!("no kernel fits in {room} bytes; raise -max_len")
    }

    fn fresh(&self, policy: &Policy, seed: u64) -> Result<Case> {
        let case = from_seed(seed, &self.profile, policy)?.to_case();
        let options = options::draw(self.backend, seed);
        Ok(Case { options, ..case })
    }

    fn child(
        &self,
        parent: &Checked,
        donor: Option<&[u8]>,
        random: &mut ChaCha8Rng,
    ) -> Option<Case> {
        let (profile, policy) = (&self.profile, &self.small);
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
