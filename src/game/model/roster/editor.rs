//! Sliders and fields for the warrior on the active side.

use std::path::Path;

use bevy::prelude::{App, InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Key, Rect, RichText, Sense, Stroke, Ui, vec2};
use tiltyard_combat::{Band, Color, Look, Name, Percent, Stat, Warrior};
use tiltyard_roster::Draft;

use super::{TOPIC, own_numbers};
use crate::game::kit::art::bodies;
use crate::game::kit::art::look_picker::{LookPicker, PreviewWarrior};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::more;
use crate::game::kit::ui::focus::TabOrder;
use crate::game::kit::ui::stat_field::StatField;
use crate::game::kit::ui::{focus, theme, widgets};
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;
use crate::game::model::scores::Scores;
use crate::game::model::wardrobe;

pub const RENAME: Command = Command::new("Rename", Key::F2, "Rename this warrior").under(TOPIC);

const NAME: &str = "Name";
const NO_GROUP: &str = "No group";
const LOCK_WIDTH: f32 = 16.0;

/// The editor's text while it is being typed, which may not be a valid name yet.
#[derive(Resource, Default)]
pub struct Typing {
    name: String,
    /// The name and look from before the typing began.
    name_before: Option<(Name, Option<Look>)>,
    group: String,
    /// The warrior as this panel last left it, to detect changes made elsewhere.
    subject: Option<Warrior>,
    wants_name: bool,
    tab_order: TabOrder,
}

impl Typing {
    /// Focuses the name field and selects its text.
    pub fn start_renaming(&mut self) {
        self.wants_name = true;
    }

    /// Resets the text if the name or group changed elsewhere, so that it is not applied to the wrong warrior.
    fn follow(&mut self, warrior: &Warrior) {
        let is_same = |old: &Warrior| old.name == warrior.name && old.group == warrior.group;
        if !self.subject.as_ref().is_some_and(is_same) {
            self.name = warrior.name.to_string();
            self.name_before = None;
            self.group = warrior
                .group
                .as_ref()
                .map(Name::to_string)
                .unwrap_or_default();
        }
    }
}

pub fn add_commands(app: &mut App, scope: Scope) {
    app.add_command(RENAME, scope, |mut typing: ResMut<Typing>| {
        typing.start_renaming()
    });
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut roster_document: ResMut<RosterDocument>,
    mut lineup: ResMut<Lineup>,
    mut typing: ResMut<Typing>,
    mut looks: LookPicker,
    scores: Res<Scores>,
) {
    let draft = &mut roster_document.draft;
    let wants_name = std::mem::take(&mut typing.wants_name);
    ui.spacing_mut().item_spacing.y = 4.0;
    if let Some(before) = lineup.warrior(lineup.active, draft).cloned() {
        typing.follow(&before);
        let mut warrior = before.clone();
        if wants_name {
            typing.name = warrior.name.to_string();
            focus::select_all(ui, field_id(NAME));
        }
        typing.tab_order.follow_tab(ui);
        name_row(ui, &mut warrior, &mut typing, &lineup, draft, &mut looks);
        let mut fields = vec![field_id(NAME)];
        // Give each warrior its own widget ids, or a half-typed number would be applied to the next one.
        ui.push_id(lineup.member(lineup.active), |ui| {
            for stat in Stat::ALL {
                fields.extend(
                    ui.horizontal(|ui| stat_row(ui, &mut warrior, stat, &lineup, draft))
                        .inner,
                );
            }
            fields.extend(own_numbers::rows(ui, &mut warrior, draft));
            if !more::is_shown(ui) {
                return;
            }
            own_numbers::words(ui, &warrior);
            fields.push(
                ui.horizontal(|ui| group_row(ui, &mut warrior, &mut typing.group, draft))
                    .inner,
            );
            let band = lineup
                .member(lineup.active)
                .and_then(|id| scores.band(id, draft));
            let band = warrior
                .target
                .or(band)
                .unwrap_or(Band::around(Percent::HALF, draft.goals().band));
            ui.horizontal(|ui| target_row(ui, &mut warrior, band));
        });
        typing.tab_order = TabOrder(fields);
        typing.subject = Some(warrior.clone());
        if warrior != before {
            lineup.adjust(draft, warrior);
        }
        ui.add_space(4.0);
    }
    if !ui.input(|input| input.pointer.any_down()) && !ui.egui_wants_keyboard_input() {
        draft.end_gesture();
    }
}

fn field_id(hint: &str) -> egui::Id {
    egui::Id::new(("roster editor", hint))
}

fn name_row(
    ui: &mut Ui,
    warrior: &mut Warrior,
    typing: &mut Typing,
    lineup: &Lineup,
    draft: &Draft,
    looks: &mut LookPicker,
) {
    let side_color = theme::side_color(lineup.active);
    let field = ui.horizontal(|ui| {
        let member = lineup.member(lineup.active);
        let naming = |path: &Path| draft.picture_look(member?, path);
        let sitter = PreviewWarrior {
            name: warrior.name.as_str(),
            look: warrior.look.as_ref(),
            picture: member.and_then(|id| draft.picture_path(id)),
            naming: member.is_some().then_some(&naming),
            color: warrior.color.map(theme::color),
            usual_body: wardrobe::usual_body(warrior, draft),
        };
        warrior.look = looks.show(ui, &sitter);
        if more::is_shown(ui) {
            color_swatch(ui, warrior, side_color);
        }
        widgets::name_field(
            ui,
            field_id(NAME),
            &mut typing.name,
            warrior.name.as_str(),
            NAME,
            |field| field.font(theme::bold(14.0)).text_color(side_color),
        )
        .on_hover_text(RENAME.tip())
    });
    if lineup.member(lineup.active).is_none() {
        ui.label(widgets::muted("A guest. Duplicate puts it in the roster.").small());
    }
    // The last letters may come in the very frame that ends the typing.
    if !field.inner.has_focus() && !field.inner.changed() {
        typing.name_before = None;
        return;
    }
    let (before, look_before) = typing
        .name_before
        .get_or_insert_with(|| (warrior.name.clone(), warrior.look.clone()));
    let complaint = match Name::new(&typing.name) {
        Ok(name) if name == warrior.name => return,
        Ok(name) if draft.named(&name).is_some() => {
            // Revert, or the warrior would keep the duplicate name minus its last letter.
            warrior.name = before.clone();
            warrior.look = look_before.clone();
            format!("Another warrior is named {name}.")
        }
        Ok(name) => {
            if field.inner.changed() {
                let usual = wardrobe::usual_body(warrior, draft);
                let kept = bodies::lost_by_renaming(before.as_str(), name.as_str(), usual);
                warrior.look = look_before
                    .clone()
                    .or(kept.map(|body| Look::Body(body.name)));
                warrior.name = name;
            }
            return;
        }
        Err(error) => format!("Not yet: {error}."),
    };
    ui.label(RichText::new(complaint).small().color(theme::RED));
}

fn color_swatch(ui: &mut Ui, warrior: &mut Warrior, usual: egui::Color32) {
    let mut rgb = warrior
        .color
        .map_or([usual.r(), usual.g(), usual.b()], |color| color.0);
    ui.spacing_mut().interact_size = vec2(26.0, 26.0);
    let swatch = ui
        .color_edit_button_srgb(&mut rgb)
        .on_hover_text("Its colour. A right-click gives it its usual colour again");
    if swatch.changed() || swatch.secondary_clicked() {
        warrior.color = swatch.changed().then_some(Color(rgb));
    }
}

/// Draws one stat's controls. Returns the id of its number field, if that is editable.
fn stat_row(
    ui: &mut Ui,
    warrior: &mut Warrior,
    stat: Stat,
    lineup: &Lineup,
    draft: &Draft,
) -> Option<egui::Id> {
    let saved = lineup.member(lineup.active).and_then(|id| draft.saved(id));
    if !warrior.fixed.holds(stat) {
        return Some(stat_controls(ui, warrior, stat, saved));
    }
    let shown = ui.add_enabled_ui(false, |ui| {
        stat_controls(ui, &mut warrior.clone(), stat, saved)
    });
    let row = ui.interact(shown.response.rect, ui.id().with(stat), Sense::hover());
    row.on_hover_ui(|ui| {
        let reason = lineup
            .member(lineup.active)
            .and_then(|id| draft.why_fixed(id, stat));
        ui.label(reason.map_or("Locked by its file".to_owned(), |reason| {
            format!("Locked, since {reason}")
        }));
    });
    None
}

fn stat_controls(
    ui: &mut Ui,
    warrior: &mut Warrior,
    stat: Stat,
    saved: Option<&Warrior>,
) -> egui::Id {
    let mut value = warrior.stat(stat);
    let field = StatField {
        stat,
        value: &mut value,
        saved: saved.map(|saved| saved.stat(stat)),
    };
    let has_lock = more::is_shown(ui);
    let reserve = if has_lock {
        LOCK_WIDTH + ui.spacing().item_spacing.x
    } else {
        0.0
    };
    let field = field.slider_row(ui, reserve);
    warrior.set_stat(stat, value);
    if has_lock {
        lock(ui, warrior, stat);
    }
    field.id
}

fn lock(ui: &mut Ui, warrior: &mut Warrior, stat: Stat) {
    let is_locked = warrior.all_locks().holds(stat);
    let (rect, response) = ui.allocate_exact_size(vec2(LOCK_WIDTH, 24.0), Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(
            egui::WidgetType::Checkbox,
            true,
            is_locked,
            format!("Lock {stat}"),
        )
    });
    let color = if is_locked {
        theme::GOLD
    } else if response.hovered() {
        theme::TEXT
    } else {
        theme::MUTED.gamma_multiply(0.55)
    };
    let shackle = rect.center() + vec2(if is_locked { 0.0 } else { 4.0 }, -3.0);
    ui.painter()
        .with_clip_rect(rect.expand(3.0).with_max_y(rect.center().y))
        .rect_stroke(
            Rect::from_center_size(shackle + vec2(0.0, 2.0), vec2(7.0, 11.0)),
            4,
            Stroke::new(1.5, color),
            egui::StrokeKind::Middle,
        );
    ui.painter().rect_filled(
        Rect::from_center_size(rect.center() + vec2(0.0, 3.0), vec2(11.0, 8.0)),
        2,
        color,
    );
    let tip = if warrior.feeding.holds(stat) {
        "Another stat is worked out from it, so rebalancing leaves it alone"
    } else if is_locked {
        "Locked: rebalancing leaves it alone"
    } else {
        "Lock it, so that rebalancing leaves it alone"
    };
    if response.on_hover_text(tip).clicked() && !warrior.feeding.holds(stat) {
        warrior.locked.set(stat, !is_locked);
    }
}

fn group_row(ui: &mut Ui, warrior: &mut Warrior, typed: &mut String, draft: &Draft) -> egui::Id {
    widgets::row_label(ui, "Group", 54.0);
    widgets::right_aligned(ui, |ui| {
        ui.add_enabled_ui(!draft.base().has_hero_list(), |ui| {
widgets::checkbox(ui, &mut warrior.is_hero, "Hero")
.on_hover_text("One of the player's characters. With heroes, only heroes against monsters are scored")
.on_disabled_hover_text("The heroes have a list of their own");
});
        group_field(ui, warrior, typed)
    })
}

fn group_field(ui: &mut Ui, warrior: &mut Warrior, typed: &mut String) -> egui::Id {
    let field = widgets::name_field(
        ui,
        field_id(NO_GROUP),
        typed,
        warrior.group.as_ref().map_or("", Name::as_str),
        NO_GROUP,
        |field| field.margin(vec2(8.0, 3.0)),
    );
    let field = field.on_hover_text("Warriors are scored against the others of their group");
    if field.changed() {
        warrior.group = Name::new(typed).ok();
    }
    field.id
}

fn target_row(ui: &mut Ui, warrior: &mut Warrior, band: Band) {
    widgets::row_label(ui, "Target", 54.0);
    let mut has_target = warrior.target.is_some();
    let toggle = widgets::checkbox(ui, &mut has_target, "")
        .on_hover_text("Give it a score range of its own, as for a boss");
    widgets::name_control(ui, &toggle, "Own target");
    let mut low = band.low.get();
    let mut high = band.high.get();
    ui.add_enabled_ui(has_target, |ui| {
        widgets::number_field(ui, &mut low, 0.0..=100.0, 44.0)
            .on_hover_text("The lowest score it should have");
        ui.label(widgets::muted("to"));
        // Typing "100" passes through 1, which must not drag the other end down.
        widgets::number_field(ui, &mut high, low..=100.0, 44.0)
            .on_hover_text("The highest score it should have");
        ui.label(widgets::muted("%"));
    });
    warrior.target = if has_target {
        Band::new(low, high.max(low))
    } else {
        None
    };
}
