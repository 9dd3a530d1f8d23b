//! Inputs for the property tests, which are seeded so that every run tries the same cases.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::formula::FieldPath;
use crate::{
    FieldKey, FieldValue, Name, Outcome, RuleKind, Rules, Side, Stat, StatBlock, StatValue,
    Targeting, Thousandths, Warrior,
};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x7117),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Generates stats: boundary values, fights near the time limit, close fights, and arbitrary values.
pub fn stats() -> impl Strategy<Value = StatBlock> {
    let health = prop_oneof![
        select(
            &[
                1, 2, 999, 1000, 1001, 2000, 999_000, 999_001, 999_999, 1_000_000
            ][..]
        ),
        1..400_u32,
        1..=1_000_000_u32
    ];
    let force = || prop_oneof![select(&[0, 1, 2, 999, 1000][..]), 0..40_u32, 0..=1000_u32];
    (health, force(), force()).prop_map(|stats| StatBlock::whole(stats.into()))
}

/// Generates names with characters that are awkward in RON, CSV or Windows-1252.
pub fn name() -> impl Strategy<Value = Name> {
    let pieces = [
        "Ann", "é", "\"", "\\", ",", ";", " ", "//", "/*", ")", "=", "'", "-", "7", "龍", "🐉",
        "#", "\\u{41}",
    ];
    prop::collection::vec(select(pieces.to_vec()), 1..6)
        .prop_filter_map("blank", |pieces| Name::new(&pieces.concat()).ok())
}

pub fn warriors(stats: &[StatBlock]) -> Vec<Warrior> {
    stats
        .iter()
        .enumerate()
        .map(|(index, &stats)| Warrior::new(Name::new(&format!("W{index}")).unwrap(), stats))
        .collect()
}

/// Generates a warrior with an attack speed, and usually a level and a text `kind`.
pub fn fighter() -> impl Strategy<Value = Warrior> {
    let speed = select(&[0.01, 0.3, 0.5, 1.0, 1.5, 3.0, 7.0, 100.0][..]);
    let level = prop::option::weighted(0.8, 0..4_u32);
    let kind = prop::option::weighted(0.9, select(&["Foot", "Horse"][..]));
    let small = (1..300_u32, 0..6_u32, 3..12_u32).prop_map(|stats| StatBlock::whole(stats.into()));
    (prop_oneof![stats(), small], speed, level, kind).prop_map(|(stats, speed, level, kind)| {
        let fields = [
            ("hp", Some(FieldValue::Stat(Stat::Health))),
            ("Attack Speed", Some(FieldValue::Number(speed))),
            ("level", level.map(|level| FieldValue::Number(level.into()))),
            ("kind", kind.map(|kind| FieldValue::Text(kind.into()))),
        ];
        let keyed = fields
            .into_iter()
            .filter_map(|(key, value)| Some((FieldKey::new(FieldPath::of_key(key)), value?)));
        Warrior {
            fields: keyed.collect(),
            ..Warrior::new(Name::new("W").unwrap(), stats)
        }
    })
}

/// Generates a formula over the fields of a [`fighter`]. It may fail to evaluate for some pairs.
fn formula() -> impl Strategy<Value = String> {
    let leaves = [
        "a.offense",
        "a.atk",
        "b.defense",
        "b.def",
        "a.hp",
        "b.health",
        "b.offense",
        "a.attack_speed",
        "b.attack_speed",
        "(a.level ?? 2)",
        "(b.rank ?? b.level ?? 1)",
        "(a.level * 2 ?? 1)",
        "b.level",
        "((a.kind ?? 0) == b.kind)",
        "((b.kind ?? \"Foot\") != \"Horse\")",
        "((a.kind ?? 0) ? 2 : 3)",
        "0",
        "1",
        "2",
        "0.1",
        "100",
        "3.5",
    ];
    let shapes = [
        "(X + Y)",
        "(X - Y)",
        "(X * Y)",
        "(X / Y)",
        "(X / (1 + abs(Y)))",
        "(X ^ min(Y, 2))",
        "min(X, Y, Z)",
        "max(X, Y)",
        "clamp(X, Y, Z)",
        "floor(X / 3)",
        "ceil(X * 0.1)",
        "round(X / 2)",
        "sqrt(X)",
        "pow(X, 2)",
        "(-X)",
        "(!X)",
        "(X < Y ? Y : Z)",
        "(X <= Y)",
        "(X > Y || Z)",
        "(X >= Y && Z)",
        "(X == Y)",
        "(X % 7)",
    ];
    select(leaves.to_vec())
        .prop_map(String::from)
        .prop_recursive(3, 12, 3, move |inner| {
            let operands = [inner.clone(), inner.clone(), inner];
            (select(shapes.to_vec()), operands).prop_map(|(shape, [x, y, z])| {
                shape.replace('X', &x).replace('Y', &y).replace('Z', &z)
            })
        })
}

/// Generates rules: the default, common formulas or random ones, with varied intervals and time limits.
pub fn rules() -> impl Strategy<Value = Rules> {
    let usual = |texts: &[&'static str]| select(texts.to_vec()).prop_map(String::from);
    let damage = prop_oneof![
        usual(&[
            "a.offense - b.defense",
            "a.offense * 100 / (100 + b.defense)",
            "30 - abs(a.offense - 8) * 5 - b.defense",
            "a.hp / 10"
        ]),
        formula(),
        formula().prop_map(|term| format!("a.offense / 3 + {term}")),
    ];
    let interval = prop_oneof![
        3 => usual(&["1", "1 / a.attack_speed", "a.attack_speed", "0.01", "2.5", "1000", "1 + b.defense / 7"]),
        1 => formula().prop_map(|term| format!("clamp({term}, 0.01, 9)")),
        1 => formula().prop_map(|term| format!("1 + abs({term}) / 1000")),
    ];
    let time_limit = prop_oneof![select(&[1, 2, 1000, 10_000][..]), 1..60_u32];
    let any = (damage, interval, time_limit).prop_map(|(damage, interval, time_limit)| {
        let mut rules = Rules::default();
        rules.time_limit = time_limit;
        rules
            .with(RuleKind::Damage, &damage)
            .unwrap()
            .with(RuleKind::Interval, &interval)
            .unwrap()
    });
    prop_oneof![1 => Just(Rules::default()), 9 => any]
}

/// Generates a warrior with small stats, whose offense may be a fraction, dice or a range.
pub fn rolling_fighter() -> impl Strategy<Value = Warrior> {
    let offense = prop_oneof![
        select(&["1d4", "1d6+1", "2d4", "(1d3+1)*2", "1d4-2"][..])
            .prop_map(|dice| StatValue::of_dice(dice).unwrap()),
        (1..4_u8).prop_map(|low| StatValue::between(low.into(), 6.0).unwrap()),
        (1..13_i64).prop_map(|halves| Thousandths(500 * halves).into()),
    ];
    (
        fighter(),
        1..24_u32,
        0..3_u32,
        offense,
        select(&[0.4, 0.7, 1.0, 1.25, 3.0][..]),
    )
        .prop_map(|(mut warrior, health, defense, offense, speed)| {
            warrior.stats = StatBlock::whole([health, defense, 0]);
            warrior.set_stat(Stat::Offense, offense);
            warrior
                .fields
                .set_number(&FieldKey::new(FieldPath::of_key("Attack Speed")), speed);
            warrior
        })
}

/// Generates rules that roll, with any mix of turn order, several blows, regeneration and targeting.
pub fn rolling_rules() -> impl Strategy<Value = Rules> {
    let formulas = [
        select(
            &[
                "a.offense - b.defense",
                "chance(0.7) ? max(1, a.offense - b.defense) : miss",
                "let r = 1d20; r == 20 ? a.offense + roll(a.offense) : r > 1 && r + 2 >= 9 + b.defense ? a.offense : miss",
                "a.offense * (chance(0.25) ? 1.5 : 1) - b.defense",
                "between(0, 3) + 1d2 % 2",
                "1d3 + mean(2d6) - b.defense",
            ][..],
        ),
        select(&["1", "1", "1 / a.attack_speed", "0.5 + b.defense / 3"][..]),
        select(&["1", "1", "1 + (a.defense > 1)"][..]),
        select(&["0", "0", "a.attack_speed", "1d3 + a.defense"][..]),
        select(&["0", "0", "a.defense", "0.5"][..]),
    ];
    let targeting = [select(&Targeting::ALL[..]), select(&Targeting::ALL[..])];
    (formulas, targeting, select(&[2, 7, 25][..])).prop_map(|(formulas, targeting, time_limit)| {
        let with = |rules: Rules, (kind, text)| rules.with(kind, text).unwrap();
        let mut rules = RuleKind::ALL
            .into_iter()
            .zip(formulas)
            .fold(Rules::default(), with);
        rules.targeting = targeting;
        rules.time_limit = time_limit;
        rules
    })
}

/// When strike number `strike` lands, in thousandths of a second, as the manual gives it.
pub fn plain_moment(seconds: f64, strike: u32) -> u32 {
    (f64::from(strike) * seconds * 1000.0 + 0.5 + 1e-6).floor() as u32
}

/// Simulates a duel of fixed blows, one by one. Returns the healths after each second, starting at 0, and the outcome.
pub fn play_out(pair: [&Warrior; 2], rules: &Rules) -> Option<(Vec<[Thousandths; 2]>, Outcome)> {
    let attacks = [
        rules.attack(pair[0], pair[1]).ok()?,
        rules.attack(pair[1], pair[0]).ok()?,
    ];
    let mut healths = pair.map(|warrior| warrior.stats.health());
    let mut strikes = [1, 1];
    let mut seconds = vec![healths];
    for second in 1..=rules.time_limit {
        while !healths.contains(&Thousandths::ZERO) {
            let moments = Side::BOTH
                .map(|side| plain_moment(attacks[side].interval.seconds(), strikes[side]));
            let next = moments[0].min(moments[1]);
            if next > second * 1000 {
                break;
            }
            for side in Side::BOTH.into_iter().filter(|&side| moments[side] == next) {
                healths[side.other()] = healths[side.other()].less(attacks[side].damage.most());
                strikes[side] += 1;
            }
        }
        seconds.push(healths);
        match healths.map(|health| health.0) {
            [0, 0] => return Some((seconds, Outcome::DoubleKnockout)),
            [0, _] => return Some((seconds, Outcome::Defeat(Side::First))),
            [_, 0] => return Some((seconds, Outcome::Defeat(Side::Second))),
            _ => {}
        }
    }
    Some((seconds, Outcome::TimeOut))
}
