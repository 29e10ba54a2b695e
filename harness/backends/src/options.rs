//! The options of a case: how it is compiled.
//!
//! An option is a key with a checked value and never a raw flag, so a kernel file from elsewhere
//! cannot make a compiler read or write files.

use std::collections::BTreeMap;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use warpsmith_reference::Name;

use crate::Backend;
use crate::stages::pipeline;

pub type Options = BTreeMap<Name, String>;

/// This many consecutive seeds share their options, so that they can share a module.
pub const SEEDS_PER_DRAW: u64 = 32;

/// Older ones lack independent thread scheduling, and some of the instructions that are emitted.
pub(crate) const OLDEST_ARCHITECTURE: u32 = 70;

/// One option that a stage understands.
#[derive(Debug)]
pub struct Knob {
    pub key: &'static str,
    /// Values with their weights in a draw. The first is the default.
    pub values: &'static [(&'static str, u32)],
    /// Accepts further values, for an option that has too many to list.
    pub open: Option<Open>,
}

#[derive(Debug)]
pub struct Open {
    pub accepts: fn(&str) -> bool,
    /// Completes "the value is ...".
    pub form: &'static str,
    /// Makes such a value up, with this weight in a draw.
    pub draw: Option<(u32, Draw)>,
}

pub type Draw = fn(&mut ChaCha8Rng) -> String;

/// A chain moves a value that its tools or its GPU lack to the nearest that they have.
pub(crate) static ARCHITECTURE: Knob = Knob {
    key: "arch",
    values: &[
        ("sm_80", 3),
        ("sm_70", 1),
        ("sm_75", 2),
        ("sm_86", 1),
        ("sm_89", 1),
        ("sm_90", 5),
        ("sm_100", 3),
        ("sm_103", 1),
        ("sm_110", 1),
        ("sm_120", 2),
        ("sm_121", 1),
    ],
    open: Some(Open {
        accepts: |value| parse_architecture(value).is_ok(),
        form: "an architecture such as sm_90",
        draw: None,
    }),
};

impl Knob {
    pub(crate) const fn of(key: &'static str, values: &'static [(&'static str, u32)]) -> Self {
        Self {
            key,
            values,
            open: None,
        }
    }

    pub fn name(&self) -> Name {
        Name::new(self.key).expect("a knob's key is a name")
    }

    pub fn default(&self) -> &'static str {
        self.values[0].0
    }

    pub fn get<'a>(&self, options: &'a Options) -> &'a str {
        let value = options.get(&self.name());
        value.map_or(self.default(), String::as_str)
    }

    /// A default is left out, so that equal settings are equal options.
    pub fn set(&self, options: &mut Options, value: &str) {
        if value == self.default() {
            options.remove(&self.name());
        } else {
            options.insert(self.name(), value.to_owned());
        }
    }

    fn draw(&self, random: &mut ChaCha8Rng) -> String {
        let listed: u32 = self.values.iter().map(|&(_, weight)| weight).sum();
        match self.open.as_ref().and_then(|open| open.draw) {
            Some((weight, draw)) if random.random_ratio(weight, weight + listed) => draw(random),
            _ => {
                let drawn = self.values.choose_weighted(random, |&(_, weight)| weight);
                drawn.expect("a knob has a value").0.to_owned()
            }
        }
    }

    /// Listed values may be in any letter case.
    fn read<'a>(&self, value: &'a str) -> Result<&'a str, String> {
        let listed = || self.values.iter().map(|&(value, _)| value);
        let found = listed().find(|listed| listed.eq_ignore_ascii_case(value.trim()));
        let form = match (found, &self.open) {
            (Some(found), _) => return Ok(found),
            (None, Some(open)) if (open.accepts)(value.trim()) => return Ok(value.trim()),
            (None, Some(open)) => open.form.to_owned(),
            (None, None) => format!("one of {}", listed().collect::<Vec<_>>().join(", ")),
        };
        Err(format!(
            "the option `{}` is {form}, not {value:?}",
            self.key
        ))
    }
}

/// Reads `sm_90` as 90.
pub fn parse_architecture(text: &str) -> Result<u32, String> {
    let lower = text.to_ascii_lowercase();
    let number = lower.strip_prefix("sm_").and_then(|n| n.parse().ok());
    number.ok_or_else(|| format!("`{text}` is not an architecture such as sm_90"))
}

/// The compute capability in options that passed [`read`].
pub fn architecture(options: &Options) -> u32 {
    parse_architecture(ARCHITECTURE.get(options)).expect("the options were checked")
}

pub fn set_architecture(options: &mut Options, sm: u32) {
    ARCHITECTURE.set(options, &format!("sm_{sm}"));
}

/// Checks the options that a user wrote, and returns them in their usual form. A backend ignores
/// those of other backends.
pub fn read(written: &Options) -> Result<Options, String> {
    let knobs = Backend::all().flat_map(Backend::knobs);
    let knobs: BTreeMap<_, _> = knobs.map(|knob| (knob.key, knob)).collect();
    let mut options = Options::new();
    for (key, value) in written {
        let knob = knobs.get(key.as_str()).ok_or_else(|| {
            let keys = knobs.keys().copied().collect::<Vec<_>>().join(", ");
            format!("there is no option `{key}`; the options are {keys}")
        })?;
        knob.set(&mut options, knob.read(value)?);
    }
    Ok(options)
}

/// The options that go with a seed's kernel.
pub fn draw(backend: &Backend, seed: u64) -> Options {
    let mut random = ChaCha8Rng::seed_from_u64(seed / backend.seeds_per_draw());
    // The generator uses stream 0 of the same seeds.
    random.set_stream(1);
    let mut options = Options::new();
    for knob in backend.knobs() {
        knob.set(&mut options, &knob.draw(&mut random));
    }
    options
}

/// Options one step away from these: one is drawn anew, or a list of passes gains or loses some.
pub fn vary(backend: &Backend, options: &Options, seed: u64) -> Options {
    const MOST_PASSES: usize = 24;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let list_of = |knob: &Knob| Some(knob.open.as_ref()?.draw?.1);
    let knobs: Vec<_> = backend.knobs().collect();
    let weight = |knob: &&Knob| if list_of(knob).is_some() { 4 } else { 1 };
    let mut options = options.clone();
    let Ok(knob) = knobs.choose_weighted(&mut random, weight) else {
        return options;
    };
    let Some(draw) = list_of(knob).filter(|_| random.random_ratio(3, 4)) else {
        knob.set(&mut options, &knob.draw(&mut random));
        return options;
    };
    let count = pipeline::items(knob.get(&options)).len();
    if random.random_range(0..MOST_PASSES) >= count {
        let drawn = draw(&mut random);
        let most = random.random_range(1..=4);
        let passes = pipeline::items(&drawn).into_iter().take(most);
        let passes: Vec<_> = passes.map(str::to_owned).collect();
        pipeline::insert_for(backend, &mut options, &passes, random.random());
    } else if let Some(list) =
        pipeline::shorter(knob.name(), knob.get(&options)).choose(&mut random)
    {
        knob.set(&mut options, list);
    }
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(key: &str, value: &str) -> Options {
        [(Name::new(key).unwrap(), value.to_owned())].into()
    }

    #[test]
    fn a_flag_cannot_hide_in_an_option() {
        let error = read(&options("ptxas_opt", "3 -o /etc/x")).unwrap_err();
        assert!(error.contains("one of 3, 2, 1, 0"), "{error}");
        let error = read(&options("arch", "sm_90 -v")).unwrap_err();
        assert!(error.contains("such as sm_90"), "{error}");
        let error = read(&options("flags", "-v")).unwrap_err();
        assert!(error.contains("the options are arch"), "{error}");
    }

    #[test]
    fn untidy_values_and_defaults_are_normalised() {
        assert_eq!(
            read(&options("arch", " SM_90")),
            Ok(options("arch", "sm_90"))
        );
        assert_eq!(read(&options("ptxas_opt", "3")), Ok(Options::new()));
    }

    #[test]
    fn varied_options_stay_valid_and_their_lists_grow_and_shrink() {
        for backend in Backend::all() {
            let (mut options, mut lengths) = (Options::new(), Vec::new());
            for seed in 0..500 {
                options = vary(backend, &options, seed);
                assert_eq!(read(&options).as_ref(), Ok(&options));
                let lists = options.values().map(|value| pipeline::items(value).len());
                lengths.push(lists.max().unwrap_or(0));
            }
            if pipeline::is_among(backend.knobs()) {
                assert!(lengths.iter().any(|&length| length > 16));
                assert!(lengths.windows(2).any(|two| two[0] == two[1] + 1));
            }
        }
    }

    #[test]
    fn draws_are_valid_shared_by_a_batch_and_reach_every_value() {
        for backend in Backend::all() {
            let seeds = backend.seeds_per_draw();
            assert!(seeds.is_multiple_of(backend.batch as u64));
            let firsts = (0..400).map(|draw| draw * seeds);
            let draws: Vec<_> = firsts.map(|seed| draw(backend, seed)).collect();
            assert_eq!(draws[1], draw(backend, 2 * seeds - 1));
            assert!(draws.iter().all(|drawn| read(drawn).as_ref() == Ok(drawn)));
            for knob in backend.knobs() {
                for &(value, _) in knob.values.iter().filter(|&&(_, weight)| weight > 0) {
                    assert!(draws.iter().any(|drawn| knob.get(drawn) == value));
                }
            }
        }
    }
}
