//! Functions, their blocks, and the instructions that go from one to another.

use rspirv::spirv::Op;

use super::{Decoder, Function, Value, ensure, unknown};
use crate::spirv::binary::{Id, Raw, number};
use crate::spirv::operation;
use crate::spirv::program::{Action, Label};
use crate::{Trap, TrapKind};

/// The block being decoded.
struct Block {
    label: Label,
    /// All phis of a block read before any writes, so each goes through a temporary first.
    phis: Vec<(Value, Value)>,
}

impl Decoder<'_> {
    pub(super) fn functions(&mut self, instructions: &[Raw]) -> Result<(), Trap> {
        let is_code = |raw: &&Raw| !self.annotations.is_remark(raw);
        let instructions: Vec<&Raw> = instructions.iter().filter(is_code).collect();
        let functions = || instructions.split_inclusive(|raw| raw.opcode == Op::FunctionEnd);
        // Phis, branches and calls name ids that are defined later.
        for function in functions() {
            self.outline(function)?;
        }
        for function in functions() {
            self.body(function)?;
        }
        Ok(())
    }

    fn outline(&mut self, instructions: &[&Raw]) -> Result<(), Trap> {
        let (header, inner) = match instructions {
            [header, inner @ .., end]
                if header.opcode == Op::Function && end.opcode == Op::FunctionEnd =>
            {
                (header, inner)
            }
            _ => return Err(Trap::invalid("a function lacks its start or end")),
        };
        let (mut start, mut parameters) = (None, Vec::new());
        for raw in inner {
            if raw.opcode == Op::Label {
                let label = Label(self.program.blocks.len());
                self.program.blocks.push(0);
                if self.labels.insert(raw.result, label).is_some() {
                    return Err(Trap::invalid("a label is defined twice").note(raw.origin));
                }
                start.get_or_insert(label);
            } else if raw.ty != 0 {
                self.define(raw);
            }
            if raw.opcode == Op::FunctionParameter {
                parameters.push(raw.result);
            }
        }
        let function = Function { start, parameters };
        self.functions.insert(header.result, function);
        Ok(())
    }

    fn body(&mut self, instructions: &[&Raw]) -> Result<(), Trap> {
        let mut open = None;
        for raw in instructions {
            if matches!(raw.opcode, Op::Label | Op::FunctionEnd) {
                let trap = Trap::invalid("a block lacks its terminator");
                self.act(Action::Trap(trap), 0..0);
                self.commit(raw.origin);
            }
            if raw.opcode == Op::Label {
                let (label, phis) = (self.label(raw.result)?, Vec::new());
                self.program.blocks[label.0] = self.program.steps.len();
                open = Some(Block { label, phis });
            } else if let Some(block) = &mut open
                && raw.opcode != Op::FunctionEnd
            {
                if let Err(trap) = self.instruction(raw, block) {
                    self.act(Action::Trap(trap), 0..0);
                }
                self.commit(raw.origin);
            }
        }
        Ok(())
    }

    fn instruction(&mut self, raw: &Raw, block: &mut Block) -> Result<(), Trap> {
        if raw.opcode == Op::Phi {
            return self.phi(raw, block);
        }
        for (temporary, result) in block.phis.drain(..) {
            self.copy(&temporary, &result)?;
        }
        if let Some(operation) = operation::atomic(raw.opcode) {
            return self.atomic(raw, operation);
        }
        if let Some(exchange) = super::subgroup::exchange(raw.opcode) {
            return self.subgroup(raw, exchange);
        }
        match raw.opcode {
            Op::SelectionMerge | Op::LoopMerge => Ok(()),
            Op::Branch | Op::BranchConditional | Op::Switch => self.branch(raw, block.label),
            Op::FunctionCall => self.call(raw),
            Op::Return | Op::ReturnValue => {
                let value = raw.operands.first().map(|&id| self.value(id)).transpose()?;
                self.act(Action::Return, value.map_or(0..0, |value| value.slots()));
                Ok(())
            }
            Op::Unreachable => Err(Trap::new(TrapKind::Undefined, "reached OpUnreachable")),
            Op::Variable => self.local(raw),
            Op::AccessChain
            | Op::InBoundsAccessChain
            | Op::PtrAccessChain
            | Op::InBoundsPtrAccessChain => self.chain(raw),
            Op::Load => {
                let [pointer] = self.operands(raw)?;
                self.load(&pointer, &self.value(raw.result)?)
            }
            Op::Store => {
                let [pointer, value] = self.operands(raw)?;
                self.store(&pointer, &value, false)
            }
            Op::AtomicStore => {
                let [pointer, _scope, _semantics, value] = self.operands(raw)?;
                self.store(&pointer, &value, true)
            }
            Op::CopyMemory => self.copy_memory(raw),
            Op::ArrayLength => self.array_length(raw),
            Op::MemoryBarrier => {
                let [scope, semantics] = raw.first()?;
                self.fence(scope, semantics)
            }
            Op::ControlBarrier => self.barrier(raw),
            _ => self.pure(raw),
        }
    }

    fn phi(&mut self, raw: &Raw, block: &mut Block) -> Result<(), Trap> {
        let result = self.value(raw.result)?;
        let mut sources = Vec::new();
        for &[value, parent] in raw.operands.as_chunks().0 {
            let value = self.value(value)?;
            ensure(value.ty.slots == result.ty.slots)?;
            sources.push((self.label(parent)?, value.slot));
        }
        let temporary = self.allocate(result.ty.clone())?;
        self.act(Action::Phi(sources), temporary.slots());
        block.phis.push((temporary, result));
        Ok(())
    }

    fn branch(&mut self, raw: &Raw, from: Label) -> Result<(), Trap> {
        let (cases, default) = match raw.opcode {
            Op::Branch => (None, raw.first::<1>()?[0]),
            Op::BranchConditional => {
                let [condition, yes, no] = raw.first()?;
                let condition = self.value(condition)?.scalar()?;
                (Some((condition, vec![(1, self.label(yes)?)])), no)
            }
            _ => {
                let ([selector, default], targets) = raw.split()?;
                let selector = self.value(selector)?.scalar()?;
                let words = selector.ty.bytes().div_ceil(4);
                let mut cases = Vec::new();
                for target in targets.chunks(words + 1) {
                    ensure(target.len() > words)?;
                    cases.push((number(&target[..words]), self.label(target[words])?));
                }
                (Some((selector, cases)), default)
            }
        };
        let branch = Action::Branch {
            from,
            cases,
            default: self.label(default)?,
        };
        self.act(branch, 0..0);
        Ok(())
    }

    fn call(&mut self, raw: &Raw) -> Result<(), Trap> {
        let ([callee], arguments) = raw.split()?;
        let (start, parameters) = self.function(callee)?;
        ensure(arguments.len() == parameters.len())?;
        for (&argument, parameter) in arguments.iter().zip(parameters.to_vec()) {
            self.copy(&self.value(argument)?, &self.value(parameter)?)?;
        }
        self.act(Action::Call(start), self.value(raw.result)?.slots());
        Ok(())
    }

    /// The first block and the parameters.
    pub(super) fn function(&self, id: Id) -> Result<(Label, &[Id]), Trap> {
        let function = self.functions.get(&id);
        let defined = function.and_then(|f| Some((f.start?, f.parameters.as_slice())));
        defined.ok_or_else(|| unknown("function", id))
    }

    fn label(&self, id: Id) -> Result<Label, Trap> {
        let label = self.labels.get(&id).copied();
        label.ok_or_else(|| unknown("label", id))
    }
}
