//! Shares the inputs among the ways of making one, by what each has lately found for its cost.

use rand::{Rng, RngExt};

use crate::payoff::Payoff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A kernel of a hunt. It covers much at once, and suits the start of a run.
    Large,
    /// A fresh kernel that is cheap to compile, and so to breed from.
    Small,
    Child,
}

const ORIGINS: [Origin; 3] = [Origin::Large, Origin::Small, Origin::Child];
/// The share of inputs whose origin is left to chance, so that each keeps being measured.
const EXPLORED: f64 = 0.15;
/// In CPU seconds.
const MEMORY: f64 = 3.0;

/// By origin.
#[derive(Default)]
pub(crate) struct Mix([Payoff; 3]);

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
}
