//! Shares the inputs among the ways of making one, by what each has lately found for its cost.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use warpsmith_reference::{Feature, Features};

use crate::payoff::Payoff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A kernel of a hunt. It covers much at once, and suits the start of a run.
    Large,
    /// A fresh kernel that is cheap to compile, and so to breed from.
    Small,
    /// A kernel of a hunt's size, with a focus on features that have lately paid.
    Focused,
    Child,
}

const ORIGINS: [Origin; 4] = [Origin::Large, Origin::Small, Origin::Focused, Origin::Child];
/// The share of inputs whose origin is left to chance, so that each keeps being measured.
const EXPLORED: f64 = 0.15;
/// In CPU seconds.
const MEMORY: f64 = 3.0;

/// The features of one focus. Most pairs of instructions need two features to meet.
const FOCUS: usize = 3;

/// By origin.
#[derive(Default)]
pub(crate) struct Mix([Payoff; ORIGINS.len()]);

/// What a focus on each feature has found.
pub(crate) struct Foci(Vec<(Feature, Payoff)>);

impl Foci {
    pub fn new(features: Features) -> Self {
        Self(
            features
                .iter()
                .map(|one| (one, Payoff::default()))
                .collect(),
        )
    }

    pub fn learn(&mut self, focus: Features, new: usize, seconds: f64) {
        for (_, payoff) in self.0.iter_mut().filter(|(one, _)| focus.contains(*one)) {
            payoff.learn(new as f64, seconds, MEMORY);
        }
    }

    pub fn draw(&self, random: &mut impl Rng) -> Features {
        let mut draw = || {
            let one = self
                .0
                .choose_weighted(random, |(_, payoff)| payoff.weight());
            one.expect("a profile has features").0
        };
        (0..FOCUS).map(|_| draw()).collect()
    }
}

impl Mix {
    pub fn learn(&mut self, origin: Origin, new: usize, seconds: f64) {
        // One lucky input must not decide what the next thousand are.
        self.0[origin as usize].learn((new as f64).sqrt(), seconds, MEMORY);
    }

    pub fn draw(&self, random: &mut impl Rng) -> Origin {
        if random.random_bool(EXPLORED) {
            return ORIGINS[random.random_range(0..ORIGINS.len())];
        }
        let rate = |origin: &Origin| self.0[*origin as usize].rate();
        let best = ORIGINS
            .into_iter()
            .max_by(|a, b| rate(a).total_cmp(&rate(b)));
        best.expect("there are origins")
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;

    #[test]
    fn inputs_go_to_the_origin_that_pays_now() {
        let (mut mix, mut random) = (Mix::default(), ChaCha8Rng::seed_from_u64(0));
        for paying in ORIGINS {
            let mut draws = 0;
            for _ in 0..2000 {
                let origin = mix.draw(&mut random);
                draws += usize::from(origin == paying);
                mix.learn(origin, usize::from(origin == paying), 0.02);
            }
            assert!((1400..1950).contains(&draws), "{paying:?}: {draws}");
        }
    }

    #[test]
    fn the_focus_goes_to_the_feature_that_pays() {
        let (mut foci, mut random) = (Foci::new(Features::all()), ChaCha8Rng::seed_from_u64(0));
        let mut draws = 0;
        for _ in 0..2000 {
            let focus = foci.draw(&mut random);
            let pays = usize::from(focus.contains(Feature::Switch));
            draws += pays;
            foci.learn(focus, pays, 0.02);
        }
        // By chance alone it would be 100.
        assert!(draws > 200, "{draws}");
    }
}
