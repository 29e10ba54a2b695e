//! Functions, their variables, and the statements that do not branch.

use warpsmith_reference::{
    Action, Block, Case, Expr, Function, Name, Space, Spelling, Spellings, Stmt,
};

use super::code::Code;
use super::control::Exits;
use super::module::{Declarations, symbol};
use super::value::{Ty, Value, commas};

pub(super) struct Emitter<'a> {
    pub case: &'a Case,
    pub entry: &'a str,
    pub sm: u32,
    pub code: Code<'a>,
    /// Those in scope, oldest first.
    pub variables: Vec<Variable>,
    /// One for each loop around the statement, outermost first.
    pub loops: Vec<Exits>,
    /// False from a terminator until the next block that something branches to.
    pub reachable: bool,
}

#[derive(Clone)]
pub(super) struct Variable {
    pub name: Name,
    ty: Ty,
    /// The type in which it is kept, which differs if it is packed.
    kept: Ty,
    pub in_memory: bool,
    /// Its value at this point, or else its address.
    pub current: Value,
}

impl<'a> Emitter<'a> {
    pub fn new(
        case: &'a Case,
        entry: &'a str,
        sm: u32,
        declarations: &'a mut Declarations,
    ) -> Self {
        Self {
            case,
            entry,
            sm,
            code: Code::new(declarations),
            variables: Vec::new(),
            loops: Vec::new(),
            reachable: true,
        }
    }

    pub fn kernel(mut self) -> String {
        let case = self.case;
        // `noalias` forbids other threads' accesses too, which only a barrier or an atomic allows.
        let shares = |stmt: &&Stmt| matches!(stmt.action, Action::Barrier | Action::Atomic { .. });
        let noalias = match case.statements().iter().any(shares) {
            true => "",
            false => " noalias",
        };
        let mut parameters = Vec::new();
        for buffer in case.buffers() {
            let (name, align, bytes) = (buffer.name, buffer.align, buffer.bytes());
            let ty = Ty::Pointer(Space::Global);
            let attributes = format!("{noalias} align {align} dereferenceable({bytes})");
            parameters.push(format!("{ty}{attributes} %{name}"));
        }
        for parameter in &case.parameters {
            parameters.push(self.parameter(parameter.name, parameter.value.ty().into()));
        }
        let head = format!("ptx_kernel void @{}({})", self.entry, commas(parameters));
        self.define(head, &case.kernel)
    }

    pub fn helper(mut self, helper: &Function) -> String {
        let parameters = helper.parameters.iter();
        let parameters = commas(parameters.map(|&(name, ty)| self.parameter(name, ty.into())));
        let (result, name) = (result_type(helper), symbol(self.entry, helper.name));
        let inlining = if helper.spellings.contains(Spelling::NoInline) {
            " noinline"
        } else if helper.spellings.contains(Spelling::Inline) {
            " alwaysinline"
        } else {
            ""
        };
        let head = format!("internal {result} {name}({parameters}){inlining}");
        self.define(head, helper)
    }

    /// `noundef` holds, since a kernel computes no undefined value and no call is speculated.
    fn parameter(&mut self, name: Name, ty: Ty) -> String {
        self.declare(name, Value::new(ty, format!("%{name}")), Spellings::empty());
        format!("{ty} noundef %{name}")
    }

    fn define(mut self, mut head: String, function: &Function) -> String {
        if waits(self.case, function) {
            head.push_str(" convergent");
        }
        // Every loop ends.
        let is_loop = |stmt: &&Stmt| matches!(stmt.action, Action::For(_) | Action::While { .. });
        if function.statements().iter().any(is_loop) {
            head.push_str(" mustprogress");
        }
        self.block(&function.body);
        if self.reachable {
            self.code.line("ret void".to_owned());
        }
        format!("define {head} {{\n{}}}\n", self.code.finish())
    }

    pub fn block(&mut self, block: &Block) {
        let outer = self.variables.len();
        for stmt in block {
            if self.reachable {
                self.statement(stmt);
            }
        }
        self.variables.truncate(outer);
    }

    fn statement(&mut self, stmt: &Stmt) {
        let access = || stmt.access().expect("a store or an atomic");
        match &stmt.action {
            Action::Let { name, value } => {
                let value = self.expression(value);
                self.declare(*name, value, stmt.spellings);
            }
            Action::Assign { name, value } => {
                let value = self.expression(value);
                self.assign(*name, value);
            }
            Action::Store { value, .. } => self.store(&access(), value),
            Action::Atomic { op, value, .. } => drop(self.atomic(*op, &access(), value)),
            Action::Call {
                result,
                helper,
                arguments,
            } => {
                let value = self.call(*helper, arguments);
                if let Some((name, value)) = result.zip(value) {
                    self.declare(name, value, stmt.spellings);
                }
            }
            Action::If {
                condition,
                then,
                otherwise,
            } => self.conditional(condition, [then, otherwise], stmt.spellings),
            Action::Switch {
                selector,
                arms,
                default,
            } => self.switch(selector, arms, default),
            Action::For(counted) => self.counted(counted, stmt.spellings),
            Action::While { condition, body } => self.repeat_while(condition, body, stmt.spellings),
            Action::Break => self.leave(|exits| &mut exits.end),
            Action::Continue => self.leave(|exits| &mut exits.next),
            Action::Return(value) => {
                let value = value.as_ref().map(|e| self.expression(e).to_string());
                let value = value.as_deref().unwrap_or("void");
                self.code.line(format!("ret {value}"));
                self.reachable = false;
            }
            Action::Barrier => {
                // LLVM 21 and later upgrade this to their own intrinsic.
                let call = self.code.call_of("void", "llvm.nvvm.barrier0", &[]);
                self.code.line(call);
            }
        }
    }

    fn call(&mut self, name: Name, arguments: &[Expr]) -> Option<Value> {
        let helper = self.case.helper(name).expect("the type check found it");
        let arguments = commas(arguments.iter().map(|argument| self.expression(argument)));
        let (result, name) = (result_type(helper), symbol(self.entry, name));
        let call = format!("call {result} {name}({arguments})");
        if let Some(ty) = helper.result {
            return Some(self.code.compute(ty, call));
        }
        self.code.line(call);
        None
    }

    pub fn declare(&mut self, name: Name, value: Value, spellings: Spellings) {
        let kept = match spellings.contains(Spelling::Packed) {
            true => value.ty.packed(),
            false => value.ty,
        };
        let in_memory = spellings.contains(Spelling::Memory);
        let current = if in_memory {
            let (slot, alloca) = (self.code.name(name), format!("alloca {kept}"));
            self.code.hoist(Ty::Pointer(Space::Generic), slot, alloca)
        } else {
            value.clone()
        };
        self.variables.push(Variable {
            name,
            ty: value.ty,
            kept,
            in_memory,
            current,
        });
        self.assign(name, value);
    }

    pub fn assign(&mut self, name: Name, value: Value) {
        let at = self.position(name);
        let variable = &mut self.variables[at];
        let value = self.code.bitcast(value, variable.kept);
        if variable.in_memory {
            let slot = &variable.current;
            self.code.line(format!("store {value}, {slot}"));
        } else {
            variable.current = self.code.rename(value, name);
        }
    }

    pub fn read(&mut self, name: Name) -> Value {
        let variable = &self.variables[self.position(name)];
        let (kept, current) = (variable.kept, &variable.current);
        let value = match variable.in_memory {
            true => self.code.compute(kept, format!("load {kept}, {current}")),
            false => current.clone(),
        };
        self.code.bitcast(value, variable.ty)
    }

    fn position(&self, name: Name) -> usize {
        let found = self.variables.iter().rposition(|v| v.name == name);
        found.expect("the type check resolved the name")
    }
}

fn result_type(function: &Function) -> String {
    let ty = function.result.map(|ty| Ty::from(ty).to_string());
    ty.unwrap_or_else(|| "void".to_owned())
}

/// Whether the function, or one that it calls, waits for other threads.
fn waits(case: &Case, function: &Function) -> bool {
    let mut waiting = Vec::new();
    for candidate in case.functions() {
        let waits = |stmt: &&Stmt| match stmt.action {
            Action::Call { helper, .. } => waiting.contains(&helper),
            _ => stmt.is_collective(),
        };
        if candidate.statements().iter().any(waits) {
            waiting.push(candidate.name);
        }
    }
    waiting.contains(&function.name)
}
