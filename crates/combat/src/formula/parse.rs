//! Parses a formula's tokens into an expression tree, by precedence climbing.

use std::ops::Range;

use tiltyard_util::wording::near_miss;

use super::evaluate::Function;
use super::tokens::Token;
use super::{DEEPEST, Expression, FieldPath, FormulaError, Operator, Step, Term, tokens};

type Parsed = Result<Expression, FormulaError>;

pub(super) fn expression(text: &str) -> Parsed {
    let mut parser = Parser {
        text,
        tokens: tokens::split(text)?,
        next: 0,
        depth: 0,
    };
    let expression = parser.choice()?;
    match parser.peek() {
        Token::End => Ok(expression),
        Token::Symbol(")") => Err(parser.error("this `)` closes nothing", "remove it")),
        _ => Err(parser.unexpected("an operator such as `+` or `*`")),
    }
}

/// The left-associative operator for `token`, with its precedence. Higher binds more tightly.
fn binary_operator(token: Token) -> Option<(Operator, u8)> {
    let Token::Symbol(symbol) = token else {
        return None;
    };
    Some(match symbol {
        "??" => (Operator::Fallback, 1),
        "||" => (Operator::Or, 2),
        "&&" => (Operator::And, 3),
        "==" | "===" => (Operator::Equal, 4),
        "!=" | "!==" => (Operator::NotEqual, 4),
        "<" => (Operator::Less, 5),
        "<=" => (Operator::LessOrEqual, 5),
        ">" => (Operator::Greater, 5),
        ">=" => (Operator::GreaterOrEqual, 5),
        "+" => (Operator::Add, 6),
        "-" => (Operator::Subtract, 6),
        "*" => (Operator::Multiply, 7),
        "/" => (Operator::Divide, 7),
        _ => return None,
    })
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn choice(&mut self) -> Parsed {
        let start = self.start();
        let condition = self.binary(0)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let then = self.nested(Self::choice)?;
        self.expect(":")?;
        let otherwise = self.nested(Self::choice)?;
        Ok(self.since(start, Term::Choice(Box::new([condition, then, otherwise]))))
    }

    /// Parses operands joined by operators whose precedence is above `looser`.
    fn binary(&mut self, looser: u8) -> Parsed {
        let start = self.start();
        let mut left = self.unary()?;
        while let Some((operator, tightness)) = binary_operator(self.peek())
            && tightness > looser
        {
            self.next += 1;
            let right = self.binary(tightness)?;
            left = self.since(start, Term::Binary(operator, Box::new([left, right])));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed {
        let start = self.start();
        if self.take("-") {
            let operand = self.nested(Self::unary)?;
            Ok(self.since(start, Term::Negate(Box::new(operand))))
        } else if self.take("!") {
            let operand = self.nested(Self::unary)?;
            Ok(self.since(start, Term::Not(Box::new(operand))))
        } else if self.take("+") {
            self.nested(Self::unary)
        } else {
            self.power()
        }
    }

    fn power(&mut self) -> Parsed {
        let start = self.start();
        let base = self.operand()?;
        if !self.take("^") && !self.take("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::unary)?;
        let term = Term::Binary(Operator::Power, Box::new([base, exponent]));
        Ok(self.since(start, term))
    }

    fn operand(&mut self) -> Parsed {
        let start = self.start();
        let term = match self.peek() {
            Token::Number(number) => Term::Number(number),
            Token::Text(text) => Term::Text(text.to_owned()),
            Token::Name("true") => Term::Number(1.0),
            Token::Name("false") => Term::Number(0.0),
            Token::Name(_) | Token::Symbol("[") => return self.field_or_call(),
            Token::Symbol("(") => return self.bracketed(),
            _ => return Err(self.unexpected("a number or a field")),
        };
        self.next += 1;
        Ok(self.since(start, term))
    }

    fn bracketed(&mut self) -> Parsed {
        let open = self.start();
        self.next += 1;
        let inner = self.nested(Self::choice)?;
        self.close_bracket(open)?;
        Ok(inner)
    }

    fn field_or_call(&mut self) -> Parsed {
        let start = self.start();
        let path = self.path()?;
        if self.peek() != Token::Symbol("(") {
            return Ok(self.since(start, Term::Field(path)));
        }
        let function = self.function(start..self.end())?;
        let open = self.start();
        self.next += 1;
        let mut arguments = vec![self.nested(Self::choice)?];
        while self.take(",") {
            arguments.push(self.nested(Self::choice)?);
        }
        self.close_bracket(open)?;
        if !function.takes(arguments.len()) {
            return Err(FormulaError::new(
                start..self.end(),
                format!("`{}` has the wrong number of values", function.name()),
                format!("write it as `{}`", function.example()),
            ));
        }
        Ok(self.since(start, Term::Call(function, arguments)))
    }

    fn function(&self, span: Range<usize>) -> Result<Function, FormulaError> {
        let written = &self.text[span.clone()];
        let name = written.strip_prefix("Math.").unwrap_or(written);
        let known = Function::ALL
            .into_iter()
            .find(|function| function.name() == name);
        known.ok_or_else(|| {
            let names = Function::ALL.map(Function::name);
            let help = match near_miss(name, names) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the functions are {}", names.join(", ")),
            };
            FormulaError::new(span, format!("there is no function `{written}`"), help)
        })
    }

    fn path(&mut self) -> Result<FieldPath, FormulaError> {
        let mut steps = Vec::new();
        loop {
            if self.take("[") {
                steps.push(self.subscript()?);
            } else if steps.is_empty() || self.take(".") {
                let Token::Name(name) = self.peek() else {
                    return Err(self.unexpected("a field's name"));
                };
                self.next += 1;
                steps.push(Step::Key(name.to_owned()));
            } else {
                return Ok(FieldPath(steps));
            }
        }
    }

    /// Parses the index or quoted key after a `[`, and the closing `]`.
    fn subscript(&mut self) -> Result<Step, FormulaError> {
        let step = match self.peek() {
            Token::Number(index) if index.fract() == 0.0 => Step::Index(index as usize),
            Token::Text(key) => Step::Key(key.to_owned()),
            _ => return Err(self.unexpected("a position counted from 0")),
        };
        self.next += 1;
        self.expect("]")?;
        Ok(step)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == DEEPEST {
            return Err(self.error("the formula nests more than 64 deep", "simplify it"));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn close_bracket(&mut self, open: usize) -> Result<(), FormulaError> {
        if self.peek() == Token::End {
            return Err(FormulaError::new(
                open..open + 1,
                "this `(` is never closed",
                "add its `)`",
            ));
        }
        self.expect(")")
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    /// Where the next token starts.
    fn start(&self) -> usize {
        self.tokens[self.next].1.start
    }

    /// Where the last token taken ends.
    fn end(&self) -> usize {
        self.tokens[self.next - 1].1.end
    }

    fn take(&mut self, symbol: &'static str) -> bool {
        let is_next = self.peek() == Token::Symbol(symbol);
        if is_next {
            self.next += 1;
        }
        is_next
    }

    fn expect(&mut self, symbol: &'static str) -> Result<(), FormulaError> {
        if self.take(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{symbol}`")))
        }
    }

    fn since(&self, start: usize, term: Term) -> Expression {
        Expression {
            term,
            span: start..self.end(),
        }
    }

    fn unexpected(&self, wanted: &str) -> FormulaError {
        let help = format!("put {wanted} here");
        match &self.tokens[self.next] {
            (Token::End, _) if self.next == 0 => self.error("the formula is empty", help),
            (Token::End, _) => self.error("the formula ends too soon", help),
            (Token::Text(_), _) => self.error("text cannot stand here", help),
            (_, span) => {
                let cause = format!("`{}` cannot stand here", &self.text[span.clone()]);
                self.error(cause, help)
            }
        }
    }

    fn error(&self, cause: impl Into<String>, help: impl Into<String>) -> FormulaError {
        FormulaError::new(self.tokens[self.next].1.clone(), cause, help)
    }
}
