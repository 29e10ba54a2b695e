//! What one way of making kernels has lately found, for its cost.

/// The new behaviour and the seconds that it cost, both fading.
#[derive(Clone, Copy, Default)]
pub(crate) struct Payoff {
    found: f64,
    spent: f64,
}

impl Payoff {
    /// After `memory` more seconds of its own, what was found has faded to about a third.
    pub fn learn(&mut self, found: f64, seconds: f64, memory: f64) {
        let kept = (-seconds / memory).exp();
        self.found = self.found * kept + found;
        self.spent = self.spent * kept + seconds;
    }

    /// What is seldom tried keeps the high rate of earlier days, and so gets its turn.
    pub fn rate(self) -> f64 {
        (self.found + 1.0) / (self.spent + 0.001)
    }

    /// In a draw among others. The square favours the best, and still starves none.
    pub fn weight(self) -> f64 {
        self.rate().powi(2)
    }
}
