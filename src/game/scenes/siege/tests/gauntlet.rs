//! Tests that the ECS gauntlet matches a chain of predicted duels.

use std::sync::Arc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_combat::strategies::{fighter, plain_moment, rules, seeded};
use tiltyard_combat::{FieldValue, Gauntlet, GauntletEnd, Name, Rules, Stat, Thousandths, Warrior};
use tiltyard_roster::Origin;
use tiltyard_roster::siege::{Row, Rows};

use super::{siege_scene, start_with};
use crate::game::fight::{CurrentFight, Health};
use crate::game::kit::playback::Speed;
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::roster_document::RosterDocument;
use crate::game::scenes::siege::foot::SiegeEditor;
use crate::game::scenes::siege::siege_document::SiegeDocument;
use crate::game::testing::{frame, speed};

/// After each second from 0, the hero's health and the monsters defeated. `None` if the rules give no answer.
fn chain_of_duels(
    hero: &Warrior,
    monsters: &[&Warrior],
    rules: &Rules,
) -> Option<(Vec<(Thousandths, usize)>, GauntletEnd)> {
    let mut health = hero.stats.health();
    let mut seconds = vec![(health, 0)];
    for (defeated, monster) in monsters.iter().enumerate() {
        let attacks = [
            rules.attack(hero, *monster).ok()?,
            rules.attack(*monster, hero).ok()?,
        ];
        let mut healths = [health, monster.stats.health()];
        let mut strikes = [1, 1];
        for second in 1.. {
            while !healths.contains(&Thousandths::ZERO) {
                let moments = [0, 1]
                    .map(|slot| plain_moment(attacks[slot].interval.seconds(), strikes[slot]));
                let next = moments[0].min(moments[1]);
                if next > 1000 * second {
                    break;
                }
                for slot in (0..2).filter(|&slot| moments[slot] == next) {
                    healths[1 - slot] = healths[1 - slot].less(attacks[slot].damage.most());
                    strikes[slot] += 1;
                }
            }
            health = healths[0];
            let has_won = healths[1] == Thousandths::ZERO;
            seconds.push((health, defeated + usize::from(has_won)));
            if health == Thousandths::ZERO {
                return Some((seconds, GauntletEnd::Falls));
            } else if has_won {
                break;
            } else if second == rules.time_limit {
                return Some((seconds, GauntletEnd::TimesOut));
            }
        }
    }
    Some((seconds, GauntletEnd::Survives))
}

/// The warriors as a roster file, including the custom fields that the rules may read.
pub(super) fn roster_text<'a>(warriors: impl Iterator<Item = &'a Warrior>) -> String {
    let mut text = String::new();
    for (place, warrior) in warriors.enumerate() {
        let [health, defense, offense] = Stat::ALL.map(|stat| warrior.stat(stat));
        let offense = if offense.dice.is_some() {
            format!("\"{offense}\"")
        } else {
            offense.to_string()
        };
        text +=
            &format!("(name: \"W{place}\", hp: {health}, defense: {defense}, offense: {offense}");
        for (key, value) in warrior.fields.iter() {
            let key = key.to_string().to_lowercase().replace(' ', "_");
            match value {
                FieldValue::Number(number) => text += &format!(", {key}: {number}"),
                FieldValue::Text(word) => text += &format!(", {key}: {word:?}"),
                _ => {}
            }
        }
        text += "),\n";
    }
    format!("[{text}]")
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_ecs_and_the_closed_form_equal_a_chain_of_duels_after_any_seek(
        rules in rules(),
        hero in fighter(),
        vigour in prop_oneof![Just(1_u32), 2..3000_u32],
        squads in vec((fighter(), 1..4_u32, 0..3_u8), 1..5),
        frames in vec((speed(), 0..700_u64, prop::option::weighted(0.3, 0.0..1.1), prop::bool::weighted(0.1)), 0..25),
    ) {
        let hero = hero.with_stats(hero.stats.with(Stat::Health, (hero.stats.health() * vigour).min(1_000_000.into())));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("roster.ron");
        std::fs::write(&path, roster_text([&hero].into_iter().chain(squads.iter().map(|(foe, ..)| foe)))).unwrap();
        let mut app = start_with(Origin::Disk(path), "1 1 1");
        let roster = Arc::clone(app.world().resource::<RosterDocument>().draft.warriors());
        let (hero, foes) = roster.split_first().unwrap();
        let row = |(foe, &(_, count, wave)): (&Warrior, &(Warrior, u32, u8))| {
            let mut row = Row::new(Some(foe.name.clone()), None);
            row.count = count;
            row.wave = Name::new(&wave.to_string()).ok();
            row
        };
        app.world_mut().resource_mut::<SiegeDocument>().edit(|outline| {
            outline.party = vec![hero.name.clone()];
            outline.rows = Rows::numbered(foes.iter().zip(&squads).map(row));
        });
        app.world_mut().resource_mut::<SiegeEditor>().is_gauntlet = true;
        app.world_mut().resource_mut::<ActiveRules>().rules = rules.clone();
        frame(&mut app, Duration::ZERO);

        let monsters: Vec<&Warrior> = foes.iter().zip(&squads).flat_map(|(foe, &(_, count, _))| std::iter::repeat_n(foe, count as usize)).collect();
        let Some((seconds, end)) = chain_of_duels(hero, &monsters, &rules) else {
            prop_assert!(siege_scene(&mut app).playable().is_none());
            return Ok(());
        };
        let length = seconds.len() as u64 - 1;
        let Gauntlet { end: foretold, defeated, health_left, seconds: lasts, .. } = siege_scene(&mut app).playable().unwrap().course.as_ref().unwrap().result;
        prop_assert_eq!((foretold, (health_left, defeated as usize), lasts), (end, seconds[length as usize], length));
        let to_the_end = std::iter::repeat_n((Speed::Fit, 500, None, false), 40);
        for (speed, milliseconds, seek, steps) in frames.into_iter().chain(to_the_end) {
            let playback = &mut siege_scene(&mut app).playback;
            playback.speed = speed;
            playback.is_paused = false;
            if let Some(share) = seek {
                playback.seek((length as f64 * share) as u64);
            }
            if steps {
                playback.step();
            }
            frame(&mut app, Duration::from_millis(milliseconds));
            let health = app.world().get::<Health>(app.world().resource::<CurrentFight>().fighters[0]).unwrap().0;
            let siege_scene = siege_scene(&mut app);
            let now = siege_scene.playback.position;
            prop_assert_eq!((health, siege_scene.front), seconds[now as usize]);
            prop_assert_eq!(siege_scene.end, (now == length).then_some(end));
        }
        prop_assert!(siege_scene(&mut app).playback.is_over);
    }
}
