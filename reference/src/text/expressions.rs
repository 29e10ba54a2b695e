//! Parses expressions, and types them as it goes so that an error points at the operation.

use super::parser::{Parse, Parser};
use super::tokens::Token;
use crate::{Builtin, Collective, Constant, Data, Expr, Feature, Layout, Node, Op, Scalar, Type};

type ReadNode = fn(&mut Parser) -> Parse<Node>;

/// How to read what follows the name of an operation that is not lanewise, up to its operands.
fn structural(word: &str) -> Option<ReadNode> {
    Some(match word {
        "select" => |_| Ok(Node::Select),
        "when" => |_| Ok(Node::When),
        "vector" => |_| Ok(Node::Vector),
        "extract" => |_| Ok(Node::Extract),
        "insert" => |_| Ok(Node::Insert),
        "offset" => |_| Ok(Node::Offset),
        "cast" => |p| p.angled(|p| p.word("a scalar type")).map(Node::Cast),
        "bitcast" => |p| p.angled(Parser::data).map(Node::Bitcast),
        "broadcast" => |p| p.angled(Parser::count).map(Node::Broadcast),
        "ramp" => |p| p.angled(Parser::count).map(Node::Ramp),
        "convert" => |p| p.angled(|p| p.word("an address space")).map(Node::Convert),
        "in_space" => |p| p.angled(|p| p.word("an address space")).map(Node::InSpace),
        "atomic" => |p| p.word("add, and, or, xor, min or max").map(Node::Fetch),
        "shuffle" => |p| {
            p.mark('<')?;
            p.list('>', |p, _| p.count()).map(Node::Shuffle)
        },
        _ => return None,
    })
}

pub(super) fn is_reserved_operation(word: &str) -> bool {
    (word.parse::<Op>().is_ok() || structural(word).is_some()) && !may_be_hidden(word)
}

/// Files of this format may use these operations' names as their own.
fn may_be_hidden(word: &str) -> bool {
    let is_dot = |op: Op| op.feature() == Feature::DotProducts;
    word.parse().is_ok_and(is_dot) || word.parse::<Collective>().is_ok()
}

/// The type that a bare number has as the next operand of `node`, after the operands `before`.
fn implied_operand(node: &Node, before: &[Expr], outer: Option<Type>) -> Option<Type> {
    let lane = |ty: Type| ty.as_data().map(|data| data.lane().into());
    match (node, before) {
        (Node::Lanewise(_) | Node::Vector | Node::Ramp(_), [first, ..]) => Some(first.ty),
        (Node::Lanewise(op), []) if !op.signature().is_comparison() => outer,
        (Node::Select | Node::When, [_]) => outer,
        (Node::Select | Node::When, [_, chosen]) => Some(chosen.ty),
        (Node::Vector | Node::Ramp(_) | Node::Broadcast(_), []) => outer.and_then(lane),
        (Node::Insert, [vector, _]) => lane(vector.ty),
        (Node::Fetch(_), [pointer, _]) => pointer.ty.as_pointer().map(|to| to.element.into()),
        (Node::Warp(..), [_]) => Some(Data::U32.into()),
        _ => None,
    }
}

impl Parser {
    /// A number without a suffix takes the type `implied`, or else `i32`.
    pub(super) fn expression(&mut self, implied: Option<Type>) -> Parse<Expr> {
        self.operand(implied, 0)
    }

    fn operand(&mut self, implied: Option<Type>, depth: usize) -> Parse<Expr> {
        let depth = self.descend(depth)?;
        let value = self.primary(implied, depth)?;
        match *self.peek() == Token::Mark('[') {
            true => self.load(value, depth),
            false => Ok(value),
        }
    }

    fn primary(&mut self, implied: Option<Type>, depth: usize) -> Parse<Expr> {
        let word = self.peek_word();
        let is_declared = || self.names.keys().any(|name| name.as_str() == word);
        let leaf = if is_reserved_operation(word) || may_be_hidden(word) && !is_declared() {
            return self.operation(implied, depth);
        } else if let Ok(builtin) = word.parse::<Builtin>() {
            self.advance();
            Expr::of(Node::Builtin(builtin), [])
        } else if matches!(word, "" | "true" | "false") || word.parse::<Data>().is_ok() {
            Expr::of(Node::Constant(self.constant(implied)?), [])
        } else {
            self.named()?
        };
        Ok(leaf.spelled(self.spellings()?))
    }

    fn named(&mut self) -> Parse<Expr> {
        let (position, is_helper) = (self.position(), self.at_helper());
        let name = self.any_name()?;
        let cause = match self.names.get(&name) {
            _ if is_helper => format!("a call is a statement: write `let NAME = {name}(...)`"),
            Some(named) => return Ok(named.clone()),
            None if *self.peek() == Token::Mark('(') => {
                format!("`{name}` is not an operation, a type, or a helper defined before this")
            }
            None => format!("`{name}` is not declared here"),
        };
        Err(position.error(cause))
    }

    fn operation(&mut self, implied: Option<Type>, depth: usize) -> Parse<Expr> {
        let (position, word) = (self.position(), self.peek_word().to_owned());
        let node = if let Some(read) = structural(&word) {
            self.advance();
            read(self)?
        } else if let Ok(op) = word.parse() {
            self.advance();
            Node::Warp(op, self.angled(Self::count)?)
        } else {
            Node::Lanewise(self.word("an operation")?)
        };
        let spellings = self.spellings()?;
        self.mark('(')?;
        let operands = self.list(')', |parser, before| {
            parser.operand(implied_operand(&node, before, implied), depth)
        })?;
        let expr = Expr::new(node, operands);
        let expr = expr.map_err(|cause| position.error(format!("in `{word}`: {cause}")))?;
        Ok(expr.spelled(spellings))
    }

    fn angled<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.mark('<')?;
        let value = inner(self)?;
        self.mark('>')?;
        Ok(value)
    }

    pub(super) fn constant(&mut self, implied: Option<Type>) -> Parse<Constant> {
        if self.peek_word().parse::<Data>().is_ok() {
            return self.vector_constant();
        }
        let is_bare = match self.peek() {
            Token::Number(text) => !text.contains(['i', 'u']),
            Token::Word(_) => false,
            _ => return self.expected("an expression"),
        };
        let implied = implied
            .and_then(Type::as_data)
            .unwrap_or(Scalar::I32.into());
        let (scalar, lane) = self.literal(implied.scalar)?;
        let ty = if is_bare { implied } else { scalar.into() };
        Ok(Constant::splat(ty, lane.into()))
    }

    fn vector_constant(&mut self) -> Parse<Constant> {
        let position = self.position();
        let ty = self.data()?;
        self.mark('(')?;
        let lanes = self.list(')', |parser, _| parser.lane(ty.scalar))?;
        let (scalar, given) = (ty.scalar, lanes.len());
        match lanes[..] {
            [lane] => Ok(Constant::splat(ty, lane.into())),
            _ if given == usize::from(ty.lanes) => Ok(Constant { scalar, lanes }),
            _ => Err(position.error(format!("{ty} has {} lanes, not {given}", ty.lanes))),
        }
    }

    fn load(&mut self, pointer: Expr, depth: usize) -> Parse<Expr> {
        let position = self.position();
        let Some(element) = pointer.ty.as_pointer().map(|to| to.element) else {
            let ty = pointer.ty;
            return Err(position.error(format!("only a pointer can be indexed, not {ty}")));
        };
        self.mark('[')?;
        let index = self.operand(None, depth)?;
        self.mark(']')?;
        let node = if self.take('.') {
            Node::Load(element.lane(), Layout::Lane(self.count()?))
        } else {
            let ty = if self.take_word("as") {
                self.data()?
            } else {
                element
            };
            let layout = if self.take_word("stride") {
                Layout::Strided(self.count()?)
            } else if self.take_word("align") {
                let align = self.count()?;
                Layout::Contiguous { align }
            } else {
                Layout::natural(ty, element)
            };
            Node::Load(ty, layout)
        };
        let load = Expr::new(node, vec![pointer, index]).map_err(|cause| position.error(cause))?;
        Ok(load.spelled(self.spellings()?))
    }
}
