//! Executes the instructions of one thread.

use smallvec::{SmallVec, smallvec};

use super::access::{View, scalar};
use super::objects::Object;
use super::{Grid, Passed, STEPS_PER_LAUNCH, STEPS_PER_THREAD};
use crate::bits::Bits;
use crate::llvm::image::Image;
use crate::llvm::lane::{Given, Lane, Value};
use crate::llvm::pointer::{Extent, Space};
use crate::llvm::program::{
    Action, Allocation, Barrier, Function, Instruction, Reach, Source, Special, Vote,
};
use crate::llvm::{at_line, ill_typed, undefined};
use crate::memory::Sharing;
use crate::warp::{Exchange, Request, WARP_SIZE};
use crate::{Trap, TrapKind};

const MAX_CALL_DEPTH: usize = 1024;
/// The bytes that the stack objects of one block may take together.
const STACKS_PER_BLOCK: usize = 1 << 25;

/// A warp operation has the width of its result.
pub type Wait = crate::block::Wait<Arrival, u32>;

/// What a thread brings to the barrier at which it waits.
pub struct Arrival {
    pub barrier: u128,
    pub vote: Option<(Vote, u32)>,
    pub predicate: Bits,
}

enum Flow {
    Continue,
    Wait(Wait),
    End,
}

/// What an instruction does to its frame, once it has read the frame's registers.
enum Next {
    Result(Value),
    Allocate(Allocation),
    Call(usize, Vec<Value>),
    Jump(usize),
    Return(Value),
}

struct Frame<'p> {
    function: &'p Function,
    registers: Vec<Option<Value>>,
    block: usize,
    /// Of the next instruction in the block.
    position: usize,
    /// The instruction that was begun last.
    current: Option<&'p Instruction>,
    /// How many stack objects belong to the callers.
    outer_objects: usize,
}

impl<'p> Frame<'p> {
    fn new(function: &'p Function, outer_objects: usize) -> Self {
        Self {
            function,
            registers: vec![None; function.registers],
            block: 0,
            position: 0,
            current: None,
            outer_objects,
        }
    }

    #[inline]
    fn read<'a>(&'a self, source: &'a Source) -> Result<&'a [Lane], Trap> {
        match source {
            Source::Constant(value) => Ok(value),
            Source::Register(register) => (self.registers[*register].as_deref())
                .ok_or_else(|| Trap::unsupported("a value is used before its definition")),
        }
    }

    /// The phis of a block all read their operands before any is written.
    fn jump(&mut self, target: usize) -> Result<(), Trap> {
        let phis = &self.function.blocks[target].phis;
        let mut values = SmallVec::<[Value; 4]>::new();
        for phi in phis {
            let edge = phi.incoming.iter().find(|(from, _)| *from == self.block);
            let (_, source) = edge.ok_or_else(|| Trap::unsupported("a phi lacks a predecessor"))?;
            values.push(Value::from_slice(self.read(source)?));
        }
        for (phi, value) in phis.iter().zip(values) {
            self.registers[phi.register] = Some(value);
        }
        (self.block, self.position) = (target, 0);
        Ok(())
    }
}

pub struct Thread<'p> {
    pub index: u32,
    top: Frame<'p>,
    callers: Vec<Frame<'p>>,
    stack: Vec<Object>,
    /// The bytes that further stack objects may take.
    room: usize,
    steps: u64,
}

impl<'p> Thread<'p> {
    pub fn new(
        index: u32,
        threads: u32,
        entry: &'p Function,
        arguments: Vec<Passed>,
    ) -> Result<Self, Trap> {
        let mut thread = Self {
            index,
            top: Frame::new(entry, 0),
            callers: Vec::new(),
            stack: Vec::new(),
            room: STACKS_PER_BLOCK / threads as usize,
            steps: 0,
        };
        thread.receive(arguments)?;
        Ok(thread)
    }

    /// Runs until the thread has to wait for others, or ends and gives `None`.
    pub fn run(&mut self, grid: &mut Grid<'p>) -> Result<Option<Wait>, Trap> {
        grid.clock.thread = self.index as u16;
        loop {
            match self.step(grid).map_err(|trap| self.locate(trap, grid))? {
                Flow::Continue => {}
                Flow::Wait(wait) => return Ok(Some(wait)),
                Flow::End => return Ok(None),
            }
        }
    }

    /// Adds the instruction that the thread last began, and the thread, to a trap.
    pub fn locate(&self, trap: Trap, grid: &Grid) -> Trap {
        let trap = trap.note(format_args!("block {}, thread {}", grid.block, self.index));
        match self.top.current {
            Some(instruction) => at_line(trap, &grid.program.text, instruction.line),
            None => trap,
        }
    }

    /// Gives the current instruction its result.
    #[inline]
    pub fn finish(&mut self, mut value: Value) -> Result<(), Trap> {
        if let Some(instruction) = self.top.current {
            if !instruction.promises.are_none() {
                instruction.promises.enforce(&mut value)?;
            }
            if let Some(register) = instruction.register {
                self.top.registers[register] = Some(value);
            }
        }
        Ok(())
    }

    fn view<'a>(&'a mut self, grid: &'a mut Grid<'p>) -> View<'a, 'p> {
        View {
            objects: &mut grid.objects,
            stack: &mut self.stack,
            clock: grid.clock,
        }
    }

    fn step(&mut self, grid: &mut Grid<'p>) -> Result<Flow, Trap> {
        let code = &self.top.function.blocks[self.top.block].code;
        let Some(instruction) = code.get(self.top.position) else {
            return Err(Trap::unsupported("a block lacks a terminator"));
        };
        self.top.current = Some(instruction);
        self.top.position += 1;
        self.steps += 1;
        grid.steps += 1;
        if self.steps > STEPS_PER_THREAD || grid.steps > STEPS_PER_LAUNCH {
            return Err(Trap::new(TrapKind::Hang, "the step limit ran out"));
        }
        let mut operands = SmallVec::<[Given; 4]>::new();
        for operand in &instruction.operands {
            let mut value = Given::Borrowed(self.top.read(&operand.source)?);
            if !operand.promises.are_none() {
                operand.promises.enforce(value.to_mut())?;
            }
            operands.push(value);
        }
        let first = |decided| scalar(operands.first().ok_or_else(ill_typed)?)?.deciding(decided);
        let mut view = View {
            objects: &mut grid.objects,
            stack: &mut self.stack,
            clock: grid.clock,
        };
        let next = match &instruction.action {
            Action::Compute(operation) => {
                Next::Result(operation.apply(&operands, &|address| view.extent(address))?)
            }
            Action::Memory(access) => Next::Result(view.access(access, &operands)?),
            Action::Allocate(allocation) => Next::Allocate(*allocation),
            Action::Special(special) => Next::Result(smallvec![Lane::new(
                32,
                self.special(*special, grid).into()
            )]),
            Action::Assume if first("an assumption")? == 0 => {
                return Err(undefined("an assumption is false"));
            }
            Action::Assume | Action::Nothing => return Ok(Flow::Continue),
            Action::Barrier(barrier) => {
                return Ok(Flow::Wait(Wait::Barrier(arrive(
                    *barrier, &operands, grid,
                )?)));
            }
            Action::Warp(exchange) => return ask(*exchange, self.index, &operands).map(Flow::Wait),
            Action::Call(function) => {
                let arguments = operands.iter().map(|one| Value::from_slice(one));
                Next::Call(*function, arguments.collect())
            }
            Action::Jump(target) => Next::Jump(*target),
            Action::Branch { cases, default } => {
                let selector = first("a branch")?;
                let case = cases.iter().find(|(value, _)| *value == selector);
                Next::Jump(case.map_or(*default, |&(_, target)| target))
            }
            Action::Return => Next::Return(operands.first().map_or(&[][..], |one| one).into()),
            Action::Trap(trap) => return Err(trap.clone()),
        };
        drop(operands);
        self.advance(next, grid)
    }

    #[inline]
    fn advance(&mut self, next: Next, grid: &mut Grid<'p>) -> Result<Flow, Trap> {
        match next {
            Next::Result(value) => self.finish(value)?,
            Next::Allocate(allocation) => {
                let pointer = self.allocate(allocation, &Image::default())?;
                self.finish(pointer)?;
            }
            Next::Call(function, arguments) => self.call(function, arguments, grid)?,
            Next::Jump(target) => self.top.jump(target)?,
            Next::Return(value) => {
                let Some(caller) = self.callers.pop() else {
                    return Ok(Flow::End);
                };
                let callee = std::mem::replace(&mut self.top, caller);
                let freed = self.stack.drain(callee.outer_objects..);
                self.room += freed.map(|object| object.extent.size).sum::<usize>();
                self.finish(value)?;
            }
        }
        Ok(Flow::Continue)
    }

    fn special(&self, special: Special, grid: &Grid) -> u32 {
        match special {
            Special::Thread => self.index,
            Special::Threads => grid.launch.threads,
            Special::Block => grid.block,
            Special::Blocks => grid.launch.blocks,
            Special::Lane => self.index % WARP_SIZE,
            Special::Warp => self.index / WARP_SIZE,
            Special::Constant(value) => value,
        }
    }

    fn allocate(&mut self, allocation: Allocation, initial: &Image) -> Result<Value, Trap> {
        let Allocation {
            size, alignment, ..
        } = allocation;
        let extent = Extent::new(Space::Local, self.stack.len(), size, alignment)?;
        let full = || Trap::unsupported("the stack exceeds the emulator's limit");
        self.room = self.room.checked_sub(size).ok_or_else(full)?;
        self.stack.push(Object {
            live: allocation.live,
            ..Object::new(extent, initial)
        });
        Ok(smallvec![
            extent.pointer(allocation.space, allocation.width)
        ])
    }

    fn call(
        &mut self,
        index: usize,
        operands: Vec<Value>,
        grid: &mut Grid<'p>,
    ) -> Result<(), Trap> {
        let function = grid.program.functions[index]
            .as_ref()
            .map_err(Trap::clone)?;
        if self.callers.len() == MAX_CALL_DEPTH {
            return Err(Trap::new(TrapKind::Hang, "the call depth limit ran out"));
        }
        let mut arguments = Vec::new();
        for (parameter, value) in function.parameters.iter().zip(operands) {
            arguments.push(match parameter.byval {
                None => Passed::Value(value),
                Some(Allocation { size, space, .. }) => {
                    let reach = Reach {
                        space,
                        alignment: 1,
                        sharing: Sharing::Plain,
                    };
                    Passed::Copy(self.view(grid).load(reach, scalar(&value)?, size)?)
                }
            });
        }
        let callee = Frame::new(function, self.stack.len());
        self.callers.push(std::mem::replace(&mut self.top, callee));
        self.receive(arguments)
    }

    fn receive(&mut self, arguments: Vec<Passed>) -> Result<(), Trap> {
        for (index, argument) in arguments.into_iter().enumerate() {
            let value = match (argument, self.top.function.parameters[index].byval) {
                (Passed::Value(value), _) => value,
                (Passed::Copy(image), copy) => {
                    self.allocate(copy.ok_or_else(ill_typed)?, &image)?
                }
            };
            self.top.registers[index] = Some(value);
        }
        Ok(())
    }
}

fn ask(exchange: Exchange, thread: u32, operands: &[Given]) -> Result<Wait, Trap> {
    let mut bits = [Bits::ZERO; 4];
    for (bits, operand) in bits.iter_mut().zip(operands) {
        *bits = scalar(operand)?.to_bits(false);
    }
    let [members, value, selector @ ..] = bits;
    let request = Request::new(exchange, thread, members, value, selector)?;
    let is_truth = matches!(exchange, Exchange::Any | Exchange::All);
    Ok(Wait::Warp(request, if is_truth { 1 } else { 32 }))
}

fn arrive(barrier: Barrier, operands: &[Given], grid: &Grid) -> Result<Arrival, Trap> {
    let mut operands = operands.iter();
    let mut next = || scalar(operands.next().ok_or_else(ill_typed)?);
    let number = match barrier.numbered {
        true => next()?.deciding("a barrier")?,
        false => 0,
    };
    let whole_block = grid.launch.threads.next_multiple_of(WARP_SIZE);
    if barrier.counted && next()?.deciding("a barrier")? != whole_block.into() {
        let cause = "unsupported barrier for a part of the block";
        return Err(Trap::unsupported(cause));
    }
    let predicate = match barrier.vote {
        Some(_) => Bits::ZERO.less(next()?.to_bits(false), false),
        None => Bits::ZERO,
    };
    Ok(Arrival {
        barrier: number,
        vote: barrier.vote,
        predicate,
    })
}
