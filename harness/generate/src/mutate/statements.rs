//! Edits of statements, and of a kernel's inputs.

use warpsmith_reference::{Action, Block, Counted, Data, Expr, Node, Op, Spelling, Stmt};

use super::names;
use super::point::introduced;
use crate::builder::Builder;
use crate::constants::{constant, data};

/// Whether the statements after it could do without it.
fn stands_alone(stmt: &Stmt) -> bool {
    !matches!(
        stmt.action,
        Action::Let { .. }
            | Action::Call {
                result: Some(_),
                ..
            }
            | Action::Return(Some(_))
    )
}

pub(super) fn insert(builder: &mut Builder) -> Option<()> {
    let number = builder.any_statement(|_| true)?;
    builder.go_to(number)?;
    builder.can_close()?;
    let (mark, mut code) = (builder.scope.mark(), Block::new());
    builder.statement(&mut code);
    builder.close(mark, &mut code);
    builder.insert_at(number, code)
}

/// What read a deleted variable reads another value, and its assignments go with it.
pub(super) fn delete(builder: &mut Builder) -> Option<()> {
    let number = builder.any_statement(|stmt| !matches!(stmt.action, Action::Return(Some(_))))?;
    let variable = introduced(&builder.case, builder.case.statements()[number]);
    builder.go_to(number)?;
    let stand_in = variable.and_then(|(_, ty)| Some(builder.expression(ty.as_data()?, 0)));
    let (block, at) = builder.case.locate_mut(number)?;
    let mut rest = block.split_off(at + 1);
    let is_needed = variable.is_some_and(|(name, _)| names::used(&rest).contains(&name));
    if let (Some((name, ty)), Some(stand_in)) = (variable, &stand_in) {
        let assigns = |s: &Stmt| matches!(s.action, Action::Assign { name: n, .. } if n == name);
        rest.retain(|stmt| !assigns(stmt));
        let mut forget = |stmt: &mut Stmt| {
            for inner in stmt.blocks_mut() {
                inner.retain(|stmt| !assigns(stmt));
            }
            for expr in stmt.expressions_mut() {
                expr.walk_mut(&mut |expr| {
                    if expr.node == Node::Variable(name, ty) {
                        expr.clone_from(stand_in);
                    }
                });
            }
        };
        rest.iter_mut().for_each(|stmt| stmt.walk_mut(&mut forget));
    }
    let goes = !is_needed || stand_in.is_some();
    block.truncate(at + usize::from(!goes));
    block.append(&mut rest);
    goes.then_some(())
}

/// Copies or moves a statement to a later place in its block.
pub(super) fn repeat(builder: &mut Builder) -> Option<()> {
    let number = builder.any_statement(stands_alone)?;
    let (block, at) = builder.case.locate_mut(number)?;
    let to = at + builder.dice.below((block.len() - at).min(4));
    let stmt = match builder.dice.percent(60) {
        true => block[at].clone(),
        false => block.remove(at),
    };
    block.insert(to, stmt);
    Some(())
}

/// Puts a few statements into a branch or a loop.
pub(super) fn enclose(builder: &mut Builder) -> Option<()> {
    let number = builder.any_statement(stands_alone)?;
    builder.go_to(number)?;
    let mut outer: Stmt = match builder.dice.percent(50) {
        true => Action::If {
            condition: builder.condition(1, 1),
            then: Block::new(),
            otherwise: Block::new(),
        }
        .into(),
        false => Action::For(Box::new(Counted {
            counter: builder.name("i"),
            start: Expr::splat(Data::U32, 0),
            test: Op::Lt,
            bound: builder.small(Data::U32, 3),
            step: Expr::splat(Data::U32, 1),
            body: Block::new(),
        }))
        .spelled(builder.loop_spellings()),
    };
    let most = builder.dice.pick(&[1, 2, 4]);
    let (block, at) = builder.case.locate_mut(number)?;
    let run = block[at..].iter().take(most);
    let count = run.take_while(|stmt| stands_alone(stmt)).count();
    outer.blocks_mut()[0].extend(block.drain(at..at + count));
    block.insert(at, outer);
    Some(())
}

/// Replaces a branch or a loop with one of its blocks.
pub(super) fn unwrap(builder: &mut Builder) -> Option<()> {
    let number = builder.any_statement(|stmt| !stmt.blocks().is_empty())?;
    let (block, at) = builder.case.locate_mut(number)?;
    let mut inner = builder.dice.any(block[at].blocks())?.clone();
    if let Action::For(counted) = &block[at].action {
        let (name, value) = (counted.counter, counted.start.clone());
        inner.insert(0, Action::Let { name, value }.into());
    }
    block.splice(at..=at, inner);
    Some(())
}

pub(super) fn respell(builder: &mut Builder) -> Option<()> {
    use Spelling::*;
    let number = builder.any_statement(|stmt| !matches!(stmt.action, Action::Assign { .. }))?;
    let loop_spellings = builder.loop_spellings();
    let stmt = builder.case.statement_mut(number)?;
    match stmt.action {
        Action::Let { .. } => stmt.spellings ^= builder.dice.pick(&[Memory, Packed]),
        Action::Store { .. } => stmt.spellings ^= builder.dice.pick(&[Volatile, Packed]),
        Action::If { .. } => stmt.spellings ^= Predicated,
        Action::Switch { .. } => stmt.spellings ^= Table,
        Action::For(_) | Action::While { .. } => stmt.spellings = loop_spellings,
        Action::Call { helper, .. } => {
            let helper = builder.case.helpers.iter_mut().find(|f| f.name == helper)?;
            helper.spellings = builder.dice.any([Inline, NoInline])?.into();
        }
        _ => return None,
    }
    Some(())
}

/// The compiler sees little of this, but wrong code may show only on some values.
pub(super) fn change_inputs(builder: &mut Builder) -> Option<()> {
    for parameter in &mut builder.case.parameters {
        parameter.value = constant(builder.dice, parameter.value.ty());
    }
    let regions = builder.case.regions.iter_mut();
    let region = builder
        .dice
        .any(regions.filter(|r| !r.initial.is_empty()))?;
    region.initial = data(builder.dice, region.element.scalar, region.initial.len());
    Some(())
}
