//! Gives a whole kernel another integer type. A compiler often has one rule for each width and sign.

use warpsmith_reference::{
    Action, Case, Constant, Data, Expr, Layout, Node, Pointer, Region, Scalar, Stmt, Type,
};

use crate::builder::Builder;

#[derive(Clone, Copy)]
struct Change {
    from: Scalar,
    to: Scalar,
}

pub(super) fn retype(builder: &mut Builder) -> Option<()> {
    let statements = builder.case.statements().into_iter();
    let scalars = statements.flat_map(Stmt::expressions);
    let scalars = scalars.filter_map(|expr| Some(expr.ty.as_data()?.scalar));
    // The builtins are `u32`, and so is the arithmetic that keeps threads apart.
    let scalars = scalars.filter(|&scalar| scalar.is_integer() && scalar != Scalar::U32);
    let from = builder.dice.any(scalars.take(u16::MAX.into()))?;
    let others = Scalar::INTEGERS.into_iter();
    let others = others.filter(|&to| to != from && builder.swarm.allows(to.into()));
    let to = builder.dice.any(others)?;
    builder.case = Change { from, to }.case(builder.case.clone())?;
    Some(())
}

impl Change {
    fn case(self, mut case: Case) -> Option<Case> {
        for parameter in &mut case.parameters {
            self.constant(&mut parameter.value);
        }
        case.regions.iter_mut().for_each(|one| self.region(one));
        for function in case.functions_mut() {
            function.regions.iter_mut().for_each(|one| self.region(one));
            let parameters = function.parameters.iter_mut().map(|(_, ty)| ty);
            for ty in parameters.chain(&mut function.result) {
                *ty = self.ty(*ty);
            }
        }
        let mut done = Some(());
        case.walk_mut(&mut |stmt| done = done.and_then(|()| self.statement(stmt)));
        done.map(|()| case)
    }

    fn scalar(self, scalar: Scalar) -> Scalar {
        if scalar == self.from { self.to } else { scalar }
    }

    fn data(self, ty: Data) -> Data {
        ty.of(self.scalar(ty.scalar))
    }

    fn ty(self, ty: Type) -> Type {
        match ty {
            Type::Data(data) => self.data(data).into(),
            Type::Pointer(pointer) => {
                let element = self.data(pointer.element);
                Pointer { element, ..pointer }.into()
            }
        }
    }

    /// The least and the greatest value stay so, and any other keeps its number if it can.
    fn lanes(self, scalar: Scalar, lanes: &mut [u64]) {
        let new = self.scalar(scalar);
        for lane in lanes {
            *lane = new.wrap(match scalar.value(*lane) {
                value if value == scalar.greatest() => new.greatest(),
                value if value == scalar.least() && value != 0 => new.least(),
                value => value,
            });
        }
    }

    fn constant(self, constant: &mut Constant) {
        self.lanes(constant.scalar, &mut constant.lanes);
        constant.scalar = self.scalar(constant.scalar);
    }

    fn region(self, region: &mut Region) {
        self.lanes(region.element.scalar, &mut region.initial);
        region.element = self.data(region.element);
        region.align = region.align.max(region.element.align());
    }

    /// An alignment that was true may not be so of narrower elements. `pointer` is of the old type.
    fn layout(self, layout: &mut Layout, ty: Data, pointer: &Expr) {
        let element = pointer.ty.pointer().element;
        if element.scalar == self.from && matches!(layout, Layout::Contiguous { .. }) {
            *layout = Layout::natural(self.data(ty), self.data(element));
        }
    }

    fn statement(self, stmt: &mut Stmt) -> Option<()> {
        match &mut stmt.action {
            Action::Store {
                pointer,
                layout,
                value,
                ..
            } => self.layout(layout, value.ty.data(), pointer),
            Action::Switch { selector, arms, .. } => {
                for arm in arms {
                    self.lanes(selector.ty.data().scalar, &mut arm.labels);
                }
            }
            _ => {}
        }
        let mut expressions = stmt.expressions_mut().into_iter();
        expressions.try_for_each(|expr| self.expression(expr))
    }

    /// `None` where the new type does not fit, as in a bitcast.
    fn expression(self, expr: &mut Expr) -> Option<()> {
        let mut node = expr.node.clone();
        match &mut node {
            Node::Constant(constant) => self.constant(constant),
            Node::Variable(_, ty) => *ty = self.ty(*ty),
            Node::Address(_, pointer) => pointer.element = self.data(pointer.element),
            Node::Cast(scalar) => *scalar = self.scalar(*scalar),
            Node::Bitcast(ty) => *ty = self.data(*ty),
            Node::Load(ty, layout) => {
                self.layout(layout, *ty, &expr.operands[0]);
                *ty = self.data(*ty);
            }
            _ => {}
        }
        let mut operands = std::mem::take(&mut expr.operands);
        operands
            .iter_mut()
            .try_for_each(|one| self.expression(one))?;
        *expr = Expr::new(node, operands).ok()?.spelled(expr.spellings);
        Some(())
    }
}
