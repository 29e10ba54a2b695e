//! Puts the builder in front of a statement of a finished case, so that it can write there.

use warpsmith_reference::{Action, Block, Case, Data, Name, Stmt, Type};

use crate::builder::{Builder, Outcome, Place};
use crate::scope::{Scope, Variable};

/// The variable that a statement leaves for those after it.
pub(super) fn introduced(case: &Case, stmt: &Stmt) -> Option<(Name, Type)> {
    match &stmt.action {
        Action::Let { name, value } => Some((*name, value.ty)),
        Action::Call { result, helper, .. } => result.zip(case.helper(*helper)?.result),
        _ => None,
    }
}

/// A search for a statement, which gathers what is in scope on the way.
struct Search<'a> {
    case: &'a Case,
    skip: usize,
    variables: Vec<Variable>,
}

impl Search<'_> {
    fn block(&mut self, block: &Block, place: Place) -> Option<Place> {
        for stmt in block {
            let Some(skip) = self.skip.checked_sub(1) else {
                return Some(place);
            };
            self.skip = skip;
            let is_loop = matches!(stmt.action, Action::For(_) | Action::While { .. });
            let inner = Place {
                depth: place.depth + 1,
                trips: place
                    .trips
                    .saturating_mul(if is_loop { 4 } else { 1 })
                    .min(64),
                converged: false,
                group: 1,
                can_jump: place.can_jump || is_loop,
                ..place
            };
            let outer = self.variables.len();
            for block in stmt.blocks() {
                if let Action::For(counted) = &stmt.action {
                    let counter = Variable::fixed(counted.counter, counted.start.ty);
                    self.variables.push(counter);
                }
                if let Some(found) = self.block(block, inner) {
                    return Some(found);
                }
                self.variables.truncate(outer);
            }
            if let Some((name, ty)) = introduced(self.case, stmt) {
                self.variables.push(Variable::assignable(name, ty, None));
            }
        }
        None
    }
}

impl Builder<'_, '_, '_> {
    /// The number of a statement that `wanted` accepts.
    pub(super) fn any_statement(&mut self, wanted: impl Fn(&Stmt) -> bool) -> Option<usize> {
        let statements = self.case.statements().into_iter().enumerate();
        let numbers = statements.filter_map(|(number, stmt)| wanted(stmt).then_some(number));
        self.dice.any(numbers.take(u16::MAX.into()))
    }

    /// The number of any statement of the kernel itself.
    pub(super) fn any_in_kernel(&mut self) -> Option<usize> {
        let all = self.case.statements().len();
        let own = self.case.kernel.statements().len();
        self.dice.any((all - own..all).take(u16::MAX.into()))
    }

    /// Takes over the scope in front of a statement. Who may touch which memory there is not
    /// known, so only data can be used.
    pub(super) fn go_to(&mut self, number: usize) -> Option<()> {
        let case = &self.case;
        let mut search = Search {
            case,
            skip: number,
            variables: Vec::new(),
        };
        self.place = case.functions().enumerate().find_map(|(at, function)| {
            let is_helper = at < case.helpers.len();
            let of_kernel = case.parameters.iter().filter(|_| !is_helper);
            let of_kernel = of_kernel.map(|one| Variable::fixed(one.name, one.value.ty()));
            let own = function.parameters.iter();
            let own = own.map(|&(name, ty)| Variable::fixed(name, ty));
            search.variables = of_kernel.chain(own).collect();
            let place = Place {
                can_return: !is_helper,
                helper: is_helper.then_some(Outcome::Nothing),
                ..Place::TOP
            };
            search.block(&function.body, place)
        })?;
        let mut variables = search.variables;
        variables.retain(|variable| variable.ty.as_data().is_some());
        variables.iter_mut().for_each(|one| one.unread = false);
        self.scope = Scope {
            variables,
            repeatable: Vec::new(),
        };
        self.areas.clear();
        self.callees.clear();
        self.budget = 3;
        if self.dice.percent(60) {
            self.adopt_types();
        }
        Some(())
    }

    /// New code in the types at hand joins the old without casts between.
    fn adopt_types(&mut self) {
        let variables = self.scope.variables.iter();
        let types = variables.map(|variable| variable.ty.data());
        let chosen: Option<Data> = self.dice.any(types.filter(|ty| ty.scalar.is_integer()));
        if let Some(ty) = chosen {
            self.swarm.types = vec![ty, ty.lane()];
            self.swarm.types.dedup();
        }
    }

    /// Whether [`Builder::close`] has anywhere to put a value here.
    pub(super) fn can_close(&self) -> Option<()> {
        let has_holder = self.scope.variables.iter().any(|one| one.assignable);
        (self.place.helper.is_none() || has_holder).then_some(())
    }

    /// Puts `code` in front of a statement.
    pub(super) fn insert_at(&mut self, number: usize, code: Block) -> Option<()> {
        let (block, at) = self.case.locate_mut(number)?;
        block.splice(at..at, code);
        Some(())
    }
}
