//! The parser's state, and the small pieces of syntax that every construct uses.

use std::collections::HashMap;
use std::str::FromStr;

use super::expressions::is_reserved_operation;
use super::tokens::Token;
use super::{ParseError, Position};
use crate::{
    Builtin, Data, Expr, Function, Name, Pointer, Scalar, Space, Spellings, Storage, Type, limits,
};

pub(super) type Parse<T> = Result<T, ParseError>;

const KEYWORDS: &str = "warpsmith option param fn kernel let if else switch case default for step \
    while break continue return barrier atomic as align stride ptr true false";

pub(super) struct Parser {
    /// In reverse, so that the next is the last.
    tokens: Vec<(Token, Position)>,
    /// What each name stands for. The type check, which runs later, judges its scope.
    pub(super) names: HashMap<Name, Expr>,
    pub(super) helpers: Vec<Function>,
    /// The result type of the function being read.
    pub(super) result: Option<Type>,
    pub(super) launch: Position,
    pub(super) declarations: HashMap<Name, Position>,
    pub(super) statements: Vec<Position>,
}

impl Parser {
    pub(super) fn new(mut tokens: Vec<(Token, Position)>) -> Self {
        tokens.reverse();
        Self {
            tokens,
            names: HashMap::new(),
            helpers: Vec::new(),
            result: None,
            launch: Position::START,
            declarations: HashMap::new(),
            statements: Vec::new(),
        }
    }

    fn current(&self) -> &(Token, Position) {
        self.tokens.last().expect("the end is never taken")
    }

    pub(super) fn peek(&self) -> &Token {
        &self.current().0
    }

    pub(super) fn position(&self) -> Position {
        self.current().1
    }

    pub(super) fn peek_word(&self) -> &str {
        match self.peek() {
            Token::Word(word) => word,
            _ => "",
        }
    }

    pub(super) fn advance(&mut self) {
        if *self.peek() != Token::End {
            self.tokens.pop();
        }
    }

    pub(super) fn expected<T>(&self, wanted: &str) -> Parse<T> {
        let cause = format!("expected {wanted}, found {}", self.peek());
        Err(self.position().error(cause))
    }

    /// Takes the next token if `wanted` holds, and returns `wanted`.
    pub(super) fn advance_if(&mut self, wanted: bool) -> bool {
        if wanted {
            self.advance();
        }
        wanted
    }

    pub(super) fn take(&mut self, mark: char) -> bool {
        self.advance_if(*self.peek() == Token::Mark(mark))
    }

    pub(super) fn take_word(&mut self, word: &str) -> bool {
        self.advance_if(self.peek_word() == word)
    }

    pub(super) fn mark(&mut self, mark: char) -> Parse<()> {
        match self.take(mark) {
            true => Ok(()),
            false => self.expected(&format!("`{mark}`")),
        }
    }

    pub(super) fn keyword(&mut self, word: &str) -> Parse<()> {
        match self.take_word(word) {
            true => Ok(()),
            false => self.expected(&format!("`{word}`")),
        }
    }

    /// A word that names a `T`.
    pub(super) fn word<T: FromStr>(&mut self, wanted: &str) -> Parse<T> {
        let value = self
            .peek_word()
            .parse()
            .or_else(|_| self.expected(wanted))?;
        self.advance();
        Ok(value)
    }

    /// The next word as a name, whether or not it is reserved.
    pub(super) fn any_name(&mut self) -> Parse<Name> {
        let Token::Word(word) = self.peek() else {
            return self.expected("a name");
        };
        let name = Name::new(word).map_err(|cause| self.position().error(cause))?;
        self.advance();
        Ok(name)
    }

    pub(super) fn name(&mut self) -> Parse<Name> {
        let word = self.peek_word();
        let reserved = KEYWORDS.split_whitespace().any(|keyword| keyword == word)
            || is_reserved_operation(word)
            || word.parse::<Data>().is_ok()
            || word.parse::<Builtin>().is_ok()
            || word.parse::<Storage>().is_ok();
        if reserved {
            return Err(self
                .position()
                .error(format!("`{word}` is a reserved word")));
        }
        self.any_name()
    }

    /// Items up to `close`, separated by commas. Each sees those before it.
    pub(super) fn list<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self, &[T]) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self, &items)?);
            if !self.take(',') && *self.peek() != Token::Mark(close) {
                return self.expected(&format!("`,` or `{close}`"));
            }
        }
        Ok(items)
    }

    /// Stops the recursion before it can exhaust the stack.
    pub(super) fn descend(&self, depth: usize) -> Parse<usize> {
        if depth > limits::NESTING {
            let cause = format!("this nests more than {} deep", limits::NESTING);
            return Err(self.position().error(cause));
        }
        Ok(depth + 1)
    }

    pub(super) fn spellings(&mut self) -> Parse<Spellings> {
        let mut spellings = Spellings::empty();
        while self.take('@') {
            spellings.insert(self.word("a spelling")?);
        }
        Ok(spellings)
    }

    pub(super) fn data(&mut self) -> Parse<Data> {
        let Token::Word(word) = self.peek() else {
            return self.expected("a type");
        };
        // No type is this long, and the cause quotes the word.
        let word = &word[..word.len().min(40)];
        let data = word.parse().map_err(|cause| self.position().error(cause))?;
        self.advance();
        Ok(data)
    }

    pub(super) fn ty(&mut self) -> Parse<Type> {
        if !self.take_word("ptr") {
            return Ok(self.data()?.into());
        }
        self.mark('<')?;
        let space: Space = self.word("an address space")?;
        self.mark(',')?;
        let element = self.data()?;
        self.mark('>')?;
        Ok(Pointer { space, element }.into())
    }

    /// A count, such as a length or an alignment.
    pub(super) fn count<T: TryFrom<u64>>(&mut self) -> Parse<T> {
        let position = self.position();
        let count = self.lane(Scalar::U32)?;
        T::try_from(count).map_err(|_| position.error(format!("{count} is too large here")))
    }

    /// A number, `true` or `false`, as a lane of `scalar`.
    pub(super) fn lane(&mut self, scalar: Scalar) -> Parse<u64> {
        let position = self.position();
        match self.literal(scalar)? {
            (found, lane) if found == scalar => Ok(lane),
            (found, _) => Err(position.error(format!("expected {scalar}, found {found}"))),
        }
    }

    /// A number, `true` or `false`. A number without a suffix is of the type `implied`.
    pub(super) fn literal(&mut self, implied: Scalar) -> Parse<(Scalar, u64)> {
        let position = self.position();
        let literal = match self.peek() {
            Token::Word(word) if word == "true" => (Scalar::Bool, 1),
            Token::Word(word) if word == "false" => (Scalar::Bool, 0),
            Token::Number(text) => number(text, implied).map_err(|e| position.error(e))?,
            _ => return self.expected("a number"),
        };
        self.advance();
        if *self.peek() == Token::Mark('.') {
            return Err(position.error("the language has no floats"));
        }
        Ok(literal)
    }
}

fn number(text: &str, implied: Scalar) -> Result<(Scalar, u64), String> {
    let malformed = || format!("`{text:.40}` is not a number");
    let (digits, scalar) = match text.find(['i', 'u']) {
        Some(at) => (&text[..at], text[at..].parse().map_err(|_| malformed())?),
        None => (text, implied),
    };
    let digits = digits.replace('_', "");
    // Hexadecimal gives the bits, so it may set the sign bit of a signed type.
    let (value, greatest) = match digits.split_once("0x") {
        Some(("", hex)) => (i128::from_str_radix(hex, 16), scalar.mask().into()),
        Some(("-", hex)) => (i128::from_str_radix(hex, 16).map(|n| -n), 0),
        _ => (digits.parse(), scalar.greatest()),
    };
    let value = value.map_err(|_| malformed())?;
    if !(scalar.least()..=greatest).contains(&value) {
        return Err(format!("{digits:.40} does not fit {scalar}"));
    }
    Ok((scalar, scalar.wrap(value)))
}
