//! The Online tab: host or join, wait for the other side, and play.

use bevy_egui::egui::{self, RichText, Ui, vec2};
use tiltyard_bulls::Rules;
use tiltyard_bulls::online::{
    DEFAULT_PORT, Lobby, OnlineError, Party, Table, Timeouts, random_code,
};
use tiltyard_files::Diagnostic;

use super::bots::{Bots, Choice};
use super::controls::text_row;
use super::live::Live;
use super::session::{Line, News, Session};
use super::{controls, live};
use crate::game::kit::ui::{theme, widgets};

/// The details that a host gives the other player so that they can join.
struct Invitation {
    address: String,
    code: String,
    reach: &'static str,
}

pub struct Online {
    /// The bot that plays for the user, if one does.
    pub bot: Option<Choice>,
    name: String,
    pub rules: Rules,
    opens_to_network: bool,
    pub port: u16,
    host_code: String,
    address: String,
    join_code: String,
    invitation: Option<Invitation>,
    pub live: Option<Live>,
    problem: Option<Diagnostic>,
}

impl Default for Online {
    fn default() -> Self {
        Self {
            bot: None,
            name: String::new(),
            rules: Rules {
                rounds: 3,
                ..Rules::STANDARD
            },
            opens_to_network: false,
            port: DEFAULT_PORT,
            host_code: random_code(),
            address: String::new(),
            join_code: String::new(),
            invitation: None,
            live: None,
            problem: None,
        }
    }
}

/// Shows a wide button at the bottom of a card. Returns `true` if it was clicked.
fn foot_button(ui: &mut Ui, label: &str, tip: &str) -> bool {
    ui.add_space((ui.available_height() - theme::CONTROL_HEIGHT).max(0.0));
    widgets::sized_toggle(ui, label, true, tip, ui.available_width()).clicked()
}

impl Online {
    pub fn follow(&mut self) {
        if let Some(live) = &mut self.live {
            live.follow();
        }
        if let Some(live) = self
            .live
            .take_if(|live| !live.is_seated && live.ended.is_some())
        {
            self.problem = live.ended.and_then(Result::err);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bots: &mut Bots) {
        let room = ui.available_rect_before_wrap();
        let leaves = match &mut self.live {
            Some(live) if live.is_seated => {
                return live.show(ui, bots);
            }
            Some(live) => controls::card(ui, room, 18.0, |ui| {
                waiting(ui, self.invitation.as_ref(), live.note.as_deref())
            }),
            None => return self.set_up(ui, bots),
        };
        if leaves {
            self.live = None;
        }
    }

    fn set_up(&mut self, ui: &mut Ui, bots: &mut Bots) {
        let room = ui.available_rect_before_wrap();
        let (top, mut rest) = room.split_top_bottom_at_y(room.top() + 64.0);
        let foot = controls::take_foot(&mut rest, 48.0);
        ui.painter().rect_filled(top, 8.0, theme::WELL);
        let [who, name] = controls::columns(top, 0.5).map(|half| half.shrink2(vec2(18.0, 18.0)));
        controls::inside(ui, who, |ui| {
            ui.horizontal(|ui| {
                widgets::row_label(ui, "Player", 64.0);
                bots.menu(
                    ui,
                    "Who plays your side",
                    &mut self.bot,
                    Some("Me, by hand"),
                    ui.available_width(),
                );
            })
        });
        let usual_name = self.bot.as_ref().map_or_else(
            || super::play::names(&bots.settings.minigame)[0].clone(),
            |bot| bots.name(bot),
        );
        controls::inside(ui, name, |ui| {
            text_row(ui, "Known as", &mut self.name, &usual_name)
        });
        let name = if self.name.trim().is_empty() {
            usual_name
        } else {
            self.name.clone()
        };
        let [left, right] = controls::columns(rest.with_min_y(rest.top() + controls::GAP), 0.5);
        if controls::card(ui, left, 18.0, |ui| self.host_card(ui, bots)) {
            self.problem = self.host(bots, name.clone()).err();
        }
        if controls::card(ui, right, 18.0, |ui| self.join_card(ui)) {
            self.problem = self.join(bots, name).err();
        }
        controls::inside(ui, foot.with_min_y(foot.top() + 6.0), |ui| {
            match &self.problem {
            Some(problem) => { ui.vertical_centered(|ui| controls::problem(ui, problem)); }
            None => controls::centred_label(ui, widgets::muted(
                "Secrets and guesses are sealed before they are shown, and every clue is checked, so a lie forfeits the game.\n\
                 A bot's code never leaves your machine. The connection is not encrypted.",
            ).size(12.5)),
        }
        });
    }

    fn host_card(&mut self, ui: &mut Ui, bots: &Bots) -> bool {
        ui.heading("Host a game");
        ui.label(widgets::muted(
            "You set the rules, and pass on an address and a code.",
        ));
        ui.add_space(6.0);
        super::rules_page::rows(ui, &mut self.rules, &bots.settings.minigame);
        text_row(ui, "Code", &mut self.host_code, "Random, if left empty");
        ui.horizontal(|ui| {
            let label = widgets::row_label(ui, "Port", 64.0);
            ui.add_sized([70.0, 26.0], egui::DragValue::new(&mut self.port))
                .on_hover_text("0 picks any free port")
                .labelled_by(label.id);
            ui.add_space(8.0);
            widgets::checkbox(ui, &mut self.opens_to_network, "Open to my network")
                .on_hover_text("Let other computers join. Otherwise only this one can");
        });
        let reach = if self.opens_to_network {
            "Any computer that can reach this port may connect, and needs the code to play."
        } else {
            "Only this computer can reach the game."
        };
        ui.label(widgets::muted(reach).size(12.5));
        foot_button(ui, "Host", "Wait for someone to join")
    }

    fn join_card(&mut self, ui: &mut Ui) -> bool {
        ui.heading("Join a game");
        ui.label(widgets::muted("Ask the host for the address and the code."));
        ui.add_space(6.0);
        text_row(
            ui,
            "Address",
            &mut self.address,
            &format!("Such as 127.0.0.1:{DEFAULT_PORT}"),
        ) | text_row(ui, "Join code", &mut self.join_code, "")
            | foot_button(ui, "Join", "Connect to the host (Enter, in either field)")
    }

    fn host(&mut self, bots: &Bots, name: String) -> Result<(), Diagnostic> {
        let address = format!(
            "{}:{}",
            if self.opens_to_network {
                "0.0.0.0"
            } else {
                "127.0.0.1"
            },
            self.port
        );
        let is_usual = !self.opens_to_network && self.port == DEFAULT_PORT;
        let lobby = Lobby::open((!is_usual).then_some(&address))?;
        let code = if self.host_code.trim().is_empty() {
            random_code()
        } else {
            self.host_code.clone()
        };
        self.invitation = Some(Invitation {
            address: lobby.address.to_string(),
            code: code.clone(),
            reach: lobby.reach(),
        });
        let rules = self.rules;
        self.meet(bots, name, code, move |party, line| {
            lobby.wait(party, rules, &line.cancel, |note| {
                line.tell(News::Note(note))
            })
        })
    }

    fn join(&mut self, bots: &Bots, name: String) -> Result<(), Diagnostic> {
        let address = self.address.trim().to_owned();
        if address.is_empty() {
            return Err(Diagnostic::new(
                "",
                "there is no address to join",
                "type the one that the host was shown",
            ));
        }
        self.invitation = None;
        self.meet(bots, name, self.join_code.clone(), move |party, line| {
            party.join(&address, &line.cancel)
        })
    }

    fn meet(
        &mut self,
        bots: &Bots,
        name: String,
        join_code: String,
        find_table: impl FnOnce(&Party, &Line) -> Result<Table, OnlineError> + Send + 'static,
    ) -> Result<(), Diagnostic> {
        let bot = self
            .bot
            .as_ref()
            .map(|choice| bots.contender(choice))
            .transpose()?;
        let first = bot
            .as_ref()
            .map_or(name.trim().to_owned(), |bot| bot.name());
        let people = [bot.is_none(), false];
        let locks_aids = bots.settings.minigame.locks_aids;
        let game = live::new_game([first, String::new()], self.rules, people, None, locks_aids);
        let host = bots.bot_list.host.clone();
        let party = Party {
            name,
            join_code,
            timeouts: Timeouts::default(),
        };
        let rules = self.rules;
        let session = Session::start(move |line| {
            let player = bot
                .as_ref()
                .map(|bot| bot.tried_out(rules, &host, &line.cancel))
                .transpose()?;
            line.play_online(find_table(&party, line)?, bot.zip(player))
        });
        self.live = Live::new(session, &game);
        Ok(())
    }
}

/// Shows the screen for waiting or connecting. Returns `true` if the user cancels.
fn waiting(ui: &mut Ui, invitation: Option<&Invitation>, note: Option<&str>) -> bool {
    ui.add_space(
        (ui.available_height() / 2.0 - if invitation.is_some() { 140.0 } else { 50.0 }).max(0.0),
    );
    let heading = if invitation.is_some() {
        "Waiting for someone to join"
    } else {
        "Connecting…"
    };
    controls::centred_label(ui, widgets::strong(heading, 19.0, theme::TEXT));
    if let Some(Invitation {
        address,
        code,
        reach,
    }) = invitation
    {
        controls::centred_label(ui, widgets::muted(*reach));
        ui.add_space(14.0);
        for (label, value) in [("Address", address), ("Join code", code)] {
            controls::centred_row(ui, 420.0, |ui| {
                ui.set_height(44.0);
                widgets::row_label(ui, label, 76.0);
                let (rect, _) = ui.allocate_exact_size(vec2(266.0, 44.0), egui::Sense::hover());
                ui.painter().rect_filled(rect, theme::RADIUS, theme::PANEL);
                controls::text(
                    ui,
                    (rect.center(), egui::Align2::CENTER_CENTER),
                    value,
                    (theme::bold(21.0), theme::GOLD),
                    250.0,
                );
                if widgets::sized_toggle(ui, "Copy", false, &format!("Copy {value}"), 66.0)
                    .clicked()
                {
                    ui.copy_text(value.clone());
                }
            });
        }
        ui.add_space(8.0);
        controls::centred_label(ui, RichText::new(note.unwrap_or(" ")).color(theme::ORANGE));
    }
    ui.add_space(8.0);
    controls::centred_row(ui, 90.0, |ui| {
        widgets::sized_toggle(ui, "Cancel", false, "Stop waiting", 90.0).clicked()
    })
}
