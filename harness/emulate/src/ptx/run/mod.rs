//! Runs a launch: one block at a time, and each of its threads until it ends or has to wait.

mod objects;
mod stack;
mod thread;

use super::operation::Logic;
use super::program::{Function, Program, Register};
use crate::bits::Bits;
use crate::block::{Block, Machine};
use crate::memory::Clock;
use crate::warp::WARP_SIZE;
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
    for block in schedule.order(launch.blocks) {
        grid.block = block;
        grid.run_block(entry, &arguments, schedule)?;
    }
    Ok(grid.objects.buffers())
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
        let mut block = Block::new();
        for index in schedule.order(self.launch.threads) {
            let stack = Stack::new(entry, arguments, self.objects.slots(), stack_limit)?;
            block.resume(self, Thread::new(index, stack))?;
        }
        block.finish(self)
    }
}

impl<'p> Machine for Grid<'p> {
    type Thread = Thread<'p>;
    type Arrival = Arrival;
    type Place = Register;

    fn index(thread: &Thread<'p>) -> u32 {
        thread.index
    }

    fn run(&mut self, thread: &mut Thread<'p>) -> Result<Option<Wait>, Trap> {
        thread.run(self)
    }

    fn answer(&self, thread: &mut Thread<'p>, to: Register, bits: Bits) -> Result<(), Trap> {
        thread.write(to, bits);
        Ok(())
    }

    fn locate(&self, thread: &Thread<'p>, trap: Trap) -> Trap {
        thread.locate(trap, self)
    }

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
