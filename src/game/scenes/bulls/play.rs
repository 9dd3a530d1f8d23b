//! The Play tab: the rules, a choice of opponent, and then the game.

use bevy_egui::egui::{self, Align2, Sense, Ui, pos2, vec2};

use super::{
    board,
    bots::{Bots, Choice},
    commands, controls,
    live::Live,
    session::Session,
};
use crate::{
    bulls::{AtLimit, Code, Rules},
    files::Diagnostic,
    game::kit::ui::{theme, widgets},
};

#[derive(Default)]
pub struct Play {
    pub opponent: Choice,
    rules: Rules,
    pub live: Option<Live>,
    problem: Option<Diagnostic>,
}

impl Play {
    pub fn follow(&mut self) {
        if let Some(live) = &mut self.live {
            live.follow();
        }
        // Here, only a bot that does not load ends a game with no result.
        if let Some(live) = self.live.take_if(|live| matches!(live.ended, Some(Err(_)))) {
            self.problem = live.ended.and_then(Result::err);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bots: &mut Bots) {
        if let Some(live) = &mut self.live {
            live.show(ui, &mut bots.shelf.counts_codes);
            return;
        }
        let [left, right] = controls::columns(ui.available_rect_before_wrap(), 0.5);
        controls::card(ui, left, 18.0, |ui| how_to_play(ui, self.rules));
        controls::card(ui, right, 18.0, |ui| self.set_up(ui, bots));
    }

    fn set_up(&mut self, ui: &mut Ui, bots: &mut Bots) {
        ui.horizontal(|ui| {
            ui.heading("Your opponent");
            if widgets::right_aligned(ui, |ui| {
                widgets::button(ui, "Bot file…", "Play a bot from a .js file")
            })
            .clicked()
            {
                bots.ask_for_file();
            }
        });
        let mut list = ui.available_rect_before_wrap();
        let foot = controls::take_foot(&mut list, 112.0);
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
        controls::inside(ui, foot, |ui| {
            controls::rules_rows(ui, &mut self.rules);
            ui.add_space(8.0);
            commands::BEGIN
                .button()
                .lit(true)
                .width(ui.available_width())
                .show(ui);
        });
    }

    fn opponents(&mut self, ui: &mut Ui, bots: &Bots) {
        for choice in bots.choices() {
            let name = bots.name(&choice);
            let is_chosen = choice == self.opponent;
            let row = widgets::list_row(ui, &name, 42.0, is_chosen);
            let left = row.rect.left_center() + vec2(14.0, 0.0);
            let width = row.rect.width() - 24.0;
            let ink = if is_chosen {
                theme::ORANGE
            } else {
                theme::TEXT
            };
            for (offset, text, font, ink) in [
                (-8.0, &name, theme::bold(13.5), ink),
                (
                    9.0,
                    &bots.about(&choice),
                    theme::regular(12.0),
                    theme::MUTED,
                ),
            ] {
                let line = widgets::elided(ui.painter(), text, font, ink, width);
                widgets::paint_galley(
                    ui.painter(),
                    left + vec2(0.0, offset),
                    Align2::LEFT_CENTER,
                    line,
                );
            }
            if is_chosen {
                ui.painter().rect_filled(
                    row.rect
                        .shrink2(vec2(0.0, 6.0))
                        .with_max_x(row.rect.left() + 3.0),
                    2.0,
                    theme::ORANGE,
                );
            }
            if row.clicked() {
                self.opponent = choice;
                self.problem = None;
            }
        }
    }

    pub fn begin(&mut self, bots: &Bots) {
        self.problem = self.start(bots).err();
    }

    fn start(&mut self, bots: &Bots) -> Result<(), Diagnostic> {
        let opponent = bots.contender(&self.opponent)?;
        let host = bots.shelf.host.clone();
        let rules = self.rules;
        let name = opponent.name();
        let session =
            Session::start(move |line| line.play_here(&opponent, &host, rules, rand::random()));
        self.live.insert(Live::new(session, None)).seat(name, rules);
        Ok(())
    }
}

fn how_to_play(ui: &mut Ui, rules: Rules) {
    ui.heading("How to play");
    ui.spacing_mut().item_spacing.y = 10.0;
    let at_limit = if rules.at_limit == AtLimit::Larger {
        "the larger secret wins too"
    } else {
        "the round is a tie"
    };
    ui.label(
        "You each hide a code of 3 different digits. Then you both guess at once, turn after turn.",
    );
    ui.label(
        "A bull is a right digit in the right place.\nA cow is a right digit in another place.",
    );
    let size = ((ui.available_height() - 150.0) / 4.0 - 10.0)
        .clamp(28.0, 44.0)
        .round();
    let codes =
        [[7, 0, 5], [1, 2, 3], [7, 5, 4], [7, 0, 5]].map(|digits| Code::from_digits(&digits).ok());
    for (index, code) in codes.into_iter().enumerate() {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), size), Sense::hover());
        let slots = board::slots(row.left_center(), size);
        let mut left = slots[2].right() + 16.0;
        let clue = code
            .zip(codes[0])
            .filter(|_| index > 0)
            .map(|(guess, secret)| guess.clue(secret));
        let (fill, ink) = match clue {
            None => (theme::PANEL, theme::ORANGE),
            Some(clue) if clue.bulls() == 3 => (theme::GOLD, theme::WELL),
            Some(_) => (theme::RAISED, theme::TEXT),
        };
        board::code_tiles(ui, slots, code, fill, ink);
        if let Some(clue) = clue {
            left = board::pips(ui, pos2(left, row.center().y), clue, 6.5) + 14.0;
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
        "If you are both right on the same turn, the larger secret wins. If neither is by turn {}, {at_limit}.",
        rules.turns
    ));
}
