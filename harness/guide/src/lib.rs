//! Fuzzing that learns from the compiler under test.
//!
//! An *input* is the text of a kernel. A [`Breeder`] makes inputs from inputs, and a [`Session`]
//! checks each as a hunt would and fills *counters* with what the compiler did: its edges, or the
//! features of its output. Which inputs are kept and bred from is left to libFuzzer, which this
//! crate does not link. A hunt has no corpus, and its [`Tuner`] learns only which policies pay.

mod breeder;
mod features;
mod mix;
pub mod opcodes;
mod payoff;
mod sensor;
mod session;
mod settings;
mod tally;
mod theme;
mod tuner;

pub use breeder::Breeder;
pub use session::{Outcome, Session};
pub use settings::Settings;
pub use tally::Tally;
pub use theme::{Guidance, Theme, usual_policy};
pub use tuner::{Trial, Tuner};
