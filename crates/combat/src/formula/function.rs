//! The functions that a formula may call.

use super::round_half_up;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Min,
    Max,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Pow,
    Clamp,
    Dice,
    Between,
    Chance,
    Roll,
    Mean,
}

/// Each function with its name and its parameters, in the order of the enum.
const SIGNATURES: [(Function, &str, &str); 14] = [
    (Function::Min, "min", "x, y"),
    (Function::Max, "max", "x, y"),
    (Function::Floor, "floor", "x"),
    (Function::Ceil, "ceil", "x"),
    (Function::Round, "round", "x"),
    (Function::Abs, "abs", "x"),
    (Function::Sqrt, "sqrt", "x"),
    (Function::Pow, "pow", "x, power"),
    (Function::Clamp, "clamp", "x, lowest, highest"),
    (Function::Dice, "dice", "count, sides"),
    (Function::Between, "between", "low, high"),
    (Function::Chance, "chance", "p"),
    (Function::Roll, "roll", "x"),
    (Function::Mean, "mean", "x"),
];

impl Function {
    pub fn all() -> [Self; 14] {
        SIGNATURES.map(|(function, ..)| function)
    }

    pub fn name(self) -> &'static str {
        SIGNATURES[self as usize].1
    }

    fn parameters(self) -> &'static str {
        SIGNATURES[self as usize].2
    }

    pub fn example(self) -> String {
        format!("{}({})", self.name(), self.parameters())
    }

    pub fn takes(self, count: usize) -> bool {
        match self {
            Self::Min | Self::Max => count >= 1,
            _ => count == self.parameters().split(',').count(),
        }
    }

    /// Whether each call is a new roll.
    pub fn rolls(self) -> bool {
        matches!(self, Self::Dice | Self::Between | Self::Chance | Self::Roll)
    }

    /// Whether its argument is rolled afresh, apart from the rest of the formula.
    pub fn starts_afresh(self) -> bool {
        matches!(self, Self::Roll | Self::Mean)
    }

    /// Calls a function that does not roll. The argument count must be one that [`takes`](Self::takes) accepts.
    pub fn apply(self, arguments: &[f64]) -> f64 {
        let first = arguments[0];
        match self {
            Self::Min => arguments.iter().copied().fold(first, f64::min),
            Self::Max => arguments.iter().copied().fold(first, f64::max),
            Self::Floor => first.floor(),
            Self::Ceil => first.ceil(),
            Self::Round => round_half_up(first),
            Self::Abs => first.abs(),
            Self::Sqrt => first.sqrt(),
            Self::Pow => first.powf(arguments[1]),
            // Not `f64::clamp`, which panics if the minimum exceeds the maximum.
            Self::Clamp => first.max(arguments[1]).min(arguments[2]),
            Self::Dice | Self::Between | Self::Chance | Self::Roll | Self::Mean => {
                unreachable!("the evaluator rolls these")
            }
        }
    }
}
