//! Parses a formula's tokens into an expression tree, by precedence climbing.

use std::ops::Range;

use tiltyard_util::wording::near_miss;

use super::function::Function;
use super::rolls::check_chance;
use super::tokens::Token;
use super::{
    DEEPEST, Expression, FieldPath, Formula, FormulaError, Operator, PathStep, Step, Term, tokens,
};

type Parsed = Result<Expression, FormulaError>;

/// Each left-associative operator's symbol and precedence. Higher binds more tightly.
pub(super) const BINARY_OPERATORS: [(&str, Operator, u8); 16] = [
    ("??", Operator::Fallback, 1),
    ("||", Operator::Or, 2),
    ("&&", Operator::And, 3),
    ("==", Operator::Equal, 4),
    ("===", Operator::Equal, 4),
    ("!=", Operator::NotEqual, 4),
    ("!==", Operator::NotEqual, 4),
    ("<", Operator::Less, 5),
    ("<=", Operator::LessOrEqual, 5),
    (">", Operator::Greater, 5),
    (">=", Operator::GreaterOrEqual, 5),
    ("+", Operator::Add, 6),
    ("-", Operator::Subtract, 6),
    ("*", Operator::Multiply, 7),
    ("/", Operator::Divide, 7),
    ("%", Operator::Remainder, 7),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Any bare name is a field, since a game may have one called `miss`.
    Fields,
    /// Fields start with `a.` or `b.`, which leaves `miss` and `d20` free.
    Rule,
}

pub(super) fn formula(text: &str, dialect: Dialect) -> Result<Formula, FormulaError> {
    let mut parser = Parser {
        text,
        dialect,
        tokens: tokens::split(text)?,
        next: 0,
        depth: 0,
        names: Vec::new(),
        fields: Vec::new(),
    };
    let root = parser.choice()?;
    parser.take(";");
    match parser.peek() {
        Token::End => Ok(Formula {
            root,
            fields: parser.fields,
        }),
        Token::Symbol(")") => Err(parser.error("this `)` closes nothing", "remove it")),
        _ => Err(parser.unexpected("an operator such as `+` or `*`")),
    }
}

fn binary_operator(token: Token) -> Option<(Operator, u8)> {
    let (_, operator, tightness) = BINARY_OPERATORS
        .into_iter()
        .find(|(symbol, ..)| token == Token::Symbol(symbol))?;
    Some((operator, tightness))
}

/// Refuses written numbers that a roll would silently round, or take for something else.
fn check_written(function: Function, arguments: &[Expression]) -> Result<(), FormulaError> {
    for argument in arguments {
        let written = match &argument.term {
            Term::Negate(operand) => &operand.term,
            term => term,
        };
        let &Term::Number(number) = written else {
            continue;
        };
        if function == Function::Chance && argument.term == *written {
            check_chance(number, &argument.span)?;
        }
        if matches!(function, Function::Dice | Function::Between) && number.fract() != 0.0 {
            let cause = format!(
                "`{}` rolls whole numbers, and this is a fraction",
                function.name()
            );
            let help = "roll whole numbers and divide, as in `between(80, 120) / 100`";
            return Err(FormulaError::new(argument.span.clone(), cause, help));
        }
    }
    Ok(())
}

struct Parser<'a> {
    text: &'a str,
    dialect: Dialect,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    /// The names of the `let`s in scope, outermost first.
    names: Vec<&'a str>,
    fields: Vec<(FieldPath, Range<usize>)>,
}

impl<'a> Parser<'a> {
    /// Parses what follows `let name`.
    fn definition(&mut self, start: usize, name: &'a str) -> Parsed {
        self.expect("=")?;
        let value = self.nested(Self::choice)?;
        self.expect(";")?;
        self.names.push(name);
        let body = self.nested(Self::choice)?;
        self.names.pop();
        Ok(self.since(start, Term::Let(Box::new([value, body]))))
    }

    fn choice(&mut self) -> Parsed {
        let start = self.start();
        if let [(Token::Name("let"), _), (Token::Name(name), _), ..] = self.tokens[self.next..] {
            self.next += 2;
            return self.definition(start, name);
        }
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
            let symbol = self.tokens[self.next].1.clone();
            self.next += 1;
            if operator == Operator::Remainder
                && matches!(
                    self.peek(),
                    Token::End | Token::Symbol(")" | "," | "*" | "/" | ":" | ";")
                )
            {
                return Err(FormulaError::new(
                    symbol,
                    "`%` gives a remainder, not a percentage",
                    "write a percentage as a fraction, such as `0.25`",
                ));
            }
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
            Token::Dice(count, sides) => self.dice(count, sides),
            Token::Name(name) if let Some(term) = self.word(name) => term,
            Token::Name(_) | Token::Symbol("[") => return self.field_or_call(),
            Token::Symbol("(") => return self.bracketed(),
            _ => return Err(self.unexpected("a number or a field")),
        };
        self.next += 1;
        Ok(self.since(start, term))
    }

    fn dice(&self, count: u32, sides: u32) -> Term {
        let number = |number: u32| Expression {
            term: Term::Number(number.into()),
            span: self.tokens[self.next].1.clone(),
        };
        Term::Call(Function::Dice, vec![number(count), number(sides)])
    }

    /// What the next token stands for, if it is a name that is neither a field nor a function.
    fn word(&self, name: &str) -> Option<Term> {
        if matches!(self.tokens[self.next + 1].0, Token::Symbol("." | "[" | "(")) {
            return None;
        }
        if let Some(depth) = self.names.iter().rposition(|known| *known == name) {
            return Some(Term::Named(depth));
        }
        match self.dialect {
            Dialect::Fields => None,
            Dialect::Rule if name == "miss" => Some(Term::Miss),
            Dialect::Rule => Some(self.dice(1, name.strip_prefix(['d', 'D'])?.parse().ok()?)),
        }
    }

    fn field(&mut self, start: usize, steps: Vec<PathStep>) -> Expression {
        let fixed = steps.iter().map(|step| match step {
            PathStep::Fixed(step) => Some(step.clone()),
            PathStep::Computed(_) => None,
        });
        let Some(path) = fixed.collect::<Option<_>>().map(FieldPath) else {
            return self.since(start, Term::Indexed(steps));
        };
        self.fields.push((path.clone(), start..self.end()));
        self.since(start, Term::Field(path, self.fields.len() - 1))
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
        let steps = self.path()?;
        if self.peek() != Token::Symbol("(") {
            return Ok(self.field(start, steps));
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
        check_written(function, &arguments)?;
        Ok(self.since(start, Term::Call(function, arguments)))
    }

    fn function(&self, span: Range<usize>) -> Result<Function, FormulaError> {
        let written = &self.text[span.clone()];
        let name = written.strip_prefix("Math.").unwrap_or(written);
        let known = Function::all()
            .into_iter()
            .find(|function| function.name() == name);
        known.ok_or_else(|| {
            let names = Function::all().map(Function::name);
            let help = match near_miss(name, names) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the functions are {}", names.join(", ")),
            };
            FormulaError::new(span, format!("there is no function `{written}`"), help)
        })
    }

    fn path(&mut self) -> Result<Vec<PathStep>, FormulaError> {
        let mut steps = Vec::new();
        loop {
            if self.take("[") {
                steps.push(self.subscript()?);
            } else if steps.is_empty() || self.take(".") {
                let Token::Name(name) = self.peek() else {
                    return Err(self.unexpected("a field's name"));
                };
                self.next += 1;
                steps.push(PathStep::Fixed(Step::Key(name.to_owned())));
            } else {
                return Ok(steps);
            }
        }
    }

    /// Parses the index, quoted key or formula after a `[`, and the closing `]`.
    fn subscript(&mut self) -> Result<PathStep, FormulaError> {
        let index = self.nested(Self::choice)?;
        let step = match index.term {
            Term::Number(place) if place.fract() == 0.0 => {
                PathStep::Fixed(Step::Index(place as usize))
            }
            Term::Text(key) => PathStep::Fixed(Step::Key(key)),
            _ => PathStep::Computed(index),
        };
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
            (Token::Symbol("="), _) => self.error("`=` cannot stand here", "compare with `==`"),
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
