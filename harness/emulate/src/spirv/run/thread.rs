//! One invocation.

use std::ops::Range;

use super::objects::Access;
use super::{Grid, STEPS_PER_LAUNCH, STEPS_PER_THREAD};
use crate::bits::{Bits, low_mask};
use crate::memory::Bytes;
use crate::spirv::compute::Operand;
use crate::spirv::pointer::Pointer;
use crate::spirv::program::{Action, Input, Label, Program, Step};
use crate::warp::{Request, WARP_SIZE};
use crate::{Trap, TrapKind};

pub struct Thread {
    pub index: u32,
    /// What it waits for, unless that is a barrier.
    pub request: Option<Request>,
    registers: Vec<Bits>,
    private: Bytes,
    /// The step that is running, or that ran last.
    current: usize,
    next: usize,
    /// The block that the latest branch left.
    came_from: Option<Label>,
    calls: Vec<Call>,
    steps: u64,
}

#[derive(PartialEq, Eq)]
struct Call {
    callee: Label,
    resume: usize,
    result: Range<usize>,
}

pub enum Stop {
    Wait,
    End,
}

impl Thread {
    /// The size of one thread's state. A byte of memory has a second for its undefined bits.
    pub fn bytes(program: &Program) -> usize {
        size_of_val(program.registers.as_slice()) + 2 * program.private.len()
    }

    pub fn new(index: u32, grid: &Grid) -> Self {
        let program = grid.program;
        let mut private = program.private.clone();
        for (input, bytes) in &program.inputs {
            for (start, lane) in bytes.clone().step_by(4).zip(builtin(*input, index, grid)) {
                private.store(start..start + 4, u64::from(lane).into());
            }
        }
        let start = program.blocks[grid.entry.start.0];
        Self {
            index,
            request: None,
            registers: program.registers.clone(),
            private,
            current: start,
            next: start,
            came_from: None,
            calls: Vec::new(),
            steps: 0,
        }
    }

    /// Whether both have come to the same instruction through the same calls.
    pub fn is_with(&self, other: &Self) -> bool {
        self.current == other.current && self.calls == other.calls
    }

    pub fn locate(&self, trap: Trap, grid: &Grid) -> Trap {
        trap.note(format_args!("block {}, thread {}", grid.block, self.index))
            .note(grid.program.steps[self.current].origin)
    }

    /// Gives a subgroup operation its result. The further words of a ballot are zero.
    pub fn answer(&mut self, result: Bits, program: &Program) {
        let slots = &mut self.registers[program.steps[self.current].slots.clone()];
        slots.fill(Bits::ZERO);
        (slots[0], self.request) = (result, None);
    }

    pub fn run(&mut self, grid: &mut Grid) -> Result<Stop, Trap> {
        grid.objects.switch_to(self.index);
        let program = grid.program;
        loop {
            // The last step of every function is a trap, so this stays within the program.
            (self.current, self.next) = (self.next, self.next + 1);
            let step = &program.steps[self.current];
            let cost = step.cost();
            self.steps += cost;
            grid.steps += cost;
            if self.steps > STEPS_PER_THREAD || grid.steps > STEPS_PER_LAUNCH {
                return Err(Trap::new(TrapKind::Hang, "the step limit ran out"));
            }
            if let Some(stop) = self.step(step, grid)? {
                return Ok(stop);
            }
        }
    }

    #[inline]
    fn step(&mut self, step: &Step, grid: &mut Grid) -> Result<Option<Stop>, Trap> {
        let (slots, blocks) = (step.slots.clone(), &grid.program.blocks);
        let (registers, private) = (&mut self.registers, &mut self.private);
        let target = |pointer: &usize| Pointer::read(registers, *pointer).target();
        match &step.action {
            Action::Compute(compute) => compute.execute(registers, slots),
            Action::Load { pointer, ty } => {
                let (target, mut slot) = (target(pointer)?, slots.start);
                let object = grid.objects.open(target, private, Access::Load)?;
                ty.walk(target.offset, &mut |offset, ty| {
                    registers[slot] = object.load(offset, ty)?;
                    slot += 1;
                    Ok(())
                })?;
            }
            Action::Store {
                pointer,
                ty,
                atomic,
            } => {
                let (target, mut slot) = (target(pointer)?, slots.start);
                let access = if *atomic {
                    Access::Atomic
                } else {
                    Access::Store
                };
                let mut object = grid.objects.open(target, private, access)?;
                ty.walk(target.offset, &mut |offset, ty| {
                    slot += 1;
                    object.store(offset, ty, registers[slot - 1])
                })?;
            }
            Action::Atomic {
                pointer,
                operands,
                operation,
            } => {
                let (target, ty) = (target(pointer)?, operands[0].ty);
                let mut object = grid.objects.open(target, private, Access::Atomic)?;
                let mut values = [Bits::ZERO; 4];
                for (value, operand) in values.iter_mut().zip(operands) {
                    *value = operand.read(registers, 0);
                }
                registers[slots.start] = object.update(target.offset, ty, |old| {
                    values[0] = old.extend(ty);
                    (operation.meaning)(ty, values)
                })?;
            }
            Action::Forget(bytes) => private.forget(bytes.clone()),
            Action::ArrayLength {
                pointer,
                offset,
                stride,
            } => {
                let object = grid.objects.open(target(pointer)?, private, Access::Load)?;
                let length = object.bytes().saturating_sub(*offset) / stride;
                registers[slots].fill(length.into());
            }
            Action::Phi(sources) => {
                let is_taken = |(parent, _): &&(Label, usize)| Some(*parent) == self.came_from;
                let Some(&(_, from)) = sources.iter().find(is_taken) else {
                    return Err(Trap::invalid("a phi lacks a predecessor"));
                };
                registers.copy_within(from..from + slots.len(), slots.start);
            }
            Action::Branch {
                from,
                cases,
                default,
            } => {
                let label = match cases {
                    Some((selector, cases)) => choose(registers, *selector, cases, *default)?,
                    None => *default,
                };
                (self.came_from, self.next) = (Some(*from), blocks[label.0]);
            }
            &Action::Call(callee) => {
                let is_running = |call: &Call| call.callee == callee;
                if callee == grid.entry.start || self.calls.iter().any(is_running) {
                    return Err(Trap::invalid("a function calls itself"));
                }
                self.calls.push(Call {
                    callee,
                    resume: self.next,
                    result: slots,
                });
                self.next = blocks[callee.0];
            }
            Action::Return => {
                let Some(call) = self.calls.pop() else {
                    return Ok(Some(Stop::End));
                };
                if call.result.len() != slots.len() {
                    return Err(Trap::invalid("a function returns the wrong type"));
                }
                registers.copy_within(slots, call.result.start);
                self.next = call.resume;
            }
            Action::Fence(semantics) => grid.objects.fence(*semantics),
            Action::Barrier => return Ok(Some(Stop::Wait)),
            &Action::Subgroup {
                exchange,
                width,
                value,
                selector,
            } => {
                let first = self.index % WARP_SIZE / width * width;
                let members = (low_mask(width) << first).into();
                let lane = selector.map_or(Bits::ZERO, |lane| lane.read(registers, 0));
                // Unlike PTX's, a shuffle from beyond the subgroup does not wrap.
                let lane = lane
                    .less(u64::from(WARP_SIZE).into(), false)
                    .select(lane, Bits::UNDEFINED);
                let (value, selector) = (value.read(registers, 0), [lane, 31.into()]);
                self.request = Some(Request::new(
                    exchange, self.index, members, value, selector,
                )?);
                return Ok(Some(Stop::Wait));
            }
            Action::Trap(trap) => return Err(trap.clone()),
        }
        Ok(None)
    }
}

/// A case that leads where the default does decides nothing.
fn choose(
    registers: &[Bits],
    selector: Operand,
    cases: &[(u64, Label)],
    default: Label,
) -> Result<Label, Trap> {
    let value = selector.read(registers, 0);
    for &(literal, label) in cases.iter().filter(|(_, label)| *label != default) {
        let literal = Bits::from(literal).extend(selector.ty);
        match value.equals(literal).defined() {
            Some(0) => {}
            Some(_) => return Ok(label),
            None => {
                let cause = "undefined bits decide a branch";
                return Err(Trap::new(TrapKind::Undefined, cause));
            }
        }
    }
    Ok(default)
}

/// The workgroups lie along x, but each may have three dimensions.
fn builtin(input: Input, index: u32, grid: &Grid) -> [u32; 3] {
    let [width, height, _] = grid.entry.size;
    let (x, y, z) = (
        index % width,
        index / width % height,
        index / width / height,
    );
    match input {
        Input::NumWorkgroups => [grid.launch.blocks, 1, 1],
        Input::WorkgroupId => [grid.block, 0, 0],
        Input::LocalInvocationId => [x, y, z],
        Input::GlobalInvocationId => [grid.block.wrapping_mul(width).wrapping_add(x), y, z],
        Input::LocalInvocationIndex => [index, 0, 0],
        Input::SubgroupLocalInvocationId => [index % WARP_SIZE, 0, 0],
    }
}
