//! The facts about a place in a case that a pattern tests.

use std::collections::HashMap;

use warpsmith_reference::{
    Access, Action, Case, Data, Expr, Feature, Features, Function, Name, Node, Space, Spellings,
    Stmt, Type,
};

use super::pattern::{Construct, Kind};

/// The facts about an expression, a statement or a function.
pub(super) struct Site {
    pub(super) kind: Kind,
    /// The type that it works on, which for a comparison or a cast is its operand's.
    pub(super) ty: Option<Data>,
    pub(super) space: Option<Space>,
    pub(super) access: Features,
    pub(super) spellings: Spellings,
    /// For each operand, the kinds that may have computed it.
    pub(super) operands: Vec<Vec<Kind>>,
}

/// Works out the facts. It looks through variables, as compilers do.
pub(super) struct Surveyor {
    parameters: Vec<Name>,
    definitions: HashMap<Name, Vec<Kind>>,
}

impl Surveyor {
    pub(super) fn new(case: &Case) -> Self {
        let mut surveyor = Self {
            parameters: case.parameters.iter().map(|p| p.name).collect(),
            definitions: HashMap::new(),
        };
        for stmt in case.statements() {
            if let Action::Let { name, value } | Action::Assign { name, value } = &stmt.action {
                let origins = surveyor.origins(value);
                let known = surveyor.definitions.entry(*name).or_default();
                for kind in origins {
                    if !known.contains(&kind) {
                        known.push(kind);
                    }
                }
            }
        }
        surveyor
    }

    fn origins(&self, expr: &Expr) -> Vec<Kind> {
        match &expr.node {
            Node::Variable(name, _) if self.definitions.contains_key(name) => {
                self.definitions[name].clone()
            }
            // A change of sign alone is no instruction.
            Node::Cast(_) | Node::Bitcast(_) if same_shape(expr, &expr.operands[0]) => {
                self.origins(&expr.operands[0])
            }
            _ => vec![self.kind(expr)],
        }
    }

    pub(super) fn kind(&self, expr: &Expr) -> Kind {
        Kind::Other(match &expr.node {
            Node::Lanewise(op) => return Kind::Op(*op),
            Node::Constant(_) => Construct::Constant,
            Node::Variable(name, _) if self.parameters.contains(name) => Construct::Parameter,
            Node::Variable(..) => Construct::Variable,
            Node::Builtin(_) => Construct::Builtin,
            Node::Address(..) => Construct::Address,
            Node::Cast(_) => Construct::Cast,
            Node::Bitcast(_) => Construct::Bitcast,
            Node::Select => Construct::Select,
            Node::When => Construct::When,
            Node::Vector => Construct::Vector,
            Node::Broadcast(_) => Construct::Broadcast,
            Node::Ramp(_) => Construct::Ramp,
            Node::Extract => Construct::Extract,
            Node::Insert => Construct::Insert,
            Node::Shuffle(_) => Construct::Shuffle,
            Node::Load(..) => Construct::Load,
            Node::Offset => Construct::Offset,
            Node::Convert(_) => Construct::Convert,
            Node::InSpace(_) => Construct::InSpace,
            Node::Fetch(_) => Construct::Fetch,
            Node::Warp(op, _) => match op.feature() {
                Feature::WarpShuffles => Construct::WarpShuffle,
                Feature::WarpVotes => Construct::WarpVote,
                _ => Construct::WarpReduction,
            },
        })
    }

    pub(super) fn expression(&self, expr: &Expr) -> Site {
        let subject = match expr.node {
            Node::Lanewise(_) | Node::Cast(_) | Node::Bitcast(_) => &expr.operands[0],
            Node::Extract | Node::InSpace(_) => &expr.operands[0],
            _ => expr,
        };
        let site = Site {
            kind: self.kind(expr),
            ty: subject.ty.as_data(),
            space: subject.ty.as_pointer().map(|pointer| pointer.space),
            access: Features::empty(),
            spellings: expr.spellings,
            operands: expr.operands.iter().map(|e| self.origins(e)).collect(),
        };
        site.accessing(expr.access().or(expr.update()), false)
    }

    pub(super) fn statement(&self, stmt: &Stmt) -> Site {
        let construct = match stmt.action {
            Action::Let { .. } => Construct::Let,
            Action::Assign { .. } => Construct::Assign,
            Action::Store { .. } => Construct::Store,
            Action::Atomic { .. } => Construct::Atomic,
            Action::Call { .. } => Construct::Call,
            Action::If { .. } => Construct::If,
            Action::Switch { .. } => Construct::Switch,
            Action::For(_) => Construct::For,
            Action::While { .. } => Construct::While,
            Action::Break => Construct::Break,
            Action::Continue => Construct::Continue,
            Action::Return(_) => Construct::Return,
            Action::Barrier => Construct::Barrier,
        };
        let operands = stmt.expressions();
        let site = Site {
            kind: Kind::Other(construct),
            ty: operands.last().and_then(|last| last.ty.as_data()),
            space: None,
            access: Features::empty(),
            spellings: stmt.spellings,
            operands: operands.iter().map(|e| self.origins(e)).collect(),
        };
        site.accessing(stmt.access(), true)
    }
}

impl Site {
    /// One for each type that the helper returns or takes, or one without a type.
    pub(super) fn of_helper(helper: &Function) -> Vec<Self> {
        let parameters = helper.parameters.iter().map(|&(_, ty)| ty);
        let types = helper.result.into_iter().chain(parameters);
        let mut sites: Vec<_> = types.map(|ty| Self::function(helper, Some(ty))).collect();
        if sites.is_empty() {
            sites.push(Self::function(helper, None));
        }
        sites
    }

    pub(super) fn function(function: &Function, ty: Option<Type>) -> Self {
        Self {
            kind: Kind::Other(Construct::Function),
            ty: ty.and_then(Type::as_data),
            space: ty.and_then(|ty| Some(ty.as_pointer()?.space)),
            access: Features::empty(),
            spellings: function.spellings,
            operands: Vec::new(),
        }
    }

    fn accessing(mut self, access: Option<Access>, is_store: bool) -> Self {
        if let Some(access) = access {
            self.space = Some(access.pointer.ty.pointer().space);
            self.access = (access.layout).features(access.ty, access.element(), is_store);
        }
        self
    }
}

fn same_shape(a: &Expr, b: &Expr) -> bool {
    let shape = |expr: &Expr| expr.ty.as_data().map(|ty| (ty.scalar.bits(), ty.lanes));
    shape(a) == shape(b)
}

pub(super) fn sites(case: &Case) -> Vec<Site> {
    let surveyor = Surveyor::new(case);
    let mut sites: Vec<Site> = case.helpers.iter().flat_map(Site::of_helper).collect();
    for stmt in case.statements() {
        sites.push(surveyor.statement(stmt));
        let expressions = stmt.subexpressions().into_iter();
        sites.extend(expressions.map(|expr| surveyor.expression(expr)));
    }
    sites
}
