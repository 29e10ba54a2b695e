//! Parses statements.

use super::parser::{Parse, Parser};
use super::tokens::Token;
use crate::{Action, Arm, Block, Counted, Expr, Name, Node, Op, Scalar, Stmt, Storage, Type};

impl Parser {
    pub(super) fn bind(&mut self, name: Name, ty: Type) -> Parse<()> {
        let variable = Expr::new(Node::Variable(name, ty), Vec::new());
        let variable = variable.map_err(|cause| self.position().error(cause))?;
        self.names.insert(name, variable);
        Ok(())
    }

    pub(super) fn statements_until_close(&mut self, depth: usize) -> Parse<Block> {
        let mut block = Block::new();
        while !self.take('}') {
            block.push(self.statement(depth)?);
        }
        Ok(block)
    }

    fn block(&mut self, depth: usize) -> Parse<Block> {
        self.mark('{')?;
        self.statements_until_close(depth)
    }

    fn statement(&mut self, depth: usize) -> Parse<Stmt> {
        let depth = self.descend(depth)?;
        self.statements.push(self.position());
        let rest: fn(&mut Self, usize) -> Parse<Action> = match self.peek_word() {
            "let" => |parser, _| parser.declaration(),
            "atomic" => |parser, _| parser.atomic(),
            "if" => Self::branch,
            "switch" => Self::switch,
            "for" => Self::counted,
            "while" => |parser, depth| {
                let (condition, body) = (parser.expression(None)?, parser.block(depth)?);
                Ok(Action::While { condition, body })
            },
            "break" => |_, _| Ok(Action::Break),
            "continue" => |_, _| Ok(Action::Continue),
            "barrier" => |_, _| Ok(Action::Barrier),
            "return" => |parser, _| {
                let value = parser.result.map(|ty| parser.expression(Some(ty)));
                Ok(Action::Return(value.transpose()?))
            },
            "" => return self.expected("a statement or `}`"),
            word if word.parse::<Storage>().is_ok() => {
                let cause = "declare regions before the first statement of the function";
                return Err(self.position().error(cause));
            }
            _ if self.at_helper() => {
                let helper = self.any_name()?;
                let spellings = self.spellings()?;
                return Ok(self.call(None, helper)?.spelled(spellings));
            }
            _ => return self.assignment(),
        };
        self.advance();
        let spellings = self.spellings()?;
        Ok(rest(self, depth)?.spelled(spellings))
    }

    pub(super) fn at_helper(&self) -> bool {
        let mut helpers = self.helpers.iter();
        helpers.any(|helper| helper.name.as_str() == self.peek_word())
    }

    fn declaration(&mut self) -> Parse<Action> {
        let name = self.name()?;
        self.mark('=')?;
        if self.at_helper() {
            let helper = self.any_name()?;
            return self.call(Some(name), helper);
        }
        let value = self.expression(None)?;
        self.bind(name, value.ty)?;
        Ok(Action::Let { name, value })
    }

    fn call(&mut self, result: Option<Name>, helper: Name) -> Parse<Action> {
        let callee = self.helpers.iter().find(|other| other.name == helper);
        let callee = callee.expect("the caller saw the helper");
        let (parameters, returned) = (callee.parameters.clone(), callee.result);
        let position = self.position();
        self.mark('(')?;
        let arguments = self.list(')', |parser, before| {
            parser.expression(parameters.get(before.len()).map(|&(_, ty)| ty))
        })?;
        if let Some(name) = result {
            let no_value = || position.error(format!("`{helper}` returns no value"));
            self.bind(name, returned.ok_or_else(no_value)?)?;
        }
        Ok(Action::Call {
            result,
            helper,
            arguments,
        })
    }

    /// An expression that must be of the type `ty`.
    fn value_of(&mut self, ty: Type) -> Parse<Expr> {
        let position = self.position();
        let value = self.expression(Some(ty))?;
        if value.ty != ty {
            return Err(position.error(format!("expected {ty}, found {}", value.ty)));
        }
        Ok(value)
    }

    fn assignment(&mut self) -> Parse<Stmt> {
        let position = self.position();
        let target = self.expression(None)?;
        let is_place = matches!(target.node, Node::Variable(..) | Node::Load(..));
        if !is_place && *self.peek() != Token::Mark('=') {
            let cause = format!("a value is no statement: write `let NAME = {target}`");
            return Err(position.error(cause));
        }
        self.mark('=')?;
        let action = match (target.node, <[Expr; 2]>::try_from(target.operands)) {
            (Node::Variable(name, ty), _) => {
                let value = self.value_of(ty)?;
                Action::Assign { name, value }
            }
            (Node::Load(ty, layout), Ok([pointer, index])) => {
                let value = self.value_of(ty.into())?;
                Action::Store {
                    pointer,
                    index,
                    layout,
                    value,
                }
            }
            _ => return Err(position.error("only a variable or `pointer[index]` can be assigned")),
        };
        Ok(action.spelled(target.spellings))
    }

    fn atomic(&mut self) -> Parse<Action> {
        let op: Op = self.word("add, and, or, xor, min or max")?;
        self.mark('(')?;
        let pointer = self.expression(None)?;
        self.mark(',')?;
        let index = self.expression(None)?;
        self.mark(',')?;
        let value = self.expression(pointer.ty.as_pointer().map(|to| to.element.into()))?;
        self.mark(')')?;
        Ok(Action::Atomic {
            op,
            pointer,
            index,
            value,
        })
    }

    fn branch(&mut self, depth: usize) -> Parse<Action> {
        let condition = self.expression(None)?;
        let then = self.block(depth)?;
        let otherwise = match self.take_word("else") {
            true if self.peek_word() == "if" => vec![self.statement(depth)?],
            true => self.block(depth)?,
            false => Block::new(),
        };
        Ok(Action::If {
            condition,
            then,
            otherwise,
        })
    }

    fn switch(&mut self, depth: usize) -> Parse<Action> {
        let selector = self.expression(None)?;
        let scalar = selector.ty.as_data().map_or(Scalar::I32, |ty| ty.scalar);
        self.mark('{')?;
        let mut arms = Vec::new();
        while self.take_word("case") {
            let labels = self.list('{', |parser, _| parser.lane(scalar))?;
            let body = self.statements_until_close(depth)?;
            arms.push(Arm { labels, body });
        }
        let default = match self.take_word("default") {
            true => self.block(depth)?,
            false if *self.peek() == Token::Mark('}') => Block::new(),
            false => return self.expected("`case`, `default` or `}`"),
        };
        self.mark('}')?;
        Ok(Action::Switch {
            selector,
            arms,
            default,
        })
    }

    fn counted(&mut self, depth: usize) -> Parse<Action> {
        let counter = self.name()?;
        self.mark('=')?;
        let start = self.expression(None)?;
        self.keyword("while")?;
        let test = self.word("lt, le, gt, ge or ne")?;
        let bound = self.value_of(start.ty)?;
        let step = match start.ty.as_data() {
            Some(ty) if self.peek_word() != "step" => Expr::splat(ty, 1),
            _ => self
                .keyword("step")
                .and_then(|()| self.value_of(start.ty))?,
        };
        self.bind(counter, start.ty)?;
        let body = self.block(depth)?;
        Ok(Action::For(Box::new(Counted {
            counter,
            start,
            test,
            bound,
            step,
            body,
        })))
    }
}
