//! Runs a launch: one block at a time, and each of its threads until it ends or has to wait.

mod objects;
mod thread;

use super::program::{Entry, Program};
use crate::{Buffer, Launch, Schedule, Trap, TrapKind, warp};
use crate::{STEPS_PER_LAUNCH, STEPS_PER_THREAD};
use objects::Objects;
use thread::{Stop, Thread};

const MAX_THREADS_PER_BLOCK: u32 = 1024;
/// The bytes that the registers and private memory of one block may take together.
const STATE_PER_BLOCK: usize = 1 << 28;

/// What the threads of a launch share.
struct Grid<'p> {
    program: &'p Program,
    entry: &'p Entry,
    launch: &'p Launch,
    objects: Objects<'p>,
    block: u32,
    steps: u64,
}

pub fn launch(program: &Program, launch: &Launch, schedule: Schedule) -> Result<Vec<Buffer>, Trap> {
    let Some(entry) = program.entries.get(&launch.entry) else {
        return Err(Trap::invalid("the module lacks the entry").note(&launch.entry));
    };
    let entry = entry.as_ref().map_err(Trap::clone)?;
    if launch.blocks == 0 || !(1..=MAX_THREADS_PER_BLOCK).contains(&launch.threads) {
        return Err(Trap::invalid("no GPU can launch a grid of this shape"));
    }
    if entry.size.into_iter().try_fold(1, u32::checked_mul) != Some(launch.threads) {
        let trap = Trap::invalid("the workgroup size is not the launch's");
        return Err(trap.note(format_args!("{:?}, not {}", entry.size, launch.threads)));
    }
    if Thread::bytes(program) * launch.threads as usize > STATE_PER_BLOCK {
        return Err(Trap::unsupported("the threads of a block are too large"));
    }
    let mut grid = Grid {
        program,
        entry,
        launch,
        objects: Objects::new(program, &launch.arguments)?,
        block: 0,
        steps: 0,
    };
    for block in schedule.order(launch.blocks) {
        grid.block = block;
        grid.run_block(schedule)?;
    }
    Ok(grid.objects.buffers())
}

impl Grid<'_> {
    fn run_block(&mut self, schedule: Schedule) -> Result<(), Trap> {
        self.objects.start_block();
        let threads = self.launch.threads as usize;
        // Setting up a large block is work too, even if its threads do nothing.
        let state = self.program.shared.len() + threads * Thread::bytes(self.program);
        self.steps += state as u64 / 256;
        let mut waiting = Vec::new();
        for index in schedule.order(self.launch.threads) {
            self.resume(Thread::new(index, self), &mut waiting)?;
        }
        while let Some(first) = waiting.first() {
            let requests = waiting.iter().map(|thread| (thread.index, thread.request));
            if let Some(answers) = warp::meet(requests) {
                let answers = answers.map_err(|trap| first.locate(trap, self))?;
                for (mut thread, answer) in std::mem::take(&mut waiting).into_iter().zip(answers) {
                    match answer {
                        Some(result) => {
                            thread.answer(result, self.program);
                            self.resume(thread, &mut waiting)?;
                        }
                        None => waiting.push(thread),
                    }
                }
                continue;
            }
            // Unlike PTX's, this barrier does not excuse the threads that have ended.
            if waiting.len() < threads || waiting.iter().any(|other| !other.is_with(first)) {
                let cause = "threads wait at a barrier that others do not reach";
                return Err(first.locate(Trap::new(TrapKind::Hang, cause), self));
            }
            self.objects.pass_barrier();
            for thread in std::mem::take(&mut waiting) {
                self.resume(thread, &mut waiting)?;
            }
        }
        Ok(())
    }

    fn resume(&mut self, mut thread: Thread, waiting: &mut Vec<Thread>) -> Result<(), Trap> {
        match thread.run(self) {
            Ok(Stop::Wait) => waiting.push(thread),
            Ok(Stop::End) => {}
            Err(trap) => return Err(thread.locate(trap, self)),
        }
        Ok(())
    }
}
