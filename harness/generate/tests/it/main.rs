mod mutation;
mod patterns;
mod reach;
mod validity;

use std::sync::LazyLock;

use warpsmith_generate::{Generated, Policy, from_seed};
use warpsmith_reference::Profile;

/// The kernels of the first seeds, for the whole language and the default policy.
static SAMPLE: LazyLock<Vec<Generated>> = LazyLock::new(|| (0..1000).map(kernel).collect());

fn kernel(seed: u64) -> Generated {
    from_seed(seed, &Profile::FULL, &Policy::default()).unwrap()
}
