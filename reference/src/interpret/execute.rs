//! Executes statements.

use std::iter::zip;
use std::mem::take;

use super::memory::Address;
use super::undefined::{Run, fault};
use super::{Act, Column, Machine, Thread, Variable, split};
use crate::{Access, Action, Arm, Block, Counted, Expr, Function, Name, Op, Stmt, Storage};

/// A running function, and the threads that have left the straight path through it.
struct Frame<'a> {
    function: &'a Function,
    result: Variable,
    /// Both refer to the innermost loop.
    broken: Vec<Thread>,
    continued: Vec<Thread>,
}

/// What decides whether a loop goes round again.
enum Head<'a> {
    While(&'a Expr),
    For {
        counted: &'a Counted,
        bound: Variable,
        step: Variable,
    },
}

fn merge(threads: &mut Vec<Thread>, more: Vec<Thread>) {
    threads.extend(more);
    threads.sort();
}

impl<'a> Machine<'a> {
    pub(super) fn launch(&mut self) -> Run<'a, ()> {
        let threads: Vec<Thread> = (0..self.thread_count() as Thread).collect();
        for parameter in &self.case.parameters {
            let lanes = &parameter.value.lanes;
            self.declare(
                parameter.name,
                lanes.len(),
                &threads,
                lanes.repeat(threads.len()),
            );
        }
        self.function(&self.case.kernel, &threads).map(drop)
    }

    fn function(&mut self, function: &'a Function, threads: &[Thread]) -> Run<'a, Column> {
        for region in &function.regions {
            if region.storage == Storage::Local {
                self.memory.forget(region.name);
            }
        }
        let lanes = function.result.map_or(0, |ty| ty.lanes());
        let mut frame = Frame {
            function,
            result: Variable::new(lanes, self.thread_count()),
            broken: Vec::new(),
            continued: Vec::new(),
        };
        self.block(&function.body, threads.to_vec(), &mut frame)?;
        Ok(frame.result.read(threads))
    }

    /// Returns the threads that reach the end of the block.
    fn block(
        &mut self,
        block: &'a Block,
        mut threads: Vec<Thread>,
        frame: &mut Frame<'a>,
    ) -> Run<'a, Vec<Thread>> {
        let outer = self.variables.len();
        for stmt in block {
            if threads.is_empty() {
                break;
            }
            self.steps += 1;
            if let Some(observer) = &mut self.observer {
                observer.statement(stmt);
            }
            let earlier = self.passed_over.len();
            let mut done = self.statement(stmt, &mut threads, frame);
            let last = done.as_mut().err().map(|fault| &mut **fault);
            for fault in self.passed_over[earlier..].iter_mut().chain(last) {
                fault.note_statement(stmt);
            }
            done?;
        }
        self.variables.truncate(outer);
        Ok(threads)
    }

    /// Leaves in `threads` those that go on to the next statement.
    fn statement(
        &mut self,
        stmt: &'a Stmt,
        threads: &mut Vec<Thread>,
        frame: &mut Frame<'a>,
    ) -> Run<'a, ()> {
        match &stmt.action {
            Action::Let { name, value } => {
                let column = self.evaluate(value, threads)?;
                self.declare(*name, value.ty.lanes(), threads, column);
            }
            Action::Assign { name, value } => {
                let column = self.evaluate(value, threads)?;
                self.variable(*name).write(threads, column);
            }
            Action::Store { value, .. } | Action::Atomic { value, .. } => {
                self.write(stmt, value, threads)?;
            }
            Action::Call {
                result,
                helper,
                arguments,
            } => self.call(*result, *helper, arguments, threads)?,
            Action::If {
                condition,
                then,
                otherwise,
            } => {
                let (taken, others) = split(threads, &self.evaluate(condition, threads)?);
                *threads = self.block(then, taken, frame)?;
                merge(threads, self.block(otherwise, others, frame)?);
            }
            Action::Switch {
                selector,
                arms,
                default,
            } => {
                *threads = self.switch(selector, arms, default, threads, frame)?;
            }
            Action::For(counted) => {
                let start = self.evaluate(&counted.start, threads)?;
                let bound = self.hold(&counted.bound, threads)?;
                let step = self.hold(&counted.step, threads)?;
                self.declare(counted.counter, 1, threads, start);
                let head = Head::For {
                    counted,
                    bound,
                    step,
                };
                *threads = self.repeat(&head, &counted.body, take(threads), frame)?;
                self.variables.pop();
            }
            Action::While { condition, body } => {
                *threads = self.repeat(&Head::While(condition), body, take(threads), frame)?;
            }
            Action::Break => frame.broken.append(threads),
            Action::Continue => frame.continued.append(threads),
            Action::Return(value) => {
                if let Some(value) = value {
                    self.give_back(value, threads, frame)?;
                }
                threads.clear();
            }
            Action::Barrier => self.barrier(threads)?,
        }
        Ok(())
    }

    /// Evaluates a scalar now, to be read later by fewer threads.
    fn hold(&mut self, expr: &'a Expr, threads: &[Thread]) -> Run<'a, Variable> {
        let mut variable = Variable::new(1, self.thread_count());
        variable.write(threads, self.evaluate(expr, threads)?);
        Ok(variable)
    }

    fn write(&mut self, stmt: &'a Stmt, value: &'a Expr, threads: &[Thread]) -> Run<'a, ()> {
        let access = stmt.access().expect("a store or an atomic");
        let addresses = self.addresses(access.pointer, access.index, threads)?;
        let column = self.evaluate(value, threads)?;
        let values = column.chunks(value.ty.lanes());
        for (&thread, (address, lanes)) in zip(threads, zip(addresses, values)) {
            match stmt.action {
                Action::Atomic { op, .. } => {
                    self.memory.update(thread, address, &access, op, lanes[0])?
                }
                _ => self.memory.store(thread, address, &access, lanes)?,
            }
            self.note_write(thread, address, &access);
        }
        Ok(())
    }

    pub(super) fn note_write(&mut self, thread: Thread, address: Address, access: &Access) {
        if let Some(observer) = &mut self.observer {
            let region = self.memory.region(address);
            observer.wrote(thread, region, address.element, access);
        }
    }

    /// Only loops and calls can multiply the steps, so only they check the limit.
    fn check_steps(&self, thread: Thread) -> Run<'a, ()> {
        let limit = self.profile.steps;
        if self.steps > limit {
            return fault(Act::TooManySteps, thread, format!("the limit is {limit}"));
        }
        Ok(())
    }

    fn call(
        &mut self,
        result: Option<Name>,
        helper: Name,
        arguments: &'a [Expr],
        threads: &[Thread],
    ) -> Run<'a, ()> {
        self.check_steps(threads[0])?;
        let helper = self.case.helper(helper).expect("the type check found it");
        let columns = arguments.iter().map(|value| self.evaluate(value, threads));
        let columns = columns.collect::<Run<Vec<Column>>>()?;
        let outer = self.variables.len();
        for (&(name, ty), column) in zip(&helper.parameters, columns) {
            self.declare(name, ty.lanes(), threads, column);
        }
        let column = self.function(helper, threads)?;
        self.variables.truncate(outer);
        if let (Some(name), Some(ty)) = (result, helper.result) {
            self.declare(name, ty.lanes(), threads, column);
        }
        Ok(())
    }

    fn give_back(
        &mut self,
        value: &'a Expr,
        threads: &[Thread],
        frame: &mut Frame<'a>,
    ) -> Run<'a, ()> {
        let column = self.evaluate(value, threads)?;
        if value.ty.as_pointer().is_some() {
            for (&thread, &pointer) in zip(threads, &column) {
                let region = self.memory.region(pointer.into());
                if region.storage == Storage::Local && frame.function.regions.contains(region) {
                    let detail = format!("it points into `{}`", region.name);
                    return fault(Act::DanglingPointer, thread, detail);
                }
            }
        }
        frame.result.write(threads, column);
        Ok(())
    }

    fn switch(
        &mut self,
        selector: &'a Expr,
        arms: &'a [Arm],
        default: &'a Block,
        threads: &[Thread],
        frame: &mut Frame<'a>,
    ) -> Run<'a, Vec<Thread>> {
        let mut groups = vec![Vec::new(); arms.len() + 1];
        for (&thread, label) in zip(threads, self.evaluate(selector, threads)?) {
            let arm = arms.iter().position(|arm| arm.labels.contains(&label));
            groups[arm.unwrap_or(arms.len())].push(thread);
        }
        let mut after = Vec::new();
        for (body, group) in zip(arms.iter().map(|arm| &arm.body).chain([default]), groups) {
            merge(&mut after, self.block(body, group, frame)?);
        }
        Ok(after)
    }

    /// Runs a loop, and returns the threads that go on after it.
    fn repeat(
        &mut self,
        head: &Head<'a>,
        body: &'a Block,
        mut threads: Vec<Thread>,
        frame: &mut Frame<'a>,
    ) -> Run<'a, Vec<Thread>> {
        let outer = (take(&mut frame.broken), take(&mut frame.continued));
        let mut after = Vec::new();
        while let Some(&first) = threads.first() {
            self.steps += 1;
            self.check_steps(first)?;
            let conditions = match head {
                Head::While(condition) => self.evaluate(condition, &threads)?,
                Head::For { counted, bound, .. } => {
                    self.with_counter(counted, counted.test, bound, &threads)?
                }
            };
            let (inside, finished) = split(&threads, &conditions);
            after.extend(finished);
            threads = self.block(body, inside, frame)?;
            merge(&mut threads, take(&mut frame.continued));
            if let Head::For { counted, step, .. } = head {
                let next = self.with_counter(counted, counted.advance(), step, &threads)?;
                self.variable(counted.counter).write(&threads, next);
            }
        }
        merge(&mut after, take(&mut frame.broken));
        (frame.broken, frame.continued) = outer;
        Ok(after)
    }

    fn with_counter(
        &mut self,
        counted: &Counted,
        op: Op,
        operand: &Variable,
        threads: &[Thread],
    ) -> Run<'a, Column> {
        let columns = [
            self.variable(counted.counter).read(threads),
            operand.read(threads),
        ];
        self.lanewise(op, counted.start.ty.data(), &columns, threads)
    }

    fn barrier(&mut self, threads: &[Thread]) -> Run<'a, ()> {
        let size = self.case.threads as usize;
        self.converge(Act::DivergentBarrier, size, threads)?;
        for &first in threads.iter().step_by(size) {
            self.memory.pass_barrier(usize::from(first) / size);
        }
        Ok(())
    }

    /// Of each run of `size` threads in a block, all must be here or none.
    pub(super) fn converge(&self, act: Act, size: usize, threads: &[Thread]) -> Run<'a, ()> {
        let block = self.case.threads as usize;
        let whole = if size == block { "block" } else { "group" };
        let group = |&thread: &Thread| {
            let thread = usize::from(thread);
            (thread / block, thread % block / size)
        };
        for arrived in threads.chunk_by(|a, b| group(a) == group(b)) {
            if arrived.len() != size {
                let detail = format!("{} of the {whole}'s {size} threads reach it", arrived.len());
                return fault(act, arrived[0], detail);
            }
        }
        Ok(())
    }
}
