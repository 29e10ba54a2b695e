//! Cuts a range of seeds into batches, and knows which of them are done.

use std::ops::Range;

use crate::book::Done;
use crate::seeds::Shard;

/// One batch for one target.
pub struct Unit {
    pub target: usize,
    /// Counts the batches of this shard.
    pub number: u64,
    pub seeds: Range<u64>,
    /// How many kernels the target has checked in this run.
    pub kernels_before: u64,
}

/// Batches start at multiples of their size, so that no shard or range changes a seed's batch.
pub struct Schedule {
    seeds: Range<u64>,
    batch: u64,
    shard: Shard,
    next: u64,
    pub done: Done,
}

impl Schedule {
    pub fn new(seeds: Range<u64>, batch: usize, shard: Shard, done: Done) -> Self {
        Self {
            seeds,
            batch: batch as u64,
            shard,
            next: done.below,
            done,
        }
    }

    /// The number and the seeds of the next batch to check.
    pub fn take(&mut self) -> Option<(u64, Range<u64>)> {
        while self.done.contains(self.next) {
            self.next += 1;
        }
        let number = self.next;
        let place = number
            .checked_mul(self.shard.count)?
            .checked_add(self.shard.index)?;
        let start = place
            .checked_add(self.seeds.start / self.batch)?
            .checked_mul(self.batch)?;
        let end = start.saturating_add(self.batch);
        let seeds = start.max(self.seeds.start)..end.min(self.seeds.end);
        self.next += u64::from(!seeds.is_empty());
        (!seeds.is_empty()).then_some((number, seeds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rest(mut schedule: Schedule) -> Vec<u64> {
        std::iter::from_fn(|| schedule.take())
            .flat_map(|(_, seeds)| seeds)
            .collect()
    }

    #[test]
    fn shards_cover_each_seed_once() {
        for seeds in [5..300, 0..1, u64::MAX - 70..u64::MAX] {
            let shard = |index| Shard { index, count: 3 };
            let schedule = |index| Schedule::new(seeds.clone(), 32, shard(index), Done::default());
            let mut all: Vec<_> = (0..3).map(schedule).flat_map(rest).collect();
            all.sort();
            assert_eq!(all, seeds.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_resumed_schedule_has_exactly_the_unfinished_batches() {
        let shard = Shard { index: 0, count: 1 };
        let mut first = Schedule::new(0..10, 2, shard, Done::default());
        let numbers: Vec<_> = (0..4).map(|_| first.take().unwrap().0).collect();
        first.done.insert(numbers[2]);
        first.done.insert(numbers[0]);
        assert_eq!(
            rest(Schedule::new(0..10, 2, shard, first.done)),
            [2, 3, 6, 7, 8, 9]
        );
    }
}
