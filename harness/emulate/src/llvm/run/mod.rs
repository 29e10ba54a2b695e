//! Runs a launch: one block at a time, and each of its threads until it ends or has to wait.

mod access;
mod objects;
mod thread;

use smallvec::smallvec;

use super::image::Image;
use super::lane::{Lane, Value};
use super::program::{Function, Parameter, Program, Vote};
use crate::bits::Bits;
use crate::block::{Block, Machine};
use crate::memory::Clock;
use crate::{Argument, Buffer, Launch, Schedule, Trap, TrapKind};
use objects::Objects;
use thread::{Arrival, Thread, Wait};

const MAX_THREADS_PER_BLOCK: u32 = 1024;
/// Unoptimised IR takes several instructions for each one of PTX.
const STEPS_PER_THREAD: u64 = 2 * crate::STEPS_PER_THREAD;
const STEPS_PER_LAUNCH: u64 = 2 * crate::STEPS_PER_LAUNCH;

/// What the threads of a launch share.
struct Grid<'p> {
    program: &'p Program,
    launch: &'p Launch,
    objects: Objects<'p>,
    block: u32,
    clock: Clock,
    steps: u64,
}

/// An argument on its way into a function.
#[derive(Clone)]
enum Passed {
    Value(Value),
    /// The pointee of a `byval` parameter.
    Copy(Image),
}

pub fn launch(program: &Program, launch: &Launch, schedule: Schedule) -> Result<Vec<Buffer>, Trap> {
    let Some(&entry) = program.entries.get(&launch.entry) else {
        return Err(Trap::invalid("the module lacks the entry").note(&launch.entry));
    };
    let entry = program.functions[entry].as_ref().map_err(Trap::clone)?;
    if launch.blocks == 0 || !(1..=MAX_THREADS_PER_BLOCK).contains(&launch.threads) {
        return Err(Trap::invalid("no GPU can launch a grid of this shape"));
    }
    if entry.parameters.len() != launch.arguments.len() {
        return Err(mismatch());
    }
    let mut grid = Grid {
        program,
        launch,
        objects: Objects::new(&program.globals),
        block: 0,
        clock: Clock::default(),
        steps: 0,
    };
    let pairs = entry.parameters.iter().zip(&launch.arguments);
    let arguments = pairs.map(|(parameter, argument)| grid.pass(parameter, argument));
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    for block in schedule.order(launch.blocks) {
        grid.block = block;
        grid.run_block(entry, &arguments, schedule)?;
    }
    Ok(grid.objects.buffers())
}

fn mismatch() -> Trap {
    Trap::invalid("the arguments do not match the entry's parameters")
}

impl<'p> Grid<'p> {
    fn pass(&mut self, parameter: &Parameter, argument: &Argument) -> Result<Passed, Trap> {
        let mut value = match (argument, parameter.space, parameter.byval) {
            (Argument::Buffer(bytes), Some(space), None) => {
                smallvec![self.objects.add_buffer(bytes)?.pointer(space, 64)]
            }
            (Argument::Value(bytes), _, Some(pointee)) => {
                let bytes = bytes.get(..pointee.size).ok_or_else(mismatch)?;
                return Ok(Passed::Copy(Image::defined(bytes)));
            }
            (Argument::Value(bytes), None, None) if bytes.len() >= parameter.shape.size => {
                parameter.shape.read(&Image::defined(bytes))
            }
            _ => return Err(mismatch()),
        };
        parameter.promises.enforce(&mut value)?;
        Ok(Passed::Value(value))
    }

    fn run_block(
        &mut self,
        entry: &'p Function,
        arguments: &[Passed],
        schedule: Schedule,
    ) -> Result<(), Trap> {
        self.clock.start_block();
        self.objects.clear_shared();
        let mut block = Block::new();
        for index in schedule.order(self.launch.threads) {
            let thread = Thread::new(index, self.launch.threads, entry, arguments.to_vec())?;
            block.resume(self, thread)?;
        }
        block.finish(self)
    }
}

impl<'p> Machine for Grid<'p> {
    type Thread = Thread<'p>;
    type Arrival = Arrival;
    type Place = u32;

    fn index(thread: &Thread<'p>) -> u32 {
        thread.index
    }

    fn run(&mut self, thread: &mut Thread<'p>) -> Result<Option<Wait>, Trap> {
        thread.run(self)
    }

    fn answer(&self, thread: &mut Thread<'p>, width: u32, bits: Bits) -> Result<(), Trap> {
        let finished = thread.finish(smallvec![Lane::from_bits(width, bits)]);
        finished.map_err(|trap| thread.locate(trap, self))
    }

    fn locate(&self, thread: &Thread<'p>, trap: Trap) -> Trap {
        thread.locate(trap, self)
    }

    fn release(&mut self, waiting: &mut [(Thread<'p>, Arrival)]) -> Result<(), Trap> {
        let mut ayes = Bits::ZERO;
        for (thread, arrival) in waiting.iter() {
            if arrival.barrier != waiting[0].1.barrier {
                let trap = Trap::new(TrapKind::Hang, "threads wait at different barriers");
                return Err(thread.locate(trap, self));
            }
            ayes = ayes + arrival.predicate;
        }
        let voters = Bits::from(waiting.len() as u64);
        for (thread, arrival) in waiting {
            if let Some((vote, width)) = arrival.vote {
                let result = match vote {
                    Vote::Count => ayes,
                    Vote::All => ayes.equals(voters),
                    Vote::Any => Bits::ZERO.less(ayes, false),
                };
                self.answer(thread, width.min(64), result)?;
            }
        }
        self.clock.pass_barrier();
        Ok(())
    }
}
