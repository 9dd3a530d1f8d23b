//! What each player looks like, and what a bot says as a game goes on.

use bevy_egui::egui::{self, Color32, Rect, Ui};
use tiltyard_bulls::{Level, Side, Turn};

use super::board;
use super::bots::Choice;
use crate::game::kit::art::bodies;
use crate::game::kit::art::thumbnails::{Mood, Thumbnails};

pub const PERSON: &str = "knight";
const SCRIPT: &str = "wisp";

pub fn of_level(level: Level) -> &'static str {
    match level {
        Level::Random => "slime",
        Level::Beginner => "goblin",
        Level::Casual(_) => "shroom",
        Level::Consistent => "witch",
        Level::Optimal => "golem",
        Level::Master => "lich",
    }
}

/// The body for a bot, or with `None` for a person.
pub fn of_choice(choice: Option<&Choice>) -> &'static str {
    match choice {
        None => PERSON,
        Some(Choice::BuiltIn(level)) => of_level(*level),
        Some(Choice::Casual) => of_level(Level::Casual(0)),
        Some(Choice::Editor | Choice::File(_)) => SCRIPT,
    }
}

/// The body for an opponent that is not at this machine's keyboard.
pub fn of_rival(rival: Option<&tiltyard_bulls::Rival>) -> &'static str {
    match rival {
        Some(tiltyard_bulls::Rival::BuiltIn(level)) => of_level(*level),
        Some(tiltyard_bulls::Rival::Script { .. }) => SCRIPT,
        Some(tiltyard_bulls::Rival::Person) | None => PERSON,
    }
}

pub fn paint(
    ui: &Ui,
    thumbnails: &mut Thumbnails,
    rect: Rect,
    (body, mood): (&str, Mood),
    side: Side,
) {
    let color = board::color(side);
    ui.painter()
        .rect_filled(rect, 8.0, color.lerp_to_gamma(Color32::BLACK, 0.55));
    let texture = thumbnails.face(ui, bodies::named(body), mood, color);
    // The two sides face each other.
    let [left, right] = if side == Side::First {
        [0.0, 1.0]
    } else {
        [1.0, 0.0]
    };
    let uv = Rect::from_min_max(egui::pos2(left, 0.0), egui::pos2(right, 1.0));
    egui::Image::new(&texture)
        .uv(uv)
        .corner_radius(8)
        .paint_at(ui, rect);
}

/// How `side` takes the latest of these turns, and what it says. It goes only by the clues, which both can see.
pub fn reaction(turns: &[Turn], side: Side) -> (Mood, &'static str) {
    let Some(turn) = turns.last() else {
        return (Mood::Calm, "My secret is hidden. Your move.");
    };
    let [own, other] = [side, side.other()].map(|side| turn.clues[side]);
    let length = turn.guesses[side].digits().len() as u8;
    let is_near = |clue: tiltyard_bulls::Clue| {
        clue.bulls() + 1 >= length || clue.bulls() + clue.cows() == length
    };
    let (mood, lines) = match (is_near(own), is_near(other)) {
        (true, true) => (
            Mood::Worried,
            [
                "Neck and neck!",
                "It could go either way.",
                "One of us is about to have it.",
            ],
        ),
        (false, true) => (
            Mood::Worried,
            [
                "That was too close.",
                "Who told you that?",
                "Stay away from there!",
            ],
        ),
        (true, false) => (
            Mood::Pleased,
            ["I nearly have it.", "I can almost see it.", "Not long now."],
        ),
        _ if other.bulls() + other.cows() == 0 => (
            Mood::Pleased,
            ["Not one of those.", "Cold as the moat.", "Nothing at all!"],
        ),
        _ if own.bulls() + own.cows() == 0 => (
            Mood::Calm,
            [
                "I got nothing. That helps too.",
                "I can cross those out, then.",
                "Hm. I missed them all.",
            ],
        ),
        _ if other.bulls() > own.bulls() => (
            Mood::Worried,
            ["A lucky bull.", "Do not get used to it.", "That one stung."],
        ),
        _ => (
            Mood::Calm,
            ["Interesting.", "Let me think.", "Warmer, I believe."],
        ),
    };
    (mood, lines[turns.len() % lines.len()])
}
