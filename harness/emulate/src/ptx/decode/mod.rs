//! Syntax tree to program.
//!
//! The entries of a module are independent, so a problem with one instruction or variable does not
//! fail the module. It becomes a trap in the code that would have used it.

mod access;
mod arithmetic;
mod control;
mod lanes;
mod modifiers;
mod operands;
mod scope;
mod statics;
mod warp;

use std::collections::HashMap;

use super::parse::syntax::{self, Item, Statement};
use super::program::{Action, Function, Instruction, Program};
use crate::Trap;
use crate::bits::Int;
use modifiers::Modifiers;
use scope::Scopes;
use statics::Globals;

pub fn program(text: &str, items: &[Item]) -> Result<Program, Trap> {
    let mut globals = Globals::default();
    let mut definitions = Vec::new();
    let mut entries = HashMap::new();
    for item in items {
        match item {
            Item::Variable(declaration) => globals.declare(declaration),
            Item::Function(function) => {
                let index = definitions.len();
                let earlier = if function.is_entry {
                    entries.insert(function.name.to_owned(), index)
                } else {
                    globals.functions.insert(function.name, index)
                };
                if earlier.is_some() {
                    return Err(Trap::invalid("a function is defined twice").note(function.name));
                }
                definitions.push(function);
            }
        }
    }
    let functions = definitions
        .into_iter()
        .map(|definition| function(definition, &mut globals))
        .collect();
    Ok(Program {
        text: text.to_owned(),
        statics: globals.statics,
        functions,
        entries,
    })
}

fn function<'t>(
    syntax: &syntax::Function<'t>,
    globals: &mut Globals<'t>,
) -> Result<Function, Trap> {
    let mut scopes = Scopes::new(globals, &syntax.body);
    let mut code = Vec::with_capacity(syntax.body.len() + 1);
    let mut push = |guard, action, line| {
        code.push(Instruction {
            guard,
            action,
            line,
        });
    };
    scopes.declare_signature(syntax)?;
    for statement in &syntax.body {
        match statement {
            Statement::Open => scopes.open(),
            Statement::Close => scopes.close(),
            Statement::Declaration(declaration) => scopes.declare(declaration),
            Statement::Label(_) => {}
            Statement::BranchTargets(name, labels) => scopes.declare_table(name, labels),
            Statement::Instruction(instruction) => {
                let guard = instruction.guard.map(|term| scopes.source(term, Int::BOOL));
                let (guard, action) = match guard.transpose() {
                    Ok(guard) => (guard, action(instruction, &mut scopes)),
                    Err(trap) => (None, Err(trap)),
                };
                push(guard, action.unwrap_or_else(Action::Trap), instruction.line);
            }
        }
    }
    push(None, Action::Return, syntax.last_line);
    Ok(Function {
        code,
        ..scopes.function
    })
}

/// One instruction in the course of being decoded.
struct Decoder<'d, 'g, 't> {
    opcode: &'t str,
    modifiers: Modifiers<'d, 't>,
    /// Those not yet taken.
    operands: &'d [syntax::Operand<'t>],
    scopes: &'d mut Scopes<'g, 't>,
}

fn action<'t>(
    instruction: &syntax::Instruction<'t>,
    scopes: &mut Scopes<'_, 't>,
) -> Result<Action, Trap> {
    let modifiers = Modifiers::new(instruction)?;
    let Some(operands) = &instruction.operands else {
        return Err(modifiers.unsupported().note("its operands cannot be read"));
    };
    let mut decoder = Decoder {
        opcode: instruction.opcode,
        modifiers,
        operands,
        scopes,
    };
    let action = match instruction.opcode {
        "mov" => decoder.mov(),
        "ld" | "ldu" => decoder.load(),
        "st" => decoder.store(),
        "atom" | "red" => decoder.atomic(),
        "cvta" => decoder.convert_address(),
        "isspacep" => decoder.is_in_space(),
        "bra" | "brx" | "call" | "ret" | "exit" | "trap" => decoder.jump(),
        "bar" | "barrier" => decoder.barrier(),
        "shfl" | "vote" | "redux" => decoder.warp(),
        "membar" | "fence" | "prefetch" | "prefetchu" | "nanosleep" => return Ok(Action::Nothing),
        _ => decoder.arithmetic(),
    }?;
    decoder.modifiers.finish()?;
    if decoder.operands.is_empty() {
        Ok(action)
    } else {
        Err(Trap::invalid("too many operands"))
    }
}
