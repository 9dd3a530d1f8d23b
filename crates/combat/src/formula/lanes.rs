//! Evaluates a formula for many warriors at once, applying each instruction to all of them (one per lane).
//!
//! Every value is an `f64`: text is encoded as a code larger than any number, and a missing field as NaN.
//! A non-finite result means the caller must fall back to [`Formula::evaluate`] for the number or the error.

use std::collections::HashMap;

use super::function::Function;
use super::{Expression, FieldPath, Formula, Operator, Term, Value, round_half_up};

/// The maximum number of values evaluated at once.
pub const LANES: usize = 128;
/// All field numbers are below this, and every text code is a multiple of it.
pub const LARGEST_NUMBER: f64 = 1e300;

/// Encodes field values as `f64`, giving each distinct text its own code.
#[derive(Clone, Default)]
pub struct Codes(HashMap<String, f64>);

impl Codes {
    pub fn of(&mut self, value: Option<Value>) -> f64 {
        match value {
            None => f64::NAN,
            Some(Value::Number(number)) => number,
            Some(Value::Rolled { value, .. }) => {
                self.of(Some(Value::Text(value.to_string().into())))
            }
            Some(Value::Text(text)) => {
                let next = LARGEST_NUMBER * (self.0.len() + 1) as f64;
                *self.0.entry(text.into_owned()).or_insert(next)
            }
        }
    }
}

/// The values of one input field: the same for all lanes, or one per lane.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Same(f64),
    Each(&'a [f64]),
}

/// A stack machine instruction. It pops its operands and pushes its result.
#[derive(Clone, Copy)]
enum Instruction {
    Constant(f64),
    Input(usize),
    /// Replaces text codes with NaN, and leaves numbers unchanged.
    Number,
    IsPresent,
    Negate,
    Not,
    Apply(Function),
    Binary(Operator),
    Min,
    Max,
    Choose,
}

/// The types that an expression may have in its context.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Number,
    NumberOrText,
}

#[derive(Clone)]
pub struct Program(Vec<Instruction>);

/// Scratch space for running a [`Program`]. Reuse it between runs to avoid allocating.
#[derive(Default)]
pub struct Stack(Vec<Operand>);

/// A stack entry. A value shared by all lanes is stored in `same`, so that it is computed only once.
struct Operand {
    same: Option<f64>,
    /// The value of each lane. Only meaningful when `same` is `None`.
    lanes: [f64; LANES],
}

struct Compiler<'a> {
    instructions: Vec<Instruction>,
    input_for: &'a dyn Fn(&FieldPath) -> usize,
    codes: &'a mut Codes,
}

impl Formula {
    /// Whether the formula has only what [`compile`](Self::compile) takes: no rolls, `let` or computed index.
    pub fn can_compile(&self) -> bool {
        self.expressions()
            .iter()
            .all(|expression| match expression.term {
                Term::Miss | Term::Indexed(_) | Term::Let(_) | Term::Named(_) => false,
                Term::Call(function, _) => !function.rolls() && !function.starts_afresh(),
                _ => true,
            })
    }

    /// Compiles the formula to stack instructions. `input_for` maps each field to its input index.
    pub fn compile(&self, input_for: &dyn Fn(&FieldPath) -> usize, codes: &mut Codes) -> Program {
        let mut compiler = Compiler {
            instructions: Vec::new(),
            input_for,
            codes,
        };
        compiler.add(&self.root, Wanted::Number);
        Program(compiler.instructions)
    }
}

impl Compiler<'_> {
    fn push(&mut self, instruction: Instruction) {
        self.instructions.push(instruction);
    }

    fn add(&mut self, expression: &Expression, wanted: Wanted) {
        match &expression.term {
            Term::Number(number) => self.push(Instruction::Constant(*number)),
            Term::Text(_) if wanted == Wanted::Number => self.push(Instruction::Constant(f64::NAN)),
            Term::Text(text) => {
                let code = self.codes.of(Some(Value::Text(text.into())));
                self.push(Instruction::Constant(code));
            }
            // Like any NaN, this sends the caller to the other evaluator.
            Term::Miss | Term::Indexed(_) | Term::Let(_) | Term::Named(_) => {
                self.push(Instruction::Constant(f64::NAN))
            }
            Term::Field(path, _) => {
                self.push(Instruction::Input((self.input_for)(path)));
                if wanted == Wanted::Number {
                    self.push(Instruction::Number);
                }
            }
            Term::Negate(operand) => {
                self.add(operand, Wanted::Number);
                self.push(Instruction::Negate);
            }
            Term::Not(operand) => {
                self.add(operand, Wanted::Number);
                self.push(Instruction::Not);
            }
            Term::Binary(Operator::Fallback, operands) => {
                self.add_first_present(vec![&operands[1], &operands[0]], wanted);
            }
            Term::Binary(operator, operands) => {
                let compares = matches!(operator, Operator::Equal | Operator::NotEqual);
                for operand in operands.iter() {
                    self.add(
                        operand,
                        if compares {
                            Wanted::NumberOrText
                        } else {
                            Wanted::Number
                        },
                    );
                }
                self.push(Instruction::Binary(*operator));
            }
            Term::Choice(parts) => {
                self.add(&parts[0], Wanted::Number);
                self.add(&parts[1], wanted);
                self.add(&parts[2], wanted);
                self.push(Instruction::Choose);
            }
            Term::Call(function, arguments) => self.add_call(*function, arguments),
        }
    }

    /// Compiles `x ?? y ?? z`. `alternatives` is in reverse order, with `x` last.
    fn add_first_present(&mut self, mut alternatives: Vec<&Expression>, wanted: Wanted) {
        let Some(first) = alternatives.pop() else {
            return;
        };
        match &first.term {
            Term::Binary(Operator::Fallback, operands) => {
                alternatives.extend(operands.iter().rev());
                self.add_first_present(alternatives, wanted);
            }
            Term::Field(..) if !alternatives.is_empty() => {
                self.add(first, Wanted::NumberOrText);
                self.push(Instruction::IsPresent);
                self.add(first, wanted);
                self.add_first_present(alternatives, wanted);
                self.push(Instruction::Choose);
            }
            _ => self.add(first, wanted),
        }
    }

    fn add_call(&mut self, function: Function, arguments: &[Expression]) {
        for (place, argument) in arguments.iter().enumerate() {
            self.add(argument, Wanted::Number);
            match (function, place) {
                (Function::Min | Function::Max | Function::Pow | Function::Clamp, 0) => {}
                (Function::Min, _) | (Function::Clamp, 2) => self.push(Instruction::Min),
                (Function::Max | Function::Clamp, _) => self.push(Instruction::Max),
                (Function::Pow, _) => self.push(Instruction::Binary(Operator::Power)),
                _ => self.push(Instruction::Apply(function)),
            }
        }
    }
}

impl Program {
    /// Evaluates the program into `results` (at most [`LANES`]), passing each value through `finish`.
    /// Inlined so that it is compiled with the caller's SIMD features.
    #[inline(always)]
    pub fn run<'a>(
        &self,
        input: impl Fn(usize) -> Input<'a>,
        stack: &mut Stack,
        finish: impl Fn(f64) -> f64,
        results: &mut [f64],
    ) {
        let count = results.len();
        let mut depth = 0;
        for &instruction in &self.0 {
            if let Instruction::Constant(_) | Instruction::Input(_) = instruction {
                depth += 1;
                if stack.0.len() < depth {
                    stack.0.push(Operand {
                        same: None,
                        lanes: [0.0; LANES],
                    });
                }
            }
            let (below, top) = stack.0[..depth].split_at_mut(depth - 1);
            let top = &mut top[0];
            match instruction {
                Instruction::Constant(number) => top.same = Some(number),
                Instruction::Input(index) => top.load(input(index)),
                Instruction::Number => {
                    top.map(count, |x| if x < LARGEST_NUMBER { x } else { f64::NAN })
                }
                Instruction::IsPresent => top.map(count, |x| f64::from(!x.is_nan())),
                Instruction::Negate => top.map(count, |x| -x),
                Instruction::Not => top.map(count, |x| f64::from(x == 0.0) + taint(x)),
                Instruction::Apply(function) => apply(function, top, count),
                Instruction::Binary(operator) => {
                    depth -= 1;
                    binary(
                        operator,
                        Pair {
                            left: &mut below[depth - 1],
                            right: top,
                            count,
                        },
                    );
                }
                Instruction::Min => {
                    depth -= 1;
                    Pair {
                        left: &mut below[depth - 1],
                        right: top,
                        count,
                    }
                    .checked(|x, y| if y < x { y } else { x });
                }
                Instruction::Max => {
                    depth -= 1;
                    Pair {
                        left: &mut below[depth - 1],
                        right: top,
                        count,
                    }
                    .checked(|x, y| if y > x { y } else { x });
                }
                Instruction::Choose => {
                    depth -= 2;
                    let (conditions, thens) = below.split_at_mut(depth);
                    let branches = thens[0].spread(count).iter().zip(&*top.spread(count));
                    for (x, (&then, &otherwise)) in
                        conditions[depth - 1].spread(count).iter_mut().zip(branches)
                    {
                        *x = taint(*x) + if *x == 0.0 { otherwise } else { then };
                    }
                }
            }
        }
        match stack.0[0].same {
            Some(value) => results.fill(finish(value)),
            None => {
                for (result, &value) in results.iter_mut().zip(&stack.0[0].lanes) {
                    *result = finish(value);
                }
            }
        }
    }
}

/// Returns 0 for a finite value and NaN otherwise. Adding it to a result propagates a failure.
#[inline(always)]
fn taint(value: f64) -> f64 {
    value * 0.0
}

impl Operand {
    #[inline(always)]
    fn load(&mut self, input: Input) {
        match input {
            Input::Same(value) => self.same = Some(value),
            Input::Each(values) => {
                self.same = None;
                self.lanes[..values.len()].copy_from_slice(values);
            }
        }
    }

    /// Returns one value per lane, first copying a shared value into every lane.
    #[inline(always)]
    fn spread(&mut self, count: usize) -> &mut [f64] {
        if let Some(value) = self.same.take() {
            self.lanes[..count].fill(value);
        }
        &mut self.lanes[..count]
    }

    #[inline(always)]
    fn map(&mut self, count: usize, change: impl Fn(f64) -> f64) {
        let values = match &mut self.same {
            Some(value) => std::slice::from_mut(value),
            None => &mut self.lanes[..count],
        };
        for value in values {
            *value = change(*value);
        }
    }
}

/// The operands of a binary operation. The result overwrites the left one.
struct Pair<'a> {
    left: &'a mut Operand,
    right: &'a Operand,
    count: usize,
}

impl Pair<'_> {
    #[inline(always)]
    fn combine(self, combine: impl Fn(f64, f64) -> f64) {
        let Self { left, right, count } = self;
        if let Some(y) = right.same {
            return left.map(count, |x| combine(x, y));
        }
        let lanes = left.lanes[..count].iter_mut().zip(&right.lanes);
        if let Some(x) = left.same.take() {
            for (result, &y) in lanes {
                *result = combine(x, y);
            }
        } else {
            for (x, &y) in lanes {
                *x = combine(*x, y);
            }
        }
    }

    /// Like `combine`, but gives NaN if an operand is not finite, for operations that would hide that.
    #[inline(always)]
    fn checked(self, combine: impl Fn(f64, f64) -> f64) {
        self.combine(|x, y| combine(x, y) + taint(x) + taint(y));
    }
}

#[inline(always)]
fn apply(function: Function, operand: &mut Operand, count: usize) {
    match function {
        Function::Floor => operand.map(count, f64::floor),
        Function::Ceil => operand.map(count, f64::ceil),
        Function::Round => operand.map(count, round_half_up),
        Function::Abs => operand.map(count, f64::abs),
        Function::Sqrt => operand.map(count, f64::sqrt),
        _ => operand.map(count, |_| f64::NAN),
    }
}

#[inline(always)]
fn binary(operator: Operator, pair: Pair) {
    match operator {
        Operator::Add => pair.combine(|x, y| x + y),
        Operator::Subtract => pair.combine(|x, y| x - y),
        Operator::Multiply => pair.combine(|x, y| x * y),
        Operator::Divide => pair.combine(|x, y| x / y + taint(y)),
        Operator::Remainder => pair.checked(|x, y| x % y),
        Operator::Power => pair.checked(f64::powf),
        Operator::Equal => pair.checked(|x, y| f64::from(x == y)),
        Operator::NotEqual => pair.checked(|x, y| f64::from(x != y)),
        Operator::Less => pair.checked(|x, y| f64::from(x < y)),
        Operator::LessOrEqual => pair.checked(|x, y| f64::from(x <= y)),
        Operator::Greater => pair.checked(|x, y| f64::from(x > y)),
        Operator::GreaterOrEqual => pair.checked(|x, y| f64::from(x >= y)),
        Operator::Or => pair.combine(|x, y| if x == 0.0 { y } else { x }),
        Operator::And => pair.combine(|x, y| if x == 0.0 { x } else { y + taint(x) }),
        Operator::Fallback => unreachable!("it is compiled to a choice"),
    }
}
