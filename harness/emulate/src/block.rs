//! Takes the threads of a block through their warp meetings and barriers, as NVIDIA's GPUs do.

use std::mem::take;

use crate::Trap;
use crate::bits::Bits;
use crate::warp::{self, Request};

/// Why a thread stops before its end.
pub enum Wait<Arrival, Place> {
    Barrier(Arrival),
    Warp(Request, Place),
}

pub type Waiting<M> = Wait<<M as Machine>::Arrival, <M as Machine>::Place>;

pub trait Machine {
    type Thread;
    /// What a thread brings to a barrier.
    type Arrival;
    /// Where the result of a warp operation goes.
    type Place: Copy;

    /// The thread's number in its block.
    fn index(thread: &Self::Thread) -> u32;

    /// Runs the thread until it ends or has to wait.
    fn run(&mut self, thread: &mut Self::Thread) -> Result<Option<Waiting<Self>>, Trap>;

    fn answer(&self, thread: &mut Self::Thread, to: Self::Place, bits: Bits) -> Result<(), Trap>;

    /// Completes the barrier at which all the threads that have not ended wait.
    fn release(&mut self, waiting: &mut [(Self::Thread, Self::Arrival)]) -> Result<(), Trap>;

    /// Adds to a trap where the thread stands.
    fn locate(&self, thread: &Self::Thread, trap: Trap) -> Trap;
}

/// The threads that wait, in the order in which they came to.
pub struct Block<M: Machine>(Vec<(M::Thread, Waiting<M>)>);

impl<M: Machine> Block<M> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn resume(&mut self, machine: &mut M, mut thread: M::Thread) -> Result<(), Trap> {
        let wait = machine.run(&mut thread)?;
        self.0.extend(wait.map(|wait| (thread, wait)));
        Ok(())
    }

    /// Runs all threads to their ends. Each must have been started with [`Block::resume`].
    pub fn finish(mut self, machine: &mut M) -> Result<(), Trap> {
        while let Some((first, _)) = self.0.first() {
            let requests = self.0.iter().map(|(thread, wait)| match wait {
                Wait::Warp(request, _) => (M::index(thread), Some(*request)),
                Wait::Barrier(_) => (M::index(thread), None),
            });
            match warp::meet(requests) {
                Some(Ok(answers)) => self.pass_meetings(machine, answers)?,
                Some(Err(trap)) => return Err(machine.locate(first, trap)),
                None => self.pass_barrier(machine)?,
            }
        }
        Ok(())
    }

    fn pass_meetings(&mut self, machine: &mut M, answers: Vec<Option<Bits>>) -> Result<(), Trap> {
        for ((mut thread, wait), answer) in take(&mut self.0).into_iter().zip(answers) {
            if let (Wait::Warp(_, to), Some(answer)) = (&wait, answer) {
                machine.answer(&mut thread, *to, answer)?;
                self.resume(machine, thread)?;
            } else {
                self.0.push((thread, wait));
            }
        }
        Ok(())
    }

    fn pass_barrier(&mut self, machine: &mut M) -> Result<(), Trap> {
        let arrivals = self.0.drain(..).filter_map(|(thread, wait)| match wait {
            Wait::Barrier(arrival) => Some((thread, arrival)),
            Wait::Warp(..) => None,
        });
        let mut arrivals: Vec<_> = arrivals.collect();
        machine.release(&mut arrivals)?;
        let mut threads = arrivals.into_iter().map(|(thread, _)| thread);
        threads.try_for_each(|thread| self.resume(machine, thread))
    }
}
