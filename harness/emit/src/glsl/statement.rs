//! Functions and their statements.

use warpsmith_reference::{
    Action, Arm, Block, Counted, Expr, Function, Name, Node, Op, Spelling, Spellings, Stmt, Storage,
};

use super::interface::{PUSHED, array};
use super::operation::{comparison, operator};
use super::value::{Value, helper_name, identifier, list, type_name};
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn function(&mut self, function: &Function, name: &str) {
        let assigned = |stmt: &Stmt| match stmt.action {
            Action::Assign { name, .. } => Some(name),
            _ => None,
        };
        self.assigned = function
            .statements()
            .into_iter()
            .filter_map(assigned)
            .collect();
        for parameter in &self.case.parameters {
            let code = format!("{PUSHED}.{}", identifier(parameter.name));
            let value = Value::named(code, parameter.value.ty(), false);
            self.variables.insert(parameter.name, value);
        }
        let mut parameters = Vec::new();
        for &(name, ty) in &function.parameters {
            let value = Value::named(identifier(name), ty.data(), false);
            parameters.push(format!("{} {value}", type_name(value.ty)));
            self.variables.insert(name, value);
        }
        let result = (function.result).map_or("void".to_owned(), |ty| type_name(ty.data()));
        self.line(format!("\n{result} {name}({}) {{", parameters.join(", ")));
        for region in &function.regions {
            if region.storage == Storage::Local {
                self.line(format!("{};", array(region)));
            }
        }
        self.block(&function.body, "}");
    }

    fn block(&mut self, block: &Block, end: &str) {
        block.iter().for_each(|stmt| self.statement(stmt));
        self.line(end);
    }

    fn statement(&mut self, stmt: &Stmt) {
        let spellings = stmt.spellings;
        match &stmt.action {
            Action::Let { name, value } => {
                let value = self.expression(value);
                let is_final =
                    !self.assigned.contains(name) && !spellings.contains(Spelling::Memory);
                self.define(*name, &value, is_final);
            }
            Action::Assign { name, value } => self.assignment(*name, value),
            Action::Store { value, .. } => self.store(&stmt.access().expect("a store"), value),
            Action::Atomic { op, value, .. } => {
                let call = self.atomic(*op, &stmt.access().expect("an atomic"), value);
                self.line(call.code + ";");
            }
            Action::Call {
                result,
                helper,
                arguments,
            } => self.call(*result, *helper, arguments),
            Action::If {
                condition,
                then,
                otherwise,
            } => {
                let condition = self.expression(condition);
                let hint = self.attribute(spellings, &[(Spelling::Predicated, "flatten")]);
                self.line(format!("{hint}if ({}) {{", condition.code));
                if otherwise.is_empty() {
                    return self.block(then, "}");
                }
                self.block(then, "} else {");
                self.block(otherwise, "}");
            }
            Action::Switch {
                selector,
                arms,
                default,
            } => self.switch(selector, arms, default),
            Action::For(counted) => self.counted_loop(counted, spellings),
            Action::While { condition, body } => self.while_loop(condition, body, spellings),
            Action::Break => self.line("break;"),
            Action::Continue => self.line("continue;"),
            Action::Return(None) => self.line("return;"),
            Action::Return(Some(value)) => {
                let value = self.expression(value);
                self.line(format!("return {};", value.code));
            }
            // `barrier` alone orders only shared memory.
            Action::Barrier => self.line("memoryBarrierBuffer(); barrier();"),
        }
    }

    fn define(&mut self, name: Name, value: &Value, is_final: bool) {
        let variable = self.declare(identifier(name), value, is_final);
        self.variables.insert(name, variable);
    }

    fn assignment(&mut self, name: Name, value: &Expr) {
        let target = self.variables[&name].clone();
        if let Node::Lanewise(op) = value.node
            && let Some(operator) = operator(op, target.ty.scalar)
            && matches!(value.operands[0].node, Node::Variable(first, _) if first == name)
            && value.spellings.is_empty()
        {
            let other = self.expression(&value.operands[1]);
            return self.line(format!("{target} {operator}= {};", other.code));
        }
        let value = self.expression(value);
        self.assign(&target, &value);
    }

    fn call(&mut self, result: Option<Name>, helper: Name, arguments: &[Expr]) {
        let arguments = list(&self.expressions(arguments));
        let code = format!("{}({arguments})", helper_name(helper));
        let helper = self.case.helper(helper).expect("the type check found it");
        match result.zip(helper.result) {
            Some((name, ty)) => self.define(name, &Value::named(code, ty.data(), false), false),
            None => self.line(code + ";"),
        }
    }

    /// GLSL switches on 32 bits only, and its `break` would leave the switch and not the loop.
    fn switch(&mut self, selector: &Expr, arms: &[Arm], default: &Block) {
        let selector = self.expression(selector);
        let scalar = selector.ty.scalar;
        let mut bodies = arms.iter().map(|arm| &arm.body).chain([default]);
        if scalar.bits() == 64 || bodies.any(breaks) {
            return self.chain_of_tests(selector, arms, default);
        }
        let selector = selector.word();
        self.line(format!("switch ({}) {{", selector.code));
        for arm in arms {
            let label = |&lane: &u64| Value::splat(selector.ty, scalar.value(lane)).code;
            let labels = arm
                .labels
                .iter()
                .map(|lane| format!("case {}: ", label(lane)));
            self.line(labels.collect::<String>() + "{");
            self.block(&arm.body, "} break;");
        }
        self.line("default: {");
        self.block(default, "} break;");
        self.line("}");
    }

    fn chain_of_tests(&mut self, selector: Value, arms: &[Arm], default: &Block) {
        let (selector, mut start) = (self.bind(selector), "");
        for arm in arms {
            let test =
                |&lane: &u64| comparison(Op::Eq, &selector, &Value::splat(selector.ty, lane));
            let tests: Vec<_> = arm.labels.iter().map(|lane| test(lane).code).collect();
            self.line(format!("{start}if ({}) {{", tests.join(" || ")));
            arm.body.iter().for_each(|stmt| self.statement(stmt));
            start = "} else ";
        }
        self.line(format!("{start}{{"));
        self.block(default, "}");
    }

    fn counted_loop(&mut self, counted: &Counted, spellings: Spellings) {
        let start = self.expression(&counted.start);
        let [bound, step] =
            [&counted.bound, &counted.step].map(|expr| match self.expression(expr) {
                value if value.is_constant => value,
                value => self.temporary(value.ty, Some(&value)),
            });
        let counter = Value::named(identifier(counted.counter), start.ty, false);
        self.variables.insert(counted.counter, counter.clone());
        let first = format!("{} {counter} = {};", type_name(start.ty), start.code);
        let test = comparison(counted.test, &counter, &bound).code;
        let (advance, hint) = (counter.infix("+=", &step).code, self.unrolling(spellings));
        if spellings.contains(Spelling::Rotated) {
            self.lines(vec!["{".to_owned(), first]);
            self.line(format!("if ({test}) {hint}do {{"));
            self.block(&counted.body, &format!("}} while ({advance}, {test});"));
            self.line("}");
        } else {
            self.line(format!("{hint}for ({first} {test}; {advance}) {{"));
            self.block(&counted.body, "}");
        }
    }

    fn while_loop(&mut self, condition: &Expr, body: &Block, spellings: Spellings) {
        let (lines, condition) = self.aside(|writer| writer.expression(condition));
        let (test, hint) = (&condition.code, self.unrolling(spellings));
        if !lines.is_empty() {
            self.line(format!("{hint}while (true) {{"));
            self.lines(lines);
            self.line(format!("if (!{condition}) break;"));
        } else if spellings.contains(Spelling::Rotated) {
            self.line(format!("if ({test}) {hint}do {{"));
            return self.block(body, &format!("}} while ({test});"));
        } else {
            self.line(format!("{hint}while ({test}) {{"));
        }
        self.block(body, "}");
    }

    fn unrolling(&mut self, spellings: Spellings) -> String {
        let hints = [
            (Spelling::NoUnroll, "dont_unroll"),
            (Spelling::Unroll, "unroll"),
        ];
        self.attribute(spellings, &hints)
    }

    /// The first of `choices` that is spelled, since they exclude each other.
    fn attribute(&mut self, spellings: Spellings, choices: &[(Spelling, &str)]) -> String {
        let chosen = choices.iter().find(|(one, _)| spellings.contains(*one));
        self.needs.attributes |= chosen.is_some();
        chosen.map_or(String::new(), |(_, name)| format!("[[{name}]] "))
    }
}

/// Whether the block leaves the loop that is around it.
fn breaks(block: &Block) -> bool {
    block.iter().any(|stmt| match stmt.action {
        Action::Break => true,
        Action::For(_) | Action::While { .. } => false,
        _ => stmt.blocks().into_iter().any(breaks),
    })
}
