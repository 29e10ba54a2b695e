//! Evaluates expressions.

use std::iter::{repeat_n, zip};

use super::memory::Address;
use super::undefined::{Run, fault};
use super::{Act, Column, Machine, Thread, split};
use crate::{Builtin, Constant, Data, Expr, Node, Op, Rule, Scalar, Space};

impl<'a> Machine<'a> {
    /// `threads` is in ascending order, here and everywhere.
    pub(super) fn evaluate(&mut self, expr: &'a Expr, threads: &[Thread]) -> Run<'a, Column> {
        if threads.is_empty() {
            return Ok(Column::new());
        }
        let column = self.node(expr, threads);
        if let (Some(observer), Ok(column)) = (&mut self.observer, &column) {
            observer.value(expr, threads, column);
        }
        match column.map_err(|fault| fault.in_expression(expr)) {
            Err(fault) if self.surveys && expr.ty.as_data().is_some() => {
                if !self.passed_over.iter().any(|one| one.is_beside(&fault)) {
                    self.passed_over.push(*fault);
                }
                Ok(vec![1; threads.len() * expr.ty.lanes()])
            }
            column => column,
        }
    }

    fn node(&mut self, expr: &'a Expr, threads: &[Thread]) -> Run<'a, Column> {
        let operands = &expr.operands;
        let lanes = expr.ty.lanes();
        // These nodes decide for themselves which operands to evaluate, and how.
        let eager = match expr.node {
            Node::When => &operands[..1],
            Node::Load(..) | Node::Offset | Node::Fetch(_) => &[],
            _ => &operands[..],
        };
        let columns = eager.iter().map(|operand| self.evaluate(operand, threads));
        let mut columns = columns.collect::<Run<Vec<Column>>>()?;

        Ok(match &expr.node {
            Node::Constant(constant) => constant.lanes.repeat(threads.len()),
            Node::Variable(name, _) => self.variable(*name).read(threads),
            Node::Builtin(builtin) => threads.iter().map(|&t| self.builtin(*builtin, t)).collect(),
            Node::Address(name, _) => vec![self.memory.address(*name).into(); threads.len()],
            Node::Lanewise(op) => self.lanewise(*op, operands[0].ty.data(), &columns, threads)?,
            Node::Cast(to) => cast(operands[0].ty.data().scalar, *to, columns.remove(0)),
            Node::Bitcast(to) => {
                let scalar = operands[0].ty.data().scalar;
                let lanes = columns.remove(0);
                Constant::from_bytes(to.scalar, &Constant { scalar, lanes }.to_bytes()).lanes
            }
            Node::Select => {
                let per_condition = lanes / operands[0].ty.lanes();
                let conditions = columns[0].iter().flat_map(|&c| repeat_n(c, per_condition));
                let choices = zip(conditions, zip(&columns[1], &columns[2]));
                choices
                    .map(|(c, (&a, &b))| if c != 0 { a } else { b })
                    .collect()
            }
            Node::When => self.when(expr, &columns[0], threads)?,
            Node::Vector => {
                let lanes_of = |at: usize| columns.iter().map(move |column| column[at]);
                (0..threads.len()).flat_map(lanes_of).collect()
            }
            Node::Broadcast(_) => columns[0]
                .iter()
                .flat_map(|&x| repeat_n(x, lanes))
                .collect(),
            Node::Ramp(_) => {
                let ty = operands[0].ty.data();
                if self.profile.rules.contains(Rule::NoWideOverflow) {
                    let last = vec![lanes as u64 - 1; threads.len()];
                    let span = self.lanewise(Op::Mul, ty, &[columns[1].clone(), last], threads)?;
                    self.lanewise(Op::Add, ty, &[columns[0].clone(), span], threads)?;
                }
                let mask = ty.scalar.mask();
                let ramp = |(&base, &stride): (&u64, &u64)| {
                    (0..lanes as u64).map(move |k| base.wrapping_add(k.wrapping_mul(stride)) & mask)
                };
                zip(&columns[0], &columns[1]).flat_map(ramp).collect()
            }
            Node::Extract => {
                let places = lane_places(expr, &columns[1], threads)?;
                places.into_iter().map(|at| columns[0][at]).collect()
            }
            Node::Insert => {
                let mut vectors = std::mem::take(&mut columns[0]);
                for (at, &lane) in zip(lane_places(expr, &columns[1], threads)?, &columns[2]) {
                    vectors[at] = lane;
                }
                vectors
            }
            Node::Shuffle(picks) => shuffle(picks, operands[0].ty.lanes(), &columns),
            Node::Load(..) => {
                let access = expr.access().expect("a load");
                let addresses = self.addresses(access.pointer, access.index, threads)?;
                let mut column = Column::with_capacity(threads.len() * lanes);
                for (&thread, address) in zip(threads, addresses) {
                    self.memory.load(thread, address, &access, &mut column)?;
                }
                column
            }
            Node::Offset => {
                let addresses = self.addresses(&operands[0], &operands[1], threads)?;
                addresses.into_iter().map(u64::from).collect()
            }
            Node::Convert(space) => self.convert(*space, columns.remove(0), threads)?,
            Node::InSpace(space) => {
                let space_of = |&p: &u64| self.memory.region(p.into()).storage.space();
                columns[0]
                    .iter()
                    .map(|p| u64::from(space_of(p) == *space))
                    .collect()
            }
            Node::Fetch(op) => self.fetch(*op, expr, threads)?,
            &Node::Warp(op, width) => {
                let (scalar, width) = (operands[0].ty.data().scalar, usize::from(width));
                let together = match self.profile.rules.contains(Rule::BlockWideCollectives) {
                    true => self.case.threads as usize,
                    false => width,
                };
                self.converge(Act::DivergentWarp, together, threads)?;
                self.converge(Act::DivergentWarp, width, threads)?;
                let [values, last] = [0, columns.len() - 1].map(|k| columns[k].chunks(width));
                let groups = zip(values, last).map(|(values, last)| op.apply(scalar, values, last));
                groups.flatten().collect()
            }
        })
    }

    /// Reading the old value makes the update race with those of other threads.
    fn fetch(&mut self, op: Op, expr: &'a Expr, threads: &[Thread]) -> Run<'a, Column> {
        let access = expr.update().expect("an atomic");
        let addresses = self.addresses(access.pointer, access.index, threads)?;
        let values = self.evaluate(&expr.operands[2], threads)?;
        let mut old = Column::with_capacity(threads.len());
        for (&thread, (address, value)) in zip(threads, zip(addresses, values)) {
            self.memory.load(thread, address, &access, &mut old)?;
            self.memory.update(thread, address, &access, op, value)?;
            self.note_write(thread, address, &access);
        }
        Ok(old)
    }

    fn builtin(&self, builtin: Builtin, thread: Thread) -> u64 {
        let (gid, threads) = (u32::from(thread), self.case.threads);
        u64::from(match builtin {
            Builtin::Thread => gid % threads,
            Builtin::Block => gid / threads,
            Builtin::Threads => threads,
            Builtin::Blocks => self.case.blocks,
            Builtin::Gid => gid,
        })
    }

    /// `ty` is the type of the operands.
    pub(super) fn lanewise(
        &self,
        op: Op,
        ty: Data,
        columns: &[Column],
        threads: &[Thread],
    ) -> Run<'a, Column> {
        let (scalar, rules) = (ty.scalar, self.profile.rules);
        let must_not_wrap = rules.contains(Rule::NoWideOverflow) && scalar.bits() >= 32;
        let result = match op {
            Op::Add if must_not_wrap => Op::AddExact.apply(scalar, columns),
            Op::Sub if must_not_wrap => Op::SubExact.apply(scalar, columns),
            Op::Mul if must_not_wrap => Op::MulExact.apply(scalar, columns),
            Op::Neg | Op::Abs | Op::Shl if must_not_wrap => {
                op.apply(scalar, columns).and_then(|results| {
                    let wraps = |at: usize| {
                        let value = scalar.value(columns[0][at]);
                        let exact = match op {
                            Op::Neg => -value,
                            Op::Abs => value.abs(),
                            _ => value.abs() << columns[1][at],
                        };
                        scalar.value(results[at]) != exact
                    };
                    match (0..results.len()).find(|&at| wraps(at)) {
                        Some(at) => Err((at, Act::Overflow)),
                        None => Ok(results),
                    }
                })
            }
            Op::Rem | Op::FloorMod if rules.contains(Rule::NoNegativeRemainder) => {
                let negative = |lane: &u64| scalar.value(*lane) < 0;
                match columns
                    .iter()
                    .find_map(|column| column.iter().position(negative))
                {
                    Some(at) => Err((at, Act::NegativeRemainder)),
                    None => op.apply(scalar, columns),
                }
            }
            _ => op.apply(scalar, columns),
        };
        result.or_else(|(at, act)| {
            let operand = |column: &Column| Constant::splat(ty.lane(), column[at].into());
            let operands: Vec<String> = columns.iter().map(|c| operand(c).to_string()).collect();
            let detail = format!("{op}({})", operands.join(", "));
            fault(act, threads[at / usize::from(ty.lanes)], detail)
        })
    }

    fn when(&mut self, expr: &'a Expr, conditions: &[u64], threads: &[Thread]) -> Run<'a, Column> {
        let (taken, others) = split(threads, conditions);
        let chosen = self.evaluate(&expr.operands[1], &taken)?;
        let fallback = self.evaluate(&expr.operands[2], &others)?;
        let lanes = expr.ty.lanes();
        let mut sides = [fallback.chunks(lanes), chosen.chunks(lanes)];
        let merged = conditions.iter().filter_map(|&c| sides[c as usize].next());
        Ok(merged.flatten().copied().collect())
    }

    /// The element `index` past `pointer`, in each thread.
    pub(super) fn addresses(
        &mut self,
        pointer: &'a Expr,
        index: &'a Expr,
        threads: &[Thread],
    ) -> Run<'a, Vec<Address>> {
        let bases = self.evaluate(pointer, threads)?;
        let indices = self.evaluate(index, threads)?;
        let scalar = index.ty.data().scalar;
        let address = |(&thread, (base, index)): (&Thread, (u64, u64))| {
            self.memory.offset(thread, base.into(), scalar.value(index))
        };
        zip(threads, zip(bases, indices)).map(address).collect()
    }

    fn convert(&self, space: Space, pointers: Column, threads: &[Thread]) -> Run<'a, Column> {
        for (&thread, &pointer) in zip(threads, &pointers) {
            let region = self.memory.region(pointer.into());
            let actual = region.storage.space();
            if space != Space::Generic && space != actual {
                let detail = format!("`{}` is in {actual} memory, not {space}", region.name);
                return fault(Act::WrongSpace, thread, detail);
            }
        }
        Ok(pointers)
    }
}

fn cast(from: Scalar, to: Scalar, mut column: Column) -> Column {
    for lane in &mut column {
        *lane = match to {
            Scalar::Bool => u64::from(*lane != 0),
            _ => to.wrap(from.value(*lane)),
        };
    }
    column
}

fn shuffle(picks: &[u8], width: usize, columns: &[Column]) -> Column {
    let mut column = Column::new();
    for (a, b) in zip(columns[0].chunks(width), columns[1].chunks(width)) {
        let pick = |lane: usize| {
            if lane < width {
                a[lane]
            } else {
                b[lane - width]
            }
        };
        column.extend(picks.iter().map(|&lane| pick(lane.into())));
    }
    column
}

/// Where in the column of its vector operand each thread's `extract` or `insert` works.
fn lane_places<'a>(expr: &Expr, indices: &[u64], threads: &[Thread]) -> Run<'a, Vec<usize>> {
    let (vector, index) = (expr.operands[0].ty, expr.operands[1].ty.data().scalar);
    let place = |(at, &lane): (usize, &u64)| {
        if lane >= vector.lanes() as u64 {
            let detail = format!("{vector} has no lane {}", index.value(lane));
            return fault(Act::NoSuchLane, threads[at], detail);
        }
        Ok(at * vector.lanes() + lane as usize)
    };
    indices.iter().enumerate().map(place).collect()
}
