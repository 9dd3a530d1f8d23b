use tiltyard_files::Source;

use super::*;
use crate::RoundEffort;
use crate::code::code;

fn read(text: &str) -> Recording {
    Recording::read(&Source::from_text("game.json", text)).unwrap()
}

fn saved_game() -> Recording {
    read(include_str!("../../tests/data/saved-game-v1.json"))
}

#[test]
fn a_saved_game_counts_its_persons_decided_rounds_and_a_hinted_guess_is_no_slip() {
    let playtest = Playtest::of([&saved_game()]);
    let expected = Record {
        games: 1,
        unfinished: 1,
        rounds: 2,
        rounds_won: 2,
        rounds_tied: 0,
        guesses: 5,
        slips: 1,
        probes: 0,
        hints: 2,
        dead_heats: 1,
        turn_limits: 0,
        found_with: vec![1, 0, 0, 1],
        seconds: vec![2.0, 4.0, 8.0, 30.0, 1.0],
    };
    assert_eq!(expected.seconds_spread(), Some([1.0, 2.0, 4.0, 8.0, 30.0]));
    assert_eq!(playtest.players, [("=Ann".to_owned(), expected)]);
}

#[test]
fn a_saved_game_survives_another_save() {
    assert_eq!(read(&saved_game().to_json()), saved_game());
}

#[test]
fn matchups_part_by_opponent_and_rules_and_a_round_counts_once() {
    let bots = read(include_str!("../../tests/data/recording-v1.json"));
    let mut longer = saved_game();
    longer.games[0].game.rules.turns = 30;
    longer.seed += 1;
    let mut another = saved_game();
    another.seed += 2;
    let playtest = Playtest::of([&bots, &saved_game(), &longer, &another]);
    let lines: Vec<_> = playtest
        .matchups
        .iter()
        .map(|(matchup, record)| (matchup.player.as_str(), matchup.rules.turns, record.games))
        .collect();
    assert_eq!(
        lines,
        [
            ("=Ann", 4, 2),
            ("=Ann", 30, 1),
            ("LEVEL2", 30, 1),
            ("a.js", 30, 1)
        ]
    );
    assert_eq!(
        (playtest.games, playtest.rounds, playtest.dead_heats),
        (4, 9, 4)
    );
}

/// The saved game as it stood after its first round.
fn after_one_round() -> Recording {
    let mut earlier = saved_game();
    earlier.games[0].game.rounds.truncate(1);
    first_players_rounds(&mut earlier).truncate(1);
    earlier
}

fn first_players_rounds(saved: &mut Recording) -> &mut Vec<RoundEffort> {
    saved.saved_session.as_mut().unwrap().people[0]
        .as_mut()
        .unwrap()
}

#[test]
fn a_saved_game_counts_once_among_its_copies_and_earlier_states() {
    assert_eq!(
        Playtest::of([&after_one_round(), &saved_game(), &saved_game()]),
        Playtest::of([&saved_game()])
    );
}

#[test]
fn the_rounds_before_two_windows_parted_count_once() {
    let mut parted = after_one_round();
    first_players_rounds(&mut parted).push(RoundEffort {
        secret: code("590"),
        guesses: Vec::new(),
    });
    let playtest = Playtest::of([&parted, &saved_game()]);
    assert_eq!((playtest.games, playtest.rounds), (2, 2));
    assert_eq!(playtest.players[0].1.guesses, 5);
}
