//! Loops.

use std::mem;

use warpsmith_reference::{Action, Block, Counted, Expr, Node, Spelling, Spellings};

use super::Dialect;
use super::access::reads_memory;
use super::scalar::symbol;
use super::statement::{Emitter, braced};
use super::term::Term;
use super::types::CType;
use super::value::Form;
use crate::irreducible::second_entry;

/// How `break` leaves a loop. Within a `switch`, C's own would leave only that.
#[derive(Default)]
pub(super) struct Exit {
    pub in_switch: bool,
    label: Option<String>,
}

impl Emitter<'_> {
    pub fn leave(&mut self) {
        if !self.exit.in_switch {
            return self.printer.line("break;");
        }
        let fresh = || self.printer.fresh("done");
        let label = self.exit.label.get_or_insert_with(fresh);
        self.printer.line(format!("goto {label};"));
    }

    pub fn counted(&mut self, counted: &Counted, spellings: Spellings) {
        let scalar = counted.start.ty.data().scalar;
        let name = self.scope.names.of(counted.counter);
        let start = self.scope.in_form(&counted.start, Form::Whole);
        let start = self.printer.term(&start);
        self.scope.forms.remove(&counted.counter);

        let [bound, step] = [&counted.bound, &counted.step].map(|e| self.once(e, &counted.body));
        let symbol = symbol(counted.test).expect("a comparison");
        let test = Term::variable(scalar, name.clone()).op(symbol, &bound);
        let test = self.printer.term(&test);
        let advance = match step.as_literal() {
            Some(1) => format!("{name}++"),
            Some(-1) => format!("{name}--"),
            _ => format!("{name} += {}", self.printer.term(&step)),
        };
        let first = format!("{} {name} = {start};", CType::from(scalar));
        let hints = self.hints(spellings);
        let side = self.side_entry(&counted.body, spellings, &test);
        self.with_body(&counted.body, |body| {
            if let Some((jump, label)) = side {
                let body = braced(&format!("{label}: {}", braced(body)));
                return braced(&format!(
                    "{first}\n{jump}{hints}for (; {test}; {advance}) {body}"
                ));
            }
            if !spellings.contains(Spelling::Rotated) {
                return format!("{hints}for ({first} {test}; {advance}) {}", braced(body));
            }
            let again = format!("{advance}, {test}");
            braced(&format!(
                "{first}\n{}",
                rotated(&test, &hints, body, &again)
            ))
        });
    }

    pub fn repeat(&mut self, condition: &Expr, body: &Block, spellings: Spellings) {
        let (before, test) = self.capture(|emitter| emitter.text(condition));
        let hints = self.hints(spellings);
        let side = self.side_entry(body, spellings, &test);
        self.with_body(body, |body| {
            if !before.is_empty() {
                let body = format!("{before}if (!({test})) break;\n{body}");
                format!("{hints}while (true) {}", braced(&body))
            } else if let Some((jump, label)) = side {
                let body = braced(&format!("{label}: {}", braced(body)));
                format!("{jump}{hints}while ({test}) {body}")
            } else if spellings.contains(Spelling::Rotated) {
                rotated(&test, &hints, body, &test)
            } else {
                format!("{hints}while ({test}) {}", braced(body))
            }
        });
    }

    /// The line that jumps past a loop's test, and its label.
    fn side_entry(
        &mut self,
        body: &Block,
        spellings: Spellings,
        test: &str,
    ) -> Option<(String, String)> {
        let taken = self.text(&second_entry(body, spellings)?);
        let label = self.printer.fresh("inside");
        Some((format!("if ({taken} && ({test})) goto {label};\n"), label))
    }

    /// Writes the loop that `around` makes of the body's lines.
    fn with_body(&mut self, body: &Block, around: impl FnOnce(&str) -> String) {
        let outer = mem::take(&mut self.exit);
        let lines = self.lines(body);
        self.printer.line(around(&lines));
        if let Some(label) = mem::replace(&mut self.exit, outer).label {
            self.printer.line(format!("{label}:;"));
        }
    }

    /// A term that keeps the present value of `expr` while `body` runs.
    fn once(&mut self, expr: &Expr, body: &Block) -> Term {
        let mut may_change = reads_memory(expr);
        let mut assigned = Vec::new();
        for stmt in body {
            stmt.walk(&mut |inner| {
                if let Action::Assign { name, .. } = inner.action {
                    assigned.push(name);
                }
            });
        }
        expr.walk(&mut |inner| {
            may_change |= matches!(inner.node, Node::Variable(name, _) if assigned.contains(&name));
        });
        if !may_change {
            return self.scope.whole(expr);
        }
        let (text, name) = (self.text(expr), self.printer.temporary());
        let declared = CType::from(expr.ty).declare(&name);
        self.printer.line(format!("{declared} = {text};"));
        Term::variable(expr.ty, name)
    }

    fn hints(&self, spellings: Spellings) -> String {
        let unroll = spellings.iter().find_map(|spelling| match spelling {
            Spelling::Unroll => Some("#pragma unroll\n"),
            Spelling::Unroll4 => Some("#pragma unroll 4\n"),
            Spelling::NoUnroll => Some("#pragma unroll 1\n"),
            _ => None,
        });
        let is_vectorized =
            spellings.contains(Spelling::Vectorize) && self.scope.dialect == Dialect::Clang;
        let vectorize = is_vectorized.then_some("#pragma clang loop vectorize(enable)\n");
        unroll.into_iter().chain(vectorize).collect()
    }
}

fn rotated(test: &str, hints: &str, body: &str, again: &str) -> String {
    let inner = format!("{hints}do {} while ({again});", braced(body));
    format!("if ({test}) {}", braced(&inner))
}
