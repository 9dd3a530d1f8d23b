//! The Play tab: the rules, a choice of opponent, and then the game.

use bevy_egui::egui::{self, Align2, Sense, Ui, pos2, vec2};
use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::{Level, Rival, Rules, Side};
use tiltyard_files::Diagnostic;

use super::archive::Archive;
use super::board::Slots;
use super::bots::{Bots, Choice};
use super::live::Live;
use super::{board, commands, controls, faces, history, live, rules_page};
use crate::game::kit::art::thumbnails::Mood;
use crate::game::kit::settings::Minigame;
use crate::game::kit::ui::{theme, widgets};

const USUAL_NAMES: [&str; 2] = ["Player", "Guest"];

#[derive(Default)]
pub struct Play {
    pub live: Option<Live>,
    problem: Option<Diagnostic>,
    /// The latest game as it was when it began or resumed, for a rematch.
    latest: Option<Recording>,
    /// The opponent that the list last scrolled to.
    revealed: Option<usize>,
}

/// The names of the two human players, with defaults for blank names and a suffix for a duplicate.
pub fn names(choices: &Minigame) -> [String; 2] {
    let [first, second] = [0, 1].map(|place| match choices.names[place].trim() {
        "" => USUAL_NAMES[place].to_owned(),
        name => name.to_owned(),
    });
    let second = if first == second {
        format!("{second} (2)")
    } else {
        second
    };
    [first, second]
}

impl Play {
    pub fn follow(&mut self) {
        if let Some(live) = &mut self.live {
            live.follow();
        }
        // A local game only ends in an error if its bot fails to load or to resume.
        if let Some(live) = self.live.take_if(|live| matches!(live.ended, Some(Err(_)))) {
            self.problem = live.ended.and_then(Result::err);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bots: &mut Bots, archive: &Archive) {
        if let Some(live) = &mut self.live {
            live.show(ui, bots);
            return;
        }
        let [mut left, right] = controls::columns(ui.available_rect_before_wrap(), 0.5);
        if let Some(unfinished) = archive.unfinished() {
            let offer = controls::take_foot(&mut left, 60.0);
            controls::card(ui, offer, 12.0, |ui| offer_to_resume(ui, unfinished));
        }
        controls::card(ui, left, 18.0, |ui| {
            how_to_play(ui, bots.settings.minigame.rules)
        });
        controls::card(ui, right, 18.0, |ui| self.set_up(ui, bots));
    }

    fn set_up(&mut self, ui: &mut Ui, bots: &mut Bots) {
        ui.horizontal(|ui| {
            ui.heading("Your opponent");
            let add_file =
                |ui: &mut Ui| widgets::button(ui, "Bot file…", "Play a bot from a .js file");
            if widgets::right_aligned(ui, add_file).clicked() {
                bots.ask_for_file();
            }
        });
        let has_own_row = matches!(bots.settings.minigame.opponent, None | Some(Choice::Casual));
        let mut list = ui.available_rect_before_wrap();
        let foot = controls::take_foot(&mut list, if has_own_row { 170.0 } else { 136.0 });
        controls::inside(ui, list, |ui| {
            if let Some(problem) = &self.problem {
                controls::problem(ui, problem);
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            egui::ScrollArea::vertical()
                .id_salt("opponents")
                .auto_shrink(false)
                .show(ui, |ui| self.opponents(ui, bots));
        });
        controls::inside(ui, foot, |ui| terms(ui, &mut bots.settings.minigame));
    }

    fn opponents(&mut self, ui: &mut Ui, bots: &mut Bots) {
        let chosen = bots.settings.minigame.opponent.clone();
        let mut choices = vec![None];
        choices.extend(bots.choices().into_iter().map(Some));
        // The chosen file may be missing from the list if it was picked before a restart.
        if !choices.contains(&chosen) {
            choices.insert(0, chosen.clone());
        }
        for (place, choice) in choices.into_iter().enumerate() {
            let (name, about) = match &choice {
                Some(bot) => (bots.name(bot), bots.about(bot)),
                None => (
                    "Another person".to_owned(),
                    "At this machine, with both secrets hidden".to_owned(),
                ),
            };
            let row = controls::two_line_row(ui, &name, &about, choice == chosen);
            if choice == chosen && self.revealed.replace(place) != Some(place) {
                row.scroll_to_me(None);
            }
            let face =
                Align2::RIGHT_CENTER.align_size_within_rect(vec2(34.0, 34.0), row.rect.shrink(3.0));
            let look = (faces::of_choice(choice.as_ref()), Mood::Calm);
            faces::paint(ui, &mut bots.thumbnails, face, look, Side::Second);
            if row.clicked() {
                bots.settings.minigame.opponent = choice;
                self.problem = None;
            }
        }
    }

    pub fn begin(&mut self, bots: &Bots) {
        let choices = &bots.settings.minigame;
        let bot = choices
            .opponent
            .as_ref()
            .map(|choice| bots.contender(choice));
        let bot = match bot.transpose() {
            Ok(bot) => bot,
            Err(problem) => {
                self.problem = Some(problem);
                return;
            }
        };
        let [first, second] = names(choices);
        let players = [first, bot.as_ref().map_or(second, |bot| bot.name())];
        let people = [true, bot.is_none()];
        let rival = Rival::of(bot.as_ref());
        let game = live::new_game(players, choices.rules, people, rival, choices.locks_aids);
        self.start(game, bots);
    }

    pub fn rematch(&mut self, bots: &Bots) {
        let Some(latest) = self.latest.take() else {
            return;
        };
        let rival = latest.rival().cloned();
        let people = [true, rival == Some(Rival::Person)];
        let locks_aids = latest
            .saved_session
            .is_some_and(|session| session.aids_locked);
        self.start(
            live::new_game(latest.players, latest.rules, people, rival, locks_aids),
            bots,
        );
    }

    fn start(&mut self, mut game: Recording, bots: &Bots) {
        if let Some(session) = &mut game.saved_session {
            session.rules_name = bots
                .settings
                .minigame
                .name_of(game.rules)
                .map(str::to_owned);
        }
        self.resume(&game, bots);
    }

    pub fn resume(&mut self, game: &Recording, bots: &Bots) {
        self.latest = Some(game.clone());
        self.live = Live::resume(game, bots.bot_list.host.clone());
        self.problem = None;
    }
}

fn terms(ui: &mut Ui, choices: &mut Minigame) {
    match choices.opponent {
        Some(Choice::Casual) => skill_row(ui, &mut choices.casual_skill),
        None => {
            controls::text_row(ui, "Opponent", &mut choices.names[1], USUAL_NAMES[1]);
        }
        Some(_) => {}
    }
    controls::text_row(ui, "Play as", &mut choices.names[0], USUAL_NAMES[0]);
    let mut rules = choices.rules;
    rules_page::rows(ui, &mut rules, choices);
    choices.rules = rules;
    ui.horizontal(|ui| {
        widgets::checkbox(ui, &mut choices.locks_aids, "No hints")
            .on_hover_text("No hints and no count of codes, for a playtest");
        ui.add_space(8.0);
        commands::BEGIN
            .button()
            .lit(true)
            .width(ui.available_width())
            .show(ui);
    });
}

fn skill_row(ui: &mut Ui, skill: &mut u8) {
    const FIELD: f32 = 52.0;
    ui.horizontal(|ui| {
        let label = widgets::row_label(ui, "Skill", 64.0);
        let tip = "From about LEVEL1 at 0 to about LEVEL2 at 100";
        ui.spacing_mut().slider_width = ui.available_width() - FIELD - ui.spacing().item_spacing.x;
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            ui.add(egui::Slider::new(skill, 0..=Level::MOST_SKILL).show_value(false))
                .on_hover_text(tip);
        });
        widgets::number_field(ui, skill, 0..=Level::MOST_SKILL, FIELD).labelled_by(label.id);
    });
}

fn offer_to_resume(ui: &mut Ui, game: &Recording) {
    let [title, details] = history::describe(game);
    let room = ui.max_rect();
    for (offset, text, style) in [
        (
            -8.0,
            format!("Unfinished: {title}"),
            (theme::bold(13.5), theme::GOLD),
        ),
        (9.0, details, (theme::regular(12.0), theme::MUTED)),
    ] {
        let at = (room.left_center() + vec2(6.0, offset), Align2::LEFT_CENTER);
        controls::text(ui, at, &text, style, room.width() - 110.0);
    }
    widgets::right_aligned(ui, |ui| commands::RESUME.button().width(90.0).show(ui));
}

fn how_to_play(ui: &mut Ui, rules: Rules) {
    ui.heading("How to play");
    ui.spacing_mut().item_spacing.y = 10.0;
    let book = rules.codebook();
    ui.label(format!(
        "You each hide a code of {book}. Then you both guess at once, turn after turn."
    ));
    ui.label(
        "A bull is a right digit in the right place.\nA cow is a right digit in another place.",
    );
    let size = ((ui.available_height() - 150.0) / 4.0 - 10.0)
        .clamp(28.0, 44.0)
        .round();
    let examples = match (book.length(), book.repeats) {
        (3, false) => ["705", "123", "754", "705"],
        (3, true) => ["707", "123", "777", "707"],
        (_, false) => ["7058", "1234", "7543", "7058"],
        (_, true) => ["7057", "1234", "7774", "7057"],
    };
    let codes = examples.map(|text| book.parse(text).ok());
    for (index, code) in codes.into_iter().enumerate() {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), size), Sense::hover());
        let slots = Slots::new(book, row.left_center(), size);
        let mut left = slots.whole().right() + 16.0;
        let clue = match (code, codes[0]) {
            (Some(guess), Some(secret)) if index > 0 => Some(guess.clue(secret)),
            _ => None,
        };
        let (fill, ink) = match clue {
            None => (theme::PANEL, theme::ORANGE),
            Some(_) if code == codes[0] => (theme::GOLD, theme::WELL),
            Some(_) => (theme::RAISED, theme::TEXT),
        };
        board::code_tiles(ui, slots, code, fill, ink);
        if let Some(clue) = clue {
            left = board::pips(ui, pos2(left, row.center().y), book, clue, 6.5) + 14.0;
        }
        let caption = clue.map_or("If this is the secret…".to_owned(), |clue| {
            clue.to_string()
        });
        controls::text(
            ui,
            (pos2(left, row.center().y), Align2::LEFT_CENTER),
            &caption,
            (theme::regular(13.0), theme::MUTED),
            row.right() - left,
        );
    }
    ui.label("The first to guess right wins the round, and more rounds take the game.");
    ui.label(format!(
        "If you are both right on the same turn, {}. If neither is by turn {}, {}.",
        rules.dead_heat, rules.turns, rules.at_limit
    ));
}
