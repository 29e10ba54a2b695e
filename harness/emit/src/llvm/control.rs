//! Branches and loops, with phis where paths meet.

use std::iter::zip;

use warpsmith_reference::{Action, Arm, Block, Counted, Expr, Name, Op, Spelling, Spellings, Stmt};

use super::expression::can_speculate;
use super::function::Emitter;
use super::value::{Value, literal};
use crate::irreducible::second_entry;

/// A block that is yet to be written, and the edges into it so far.
pub(super) struct Join {
    label: String,
    edges: Vec<Edge>,
}

struct Edge {
    from: String,
    /// The current value of each variable in scope there.
    values: Vec<Value>,
}

/// Where `continue` and `break` go.
pub(super) struct Exits {
    pub next: Join,
    pub end: Join,
}

enum Head<'a> {
    While(&'a Expr),
    For {
        counted: &'a Counted,
        bound: Value,
        step: Value,
    },
}

impl Emitter<'_> {
    fn join(&mut self, stem: &str) -> Join {
        let (label, edges) = (self.code.name(stem), Vec::new());
        Join { label, edges }
    }

    fn edge(&mut self) -> Edge {
        Edge {
            from: self.code.label(),
            values: self.variables.iter().map(|v| v.current.clone()).collect(),
        }
    }

    pub fn branch(&mut self, condition: &Value, then: &str, otherwise: &str) {
        let line = format!("br {condition}, label {then}, label {otherwise}");
        self.code.line(line);
    }

    fn jump(&mut self, join: &mut Join) {
        if self.reachable {
            join.edges.push(self.edge());
            self.code.line(format!("br label {}", join.label));
            self.reachable = false;
        }
    }

    /// Takes one of the innermost loop's exits.
    pub fn leave(&mut self, choose: fn(&mut Exits) -> &mut Join) {
        let mut exits = self.loops.pop().expect("the type check found a loop");
        self.jump(choose(&mut exits));
        self.loops.push(exits);
    }

    /// Continues in a block that only `edge` leads to.
    fn enter(&mut self, label: &str, edge: &Edge) {
        self.code.open(label);
        self.reachable = true;
        self.restore(edge);
    }

    fn restore(&mut self, edge: &Edge) {
        for (variable, value) in zip(&mut self.variables, &edge.values) {
            variable.current = value.clone();
        }
    }

    /// Continues in the block of `join`, if anything leads there.
    fn meet(&mut self, join: Join) {
        let Some(first) = join.edges.first() else {
            return;
        };
        self.enter(&join.label, first);
        for (at, variable) in self.variables.iter_mut().enumerate() {
            let incoming = incoming(&join.edges, at);
            if incoming.iter().any(|&(v, _)| *v != variable.current) {
                variable.current.text = self.code.name(variable.name);
                self.code.phi(&join.label, &variable.current, &incoming);
            }
        }
    }

    /// The label that a branch to `body` names. An empty one goes straight to `end`.
    fn target(&mut self, stem: &str, body: &Block, end: &mut Join) -> String {
        if body.is_empty() {
            end.edges.push(self.edge());
            return end.label.clone();
        }
        self.code.name(stem)
    }

    /// Writes the blocks that the terminator just written branches to, and then `end`.
    fn alternatives<'b>(&mut self, arms: impl Iterator<Item = (String, &'b Block)>, mut end: Join) {
        let start = self.edge();
        for (label, body) in arms {
            if label != end.label {
                self.enter(&label, &start);
                self.block(body);
                self.jump(&mut end);
            }
        }
        self.meet(end);
    }

    pub fn conditional(&mut self, condition: &Expr, arms: [&Block; 2], spellings: Spellings) {
        let condition = self.expression(condition);
        let mut statements = arms.into_iter().flatten();
        if spellings.contains(Spelling::Predicated) && statements.all(|s| self.can_flatten(s)) {
            return self.flatten(&condition, arms);
        }
        let then = self.code.name("then");
        let mut end = self.join("end");
        let otherwise = self.target("else", arms[1], &mut end);
        self.branch(&condition, &then, &otherwise);
        self.alternatives(zip([then, otherwise], arms), end);
    }

    fn can_flatten(&self, stmt: &Stmt) -> bool {
        let in_memory = |name| self.variables.iter().any(|v| v.name == name && v.in_memory);
        match &stmt.action {
            Action::Let { value, .. } => can_speculate(value),
            Action::Assign { name, value } => !in_memory(*name) && can_speculate(value),
            _ => false,
        }
    }

    /// Runs both arms, and selects between what they assigned.
    fn flatten(&mut self, condition: &Value, arms: [&Block; 2]) {
        let start = self.edge();
        let [then, otherwise] = arms.map(|arm| {
            self.restore(&start);
            self.block(arm);
            self.edge().values
        });
        for (variable, (a, b)) in zip(&mut self.variables, zip(then, otherwise)) {
            if a != b {
                let chosen = self.code.choose(condition, &a, &b);
                variable.current = self.code.rename(chosen, variable.name);
            }
        }
    }

    pub fn switch(&mut self, selector: &Expr, arms: &[Arm], default: &Block) {
        let scalar = selector.ty.data().scalar;
        let selector = self.expression(selector);
        let mut labels: Vec<String> = arms.iter().map(|_| self.code.name("case")).collect();
        let mut end = self.join("end");
        let fallback = self.target("default", default, &mut end);
        let opening = format!("switch {selector}, label {fallback} [");
        self.code.line(opening);
        for (arm, label) in zip(arms, &labels) {
            for &lane in &arm.labels {
                let value = Value::new(selector.ty, literal(scalar, lane));
                self.code.line(format!("  {value}, label {label}"));
            }
        }
        self.code.line("]".to_owned());
        labels.push(fallback);
        let bodies = arms.iter().map(|arm| &arm.body).chain([default]);
        self.alternatives(zip(labels, bodies), end);
    }

    pub fn counted(&mut self, counted: &Counted, spellings: Spellings) {
        let bound = self.expression(&counted.bound);
        let step = self.expression(&counted.step);
        let start = self.expression(&counted.start);
        self.declare(counted.counter, start, spellings);
        let head = Head::For {
            counted,
            bound,
            step,
        };
        let end = self.repeat(&head, &counted.body, spellings);
        self.variables.pop();
        self.meet(end);
    }

    pub fn repeat_while(&mut self, condition: &Expr, body: &Block, spellings: Spellings) {
        let end = self.repeat(&Head::While(condition), body, spellings);
        self.meet(end);
    }

    /// Writes a loop, and returns the block after it.
    fn repeat(&mut self, head: &Head, body: &Block, spellings: Spellings) -> Join {
        let side = second_entry(body, spellings).map(|taken| self.side_entry(head, &taken));
        let is_rotated = spellings.contains(Spelling::Rotated) && side.is_none();
        let (mut top, next, mut end) = (self.join("loop"), self.join("next"), self.join("end"));
        let mut go_to_top = |this: &mut Self, end: &mut Join, hints: &str| {
            let branch = match is_rotated {
                true => this.test(head, &top.label, end),
                false => format!("br label {}", top.label),
            };
            this.code.line(branch + hints);
            this.reachable = false;
            top.edges.push(this.edge());
            top.label.clone()
        };

        let label = go_to_top(self, &mut end, "");
        self.code.open(&label);
        self.reachable = true;
        let changing = assigned(head, body);
        let mut phis = Vec::new();
        for (at, variable) in self.variables.iter_mut().enumerate() {
            if !variable.in_memory && changing.contains(&variable.name) {
                variable.current.text = self.code.name(variable.name);
                phis.push((at, variable.current.clone()));
            }
        }
        if !is_rotated {
            let mut inside = side.unwrap_or_else(|| self.join("body"));
            let branch = self.test(head, &inside.label, &mut end);
            self.code.line(branch);
            inside.edges.push(self.edge());
            self.meet(inside);
        }

        self.loops.push(Exits { next, end });
        self.block(body);
        let Exits { mut next, mut end } = self.loops.pop().expect("this loop's exits");
        if !next.edges.is_empty() {
            self.jump(&mut next);
            self.meet(next);
        }
        if self.reachable {
            if let Head::For { counted, step, .. } = head {
                let advanced = self.on_counter(counted, counted.advance(), step);
                self.assign(counted.counter, advanced);
            }
            let hints = self.code.declarations.loop_hints(spellings);
            go_to_top(self, &mut end, &hints);
        }
        for (at, phi) in phis {
            self.code.phi(&label, &phi, &incoming(&top.edges, at));
        }
        end
    }

    /// Branches past a loop's header where `taken` and its condition hold, and returns its body.
    fn side_entry(&mut self, head: &Head, taken: &Expr) -> Join {
        let (taken, condition) = (self.expression(taken), self.condition(head));
        let both = self.code.binary("and", &taken, &condition);
        let (mut inside, onward) = (self.join("body"), self.code.name("ahead"));
        inside.edges.push(self.edge());
        self.branch(&both, &inside.label, &onward);
        self.code.open(&onward);
        inside
    }

    fn condition(&mut self, head: &Head) -> Value {
        match head {
            Head::While(condition) => self.expression(condition),
            Head::For { counted, bound, .. } => self.on_counter(counted, counted.test, bound),
        }
    }

    /// Evaluates a loop's condition, and returns the branch on it.
    fn test(&mut self, head: &Head, inside: &str, end: &mut Join) -> String {
        let condition = self.condition(head);
        end.edges.push(self.edge());
        format!("br {condition}, label {inside}, label {}", end.label)
    }

    fn on_counter(&mut self, counted: &Counted, op: Op, other: &Value) -> Value {
        let operands = [self.read(counted.counter), other.clone()];
        let ty = counted.start.ty.data();
        self.code.operation(op, ty, &operands, Spellings::empty())
    }
}

/// What each edge brings for the variable at this position.
fn incoming(edges: &[Edge], at: usize) -> Vec<(&Value, &str)> {
    let pairs = edges.iter().map(|edge| (&edge.values[at], &*edge.from));
    pairs.collect()
}

/// The variables that may differ from one trip of a loop to the next.
fn assigned(head: &Head, body: &Block) -> Vec<Name> {
    let mut names = Vec::new();
    if let Head::For { counted, .. } = head {
        names.push(counted.counter);
    }
    for stmt in body {
        stmt.walk(&mut |inner| {
            if let Action::Assign { name, .. } = inner.action {
                names.push(name);
            }
        });
    }
    names
}
