//! Functions, their statements and their variables.

use std::collections::HashMap;

use rspirv::dr::Operand;
use rspirv::spirv::{ExecutionMode, ExecutionModel, FunctionControl, Op as Opcode, Word};
use warpsmith_reference::{
    Action, Block, Case, Checked, Expr, Function, Name, Spelling, Spellings, Stmt, Storage, Type,
};

use super::ENTRY;
use super::interface::Interface;
use super::loops::Loop;
use super::module::{Module, NESTED, Value};

pub(super) struct Emitter<'a> {
    case: &'a Case,
    pub module: Module,
    pub interface: Interface<'a>,
    helpers: HashMap<Name, Word>,
    /// The variables in scope, innermost last.
    pub variables: Vec<(Name, Binding)>,
    /// The loops around the open block, innermost last.
    pub loops: Vec<Loop>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binding {
    /// The value that the variable has in the open block.
    Value(Value),
    /// The Function variable that holds it.
    Memory(Word, Type),
}

impl<'a> Emitter<'a> {
    pub fn new(case: &'a Checked) -> Self {
        let mut module = Module::new();
        Self {
            case,
            interface: Interface::new(&mut module, case),
            module,
            helpers: HashMap::new(),
            variables: Vec::new(),
            loops: Vec::new(),
        }
    }

    pub fn emit(mut self) -> Vec<u32> {
        let case = self.case;
        for helper in &case.helpers {
            let id = self.open(helper, inlining(helper.spellings));
            self.module.name(id, helper.name);
            self.helpers.insert(helper.name, id);
            self.close(&helper.body);
        }

        let kernel = self.open(&case.kernel, FunctionControl::NONE);
        for (name, value) in self.interface.parameters(&mut self.module) {
            self.declare(name, value, Spellings::empty());
        }
        self.close(&case.kernel.body);

        let builder = &mut self.module.builder;
        builder.name(kernel, ENTRY);
        let globals = &self.interface.globals;
        builder.entry_point(ExecutionModel::GLCompute, kernel, ENTRY, globals);
        builder.execution_mode(kernel, ExecutionMode::LocalSize, [case.threads, 1, 1]);
        self.module.assemble()
    }

    /// Begins a function and its first block.
    fn open(&mut self, function: &'a Function, control: FunctionControl) -> Word {
        let result = self.result_type(function);
        let parameters = function.parameters.iter();
        let types = parameters.map(|&(_, ty)| self.module.value_type(ty));
        let types: Vec<Word> = types.collect();
        let builder = &mut self.module.builder;
        let signature = builder.type_function(result, types.iter().copied());
        let id = builder.begin_function(result, None, control, signature);

        for (&(name, ty), type_id) in function.parameters.iter().zip(types) {
            let id = self.module.builder.function_parameter(type_id);
            let id = id.expect(NESTED);
            self.interface.qualify(&mut self.module, id, ty);
            self.declare(name, Value { id, ty }, Spellings::empty());
        }
        self.module.builder.begin_block(None).expect(NESTED);
        for region in &function.regions {
            if region.storage == Storage::Local {
                self.interface.local(&mut self.module, region);
            }
        }
        id.expect(NESTED)
    }

    /// Writes the body of the open function, and ends it.
    fn close(&mut self, body: &Block) {
        self.block(body);
        if self.module.label().is_some() {
            self.leave(None);
        }
        self.module.builder.end_function().expect(NESTED);
        self.variables.clear();
    }

    fn result_type(&mut self, function: &Function) -> Word {
        match function.result {
            Some(ty) => self.module.value_type(ty),
            None => self.module.builder.type_void(),
        }
    }

    /// Drops the statements that follow a jump, since no block could hold them.
    pub fn block(&mut self, block: &Block) {
        let outer = self.variables.len();
        for stmt in block {
            if self.module.label().is_none() {
                break;
            }
            self.statement(stmt);
        }
        self.variables.truncate(outer);
    }

    fn statement(&mut self, stmt: &Stmt) {
        let spellings = stmt.spellings;
        match &stmt.action {
            Action::Let { name, value } => {
                let value = self.expression(value);
                self.declare(*name, value, spellings);
            }
            Action::Assign { name, value } => {
                let value = self.expression(value);
                self.assign(*name, value);
            }
            Action::Store { value, .. } => self.store(&stmt.access().expect("a store"), value),
            Action::Atomic { op, value, .. } => {
                self.atomic(*op, &stmt.access().expect("an atomic"), value);
            }
            Action::Call {
                result,
                helper,
                arguments,
            } => {
                if let (Some(value), Some(name)) = (self.call(*helper, arguments), result) {
                    self.declare(*name, value, spellings);
                }
            }
            Action::If {
                condition,
                then,
                otherwise,
            } => self.conditional(condition, then, otherwise, spellings),
            Action::Switch {
                selector,
                arms,
                default,
            } => self.switch(selector, arms, default),
            Action::For(counted) => self.counted_loop(counted, spellings),
            Action::While { condition, body } => self.while_loop(condition, body, spellings),
            Action::Break => self.break_loop(),
            Action::Continue => self.continue_loop(),
            Action::Return(value) => self.leave(value.as_ref()),
            Action::Barrier => self.barrier(),
        }
    }

    fn call(&mut self, name: Name, arguments: &[Expr]) -> Option<Value> {
        let helper = self.case.helper(name).expect("the type check found it");
        let mut operands = vec![Operand::IdRef(self.helpers[&name])];
        operands.extend(self.expressions(arguments).into_iter().map(Value::operand));
        let type_id = self.result_type(helper);
        let id = self.module.result(Opcode::FunctionCall, type_id, operands);
        helper.result.map(|ty| Value { id, ty })
    }

    fn leave(&mut self, value: Option<&Expr>) {
        let left = match value.map(|value| self.expression(value)) {
            Some(value) => self.module.builder.ret_value(value.id),
            None => self.module.builder.ret(),
        };
        left.expect(NESTED);
    }

    pub fn declare(&mut self, name: Name, value: Value, spellings: Spellings) {
        let binding = if spellings.contains(Spelling::Memory) {
            let ty = self.module.value_type(value.ty);
            Binding::Memory(self.module.local_variable(name, ty), value.ty)
        } else {
            Binding::Value(value)
        };
        self.variables.push((name, binding));
        self.assign(name, value);
    }

    pub fn assign(&mut self, name: Name, value: Value) {
        match self.binding(name) {
            Binding::Value(current) => {
                *current = value;
                self.module.name(value.id, name);
            }
            &mut Binding::Memory(variable, _) => {
                let operands = vec![Operand::IdRef(variable), value.operand()];
                self.module.effect(Opcode::Store, operands);
            }
        }
    }

    pub fn read(&mut self, name: Name) -> Value {
        match *self.binding(name) {
            Binding::Value(value) => value,
            Binding::Memory(variable, ty) => {
                let operands = vec![Operand::IdRef(variable)];
                self.module.value(Opcode::Load, ty, operands)
            }
        }
    }

    fn binding(&mut self, name: Name) -> &mut Binding {
        let found = self.variables.iter_mut().rfind(|(other, _)| *other == name);
        &mut found.expect("the type check resolved the name").1
    }
}

/// The two hints exclude each other.
fn inlining(spellings: Spellings) -> FunctionControl {
    if spellings.contains(Spelling::NoInline) {
        FunctionControl::DONT_INLINE
    } else if spellings.contains(Spelling::Inline) {
        FunctionControl::INLINE
    } else {
        FunctionControl::NONE
    }
}
