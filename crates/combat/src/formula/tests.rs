use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::strategies::seeded;

fn compute(text: &str) -> Result<f64, FormulaError> {
    let field = |path: &FieldPath| match path.to_string().as_str() {
        "stats.hp" => Some(Value::Number(14.0)),
        "params[2]" => Some(Value::Number(6.0)),
        "zero" => Some(Value::Number(0.0)),
        "kind" => Some(Value::Text("Cavalry".into())),
        _ => None,
    };
    Formula::parse(text)?.evaluate(&field)
}

#[test]
fn formulas_give_what_a_designer_would_work_out() {
    for (text, expected) in [
        ("1 + 2 * 3 - 4 / 2", 5.0),
        ("10 - 3 - 2", 5.0),
        ("2 ^ 3 ^ 2", 512.0),
        ("-2 ^ 2", -4.0),
        ("2 ^ -1 * 4", 2.0),
        ("(1 + 2) * .5e1", 15.0),
        ("stats.hp * params[2]", 84.0),
        ("stats['hp'] + mean(2d5) + 1_000", 1020.0),
        ("kind == \"Cavalry\" ? 2 : 1", 2.0),
        ("kind != 'Cavalry' ? 1 : zero ? 2 : 3", 3.0),
        ("1 < 2 && 2 <= 2 && !(1 > 2) && 3 >= 3", 1.0),
        ("zero || 7", 7.0),
        ("zero && 1 / zero", 0.0),
        ("armor ?? shield ?? 4", 4.0),
        ("(zero ?? 4) + (armor * 2 ?? 1)", 1.0),
        ("Math.max(1, 5, 3) + min(2, 1)", 6.0),
        ("floor(2.7) + ceil(2.1) + round(2.5) + abs(-1)", 9.0),
        ("round(0.285 * 100)", 29.0),
        ("sqrt(16) + pow(2, 3) + clamp(50, 0, 10)", 22.0),
    ] {
        assert_eq!(compute(text), Ok(expected), "{text}");
    }
}

#[test]
fn an_error_points_at_its_cause() {
    for (text, blamed, phrase) in [
        ("1 + flor(2)", "flor", "did you mean `floor`?"),
        ("1 + armor", "armor", "armor ?? 0"),
        ("4 / (zero * 2)", "zero * 2", "divides by zero"),
        ("kind * 2", "kind", "not a number"),
        ("sqrt(-1)", "sqrt(-1)", "no value"),
        ("9 ^ 999", "9 ^ 999", "too large"),
        ("max(1, (2)", "(", "never closed"),
        ("1 +", "", "ends too soon"),
        ("2 stats", "stats", "an operator"),
        ("2hp", "2hp", "multiply with `*`"),
        ("zero = 1", "=", "`==`"),
        ("clamp(1, 2)", "clamp(1, 2)", "clamp(x, lowest, highest)"),
        ("(1 / zero) ?? 2", "zero", "divides by zero"),
    ] {
        let error = compute(text).unwrap_err();
        assert_eq!(&text[error.span.clone()], blamed, "{text}");
        let message = format!("{}: {}", error.cause, error.help);
        assert!(message.contains(phrase), "{text}: {message}");
    }
}

#[test]
fn the_limits_are_exact() {
    let nested = |depth: usize| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(compute(&nested(64)), Ok(1.0));
    assert!(compute(&nested(65)).unwrap_err().cause.contains("64 deep"));
    let longest = format!("{}10", "1+".repeat(499));
    assert_eq!(compute(&longest), Ok(509.0));
    assert!(compute(&(longest + "0")).is_err());
}

#[test]
fn a_path_is_shown_as_a_formula_that_finds_it() {
    for (key, shown) in [
        ("maxHp", "maxHp"),
        ("Sp. Atk", "sp_atk"),
        ("#3", "#3"),
        ("Crit %", "['Crit %']"),
        ("2nd", "['2nd']"),
    ] {
        assert_eq!(FieldPath::of_key(key).to_string(), shown);
        assert!(Formula::parse(shown).unwrap().as_path().is_some());
    }
}

fn hostile_formula() -> impl Strategy<Value = String> {
    let pieces = "1 0 1e308 2d0 e- . , ( ) [ ] ? : ?? - ! ^ / * == && ' é 龍 # zero kind stats.hp clamp( Math.";
    let pieces: Vec<&str> = pieces.split(' ').collect();
    prop_oneof![
        4 => prop::collection::vec(select(pieces), 0..9).prop_map(|pieces| pieces.concat()),
        1 => any::<Vec<u8>>().prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
    ]
}

proptest! {
    #![proptest_config(seeded(30_000))]

    #[test]
    fn any_text_gives_a_finite_number_or_an_error_within_it(text in hostile_formula()) {
        match compute(&text) {
            Ok(number) => prop_assert!(number.is_finite()),
            Err(error) => prop_assert!(text.get(error.span).is_some()),
        }
    }
}
