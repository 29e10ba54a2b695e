//! Runs a launch: one block at a time, and each of its threads until it ends or has to wait.

mod objects;
mod stack;
mod thread;

use super::operation::Logic;
use super::program::{Function, Program};
use crate::bits::Bits;
use crate::memory::Clock;
use crate::warp::{self, WARP_SIZE};
use crate::{Buffer, Launch, Schedule, Trap, TrapKind};
use crate::{STEPS_PER_LAUNCH, STEPS_PER_THREAD};
use objects::Objects;
use stack::Stack;
use thread::{Arrival, Thread, Wait};

const MAX_THREADS_PER_BLOCK: u32 = 1024;
/// The bytes that the stacks of one block may take together.
const STACKS_PER_BLOCK: usize = 1 << 28;

/// What the threads of a launch share.
struct Grid<'p> {
    program: &'p Program,
    launch: &'p Launch,
    objects: Objects<'p>,
    block: u32,
    clock: Clock,
    steps: u64,
}

pub fn launch(program: &Program, launch: &Launch, schedule: Schedule) -> Result<Vec<Buffer>, Trap> {
    let Some(&entry) = program.entries.get(&launch.entry) else {
        return Err(Trap::invalid("the module lacks the entry").note(&launch.entry));
    };
    let entry = program.functions[entry].as_ref().map_err(Trap::clone)?;
    if launch.blocks == 0 || !(1..=MAX_THREADS_PER_BLOCK).contains(&launch.threads) {
        return Err(Trap::invalid("no GPU can launch a grid of this shape"));
    }
    let (objects, arguments) = Objects::new(program, &launch.arguments)?;
    let mut grid = Grid {
        program,
        launch,
        objects,
        block: 0,
        clock: Clock::default(),
        steps: 0,
    };
    for block in in_order(launch.blocks, schedule) {
        grid.block = block;
        grid.run_block(entry, &arguments, schedule)?;
    }
    Ok(grid.objects.buffers())
}

fn in_order(count: u32, schedule: Schedule) -> impl Iterator<Item = u32> {
    (0..count).map(move |index| match schedule {
        Schedule::Ascending => index,
        Schedule::Descending => count - 1 - index,
    })
}

impl<'p> Grid<'p> {
    fn run_block(
        &mut self,
        entry: &'p Function,
        arguments: &[Vec<u8>],
        schedule: Schedule,
    ) -> Result<(), Trap> {
        self.clock.start_block();
        self.steps += self.objects.clear_shared();
        let stack_limit = STACKS_PER_BLOCK / self.launch.threads as usize;
        let mut waiting = Vec::new();
        for index in in_order(self.launch.threads, schedule) {
            let stack = Stack::new(entry, arguments, self.objects.slots(), stack_limit)?;
            self.resume(Thread::new(index, stack), &mut waiting)?;
        }
        while let Some((first, _)) = waiting.first() {
            let requests = waiting.iter().map(|(thread, wait)| match wait {
                Wait::Warp(request, _) => (thread.index, Some(*request)),
                Wait::Barrier(_) => (thread.index, None),
            });
            let answers = warp::meet(requests).transpose();
            let Some(answers) = answers.map_err(|trap| first.locate(trap, self))? else {
                let arrivals = waiting.drain(..).filter_map(|(thread, wait)| match wait {
                    Wait::Barrier(arrival) => Some((thread, arrival)),
                    Wait::Warp(..) => None,
                });
                let mut arrivals: Vec<_> = arrivals.collect();
                self.release(&mut arrivals)?;
                for (thread, _) in arrivals {
                    self.resume(thread, &mut waiting)?;
                }
                continue;
            };
            for ((mut thread, wait), answer) in
                std::mem::take(&mut waiting).into_iter().zip(answers)
            {
                if let (Wait::Warp(_, to), Some(answer)) = (&wait, answer) {
                    thread.write(*to, answer);
                    self.resume(thread, &mut waiting)?;
                } else {
                    waiting.push((thread, wait));
                }
            }
        }
        Ok(())
    }

    fn resume(
        &mut self,
        mut thread: Thread<'p>,
        waiting: &mut Vec<(Thread<'p>, Wait)>,
    ) -> Result<(), Trap> {
        waiting.extend(thread.run(self)?.map(|wait| (thread, wait)));
        Ok(())
    }

    /// Completes the barrier at which all the live threads of the block wait.
    ///
    /// The manual's `exit` releases a barrier that lacks only threads which have ended.
    fn release(&mut self, waiting: &mut [(Thread<'p>, Arrival)]) -> Result<(), Trap> {
        let whole_block = u64::from(self.launch.threads.next_multiple_of(WARP_SIZE));
        let hang = |cause| Trap::new(TrapKind::Hang, cause);
        for (thread, arrival) in waiting.iter() {
            if arrival.threads.is_some_and(|count| count < whole_block) {
                let trap = Trap::unsupported("unsupported barrier for a part of the block");
                return Err(thread.locate(trap, self));
            }
        }
        let mut ayes = Bits::ZERO;
        for (thread, arrival) in waiting.iter() {
            if arrival.threads.is_some_and(|count| count > whole_block) {
                let trap = hang("a barrier waits for more threads than the block has");
                return Err(thread.locate(trap, self));
            }
            if arrival.barrier != waiting[0].1.barrier {
                return Err(thread.locate(hang("threads wait at different barriers"), self));
            }
            ayes = ayes + arrival.predicate;
        }
        let voters = Bits::from(waiting.len() as u64);
        for (thread, arrival) in waiting {
            if let Some(vote) = arrival.vote {
                let result = match vote.logic {
                    None => ayes,
                    Some(Logic::And) => ayes.equals(voters),
                    Some(Logic::Or) => Bits::ZERO.less(ayes, false),
                    Some(Logic::Xor) => ayes & Bits::ONE,
                };
                thread.write(vote.to, result);
            }
        }
        self.clock.pass_barrier();
        Ok(())
    }
}
