//! Beside the siege: the picker, the attack power, and the table of monsters.

use bevy::prelude::{InMut, MessageWriter, Res, ResMut, Resource};
use bevy_egui::egui::{self, Align2, Rect, Ui, vec2};

use super::assault::{Assault, Forecast};
use super::dialogs::{Dialog, Dialogs};
use super::plan::{Plan, SiegeChoice};
use super::scene::{Effects, Front};
use crate::combat::{ATTACK_POWER, Warrior};
use crate::game::roster::{Lineup, Workshop};
use crate::game::shell::guard::{Document, Guard, Intent, Save};
use crate::game::shell::opening::Opening;
use crate::game::ui::chart::short;
use crate::game::ui::{keys, theme, widgets};
use crate::wording::{counted, grouped};

const ROW: f32 = 22.0;

#[derive(Resource, Default)]
pub struct View {
    /// The attacks to finish within. `None` until it is set, which stands for today's total.
    budget: Option<u64>,
    /// The monster that the table last scrolled to.
    followed: usize,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    (mut plan, mut assault, mut view): (ResMut<Plan>, ResMut<Assault>, ResMut<View>),
    (mut dialogs, mut guard, mut saves): (ResMut<Dialogs>, ResMut<Guard>, MessageWriter<Save>),
    (lineup, workshop): (Res<Lineup>, Res<Workshop>),
    effects: Res<Effects>,
) {
    let name = format!(
        "{}{}",
        plan.choice.name(),
        if plan.is_unsaved() {
            "  • unsaved"
        } else {
            ""
        }
    );
    let picker = egui::ComboBox::from_id_salt("sieges")
        .width(ui.available_width())
        .truncate()
        .selected_text(name)
        .show_ui(ui, |ui| {
            for choice in SiegeChoice::shelf() {
                if ui
                    .selectable_label(choice.name() == plan.choice.name(), choice.name())
                    .clicked()
                {
                    guard.request(Intent::Open(Opening::Siege(choice)));
                }
            }
        });
    ui.accesskit_node_builder(picker.response.id, |node| node.set_label("Sieges"));
    picker
        .response
        .on_hover_text("The sieges in assets/sieges, or the built-in ones");
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = widgets::share_of_row(ui, 4);
        for (label, tip, dialog) in [
            ("Paste", "Type or paste a siege", Dialog::Paste),
            ("Random", "Roll a horde from a seed", Dialog::Horde),
        ] {
            if widgets::sized_toggle(ui, label, false, tip, width).clicked() {
                dialogs.open = Some(dialog);
            }
        }
        ui.add_enabled_ui(plan.file.is_some(), |ui| {
            if widgets::action(ui, "Save as", &keys::SAVE_AS, false, width) {
                plan.ask_where();
            }
            if widgets::action(ui, "Save", &keys::SAVE, plan.is_unsaved(), width) {
                saves.write(Save(Document::Siege));
            }
        });
    });
    let Assault {
        forecast: Some(forecast),
        playback,
        front,
        ..
    } = &mut *assault
    else {
        return;
    };
    ui.separator();
    power(
        ui,
        &mut plan.power,
        forecast,
        &mut view.budget,
        lineup.warrior(lineup.active, &workshop.draft),
    );
    ui.separator();

    let stepped = [
        (keys::NEXT, *front + 1),
        (keys::PREVIOUS, front.saturating_sub(1)),
    ]
    .into_iter()
    .find(|(key, _)| key.pressed(ui));
    if let Some(monster) = table(ui, forecast, effects.front, &mut view.followed)
        .or(stepped.map(|(_, monster)| monster))
    {
        playback.seek(forecast.attacks_before(monster.min(forecast.count())));
    }
}

fn power(
    ui: &mut Ui,
    power: &mut u32,
    forecast: &Forecast,
    budget: &mut Option<u64>,
    warrior: Option<&Warrior>,
) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.horizontal(|ui| widgets::slider_row(ui, "Power", power, ATTACK_POWER, 0.0));
    let mut offer = |ui: &mut Ui, text: String, offered: Option<u32>| {
        ui.horizontal(|ui| {
            widgets::right_aligned(ui, |ui| {
                if let Some(offered) = offered {
                    let button = ui.add_enabled(
                        offered != *power,
                        egui::Button::new(format!("Use {offered}")),
                    );
                    if button
                        .on_hover_text(format!(
                            "Attack power {offered} takes {}",
                            counted(forecast.total_at(offered), "attack")
                        ))
                        .clicked()
                    {
                        *power = offered;
                    }
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(widgets::muted(text)).truncate())
                });
            })
        });
    };
    if let Some(Warrior { name, stats, .. }) = warrior {
        offer(
            ui,
            format!("{name}'s offense"),
            Some(stats.offense()).filter(|&offense| offense > 0),
        );
    }
    match forecast.next_saving() {
        Some(next) => offer(
            ui,
            format!(
                "Next saving: −{}",
                short(forecast.total() - forecast.total_at(next))
            ),
            Some(next),
        ),
        None => offer(ui, "No power saves another attack".into(), None),
    }
    let mut within = budget.unwrap_or(forecast.total());
    ui.horizontal(|ui| {
        let label = ui.label(widgets::muted("Finish within"));
        let width = ui.available_width() - 54.0;
        if widgets::number_field(ui, &mut within, 1..=10_000_000_000, width)
            .labelled_by(label.id)
            .on_hover_text("Click and type a number of attacks")
            .changed()
        {
            *budget = Some(within);
        }
        ui.label(widgets::muted("attacks"));
    });
    match forecast.least_power_within(within) {
        Some(least) => offer(
            ui,
            format!("Least power: takes {}", short(forecast.total_at(least))),
            Some(least),
        ),
        None => offer(
            ui,
            format!(
                "The fewest possible is {}",
                grouped(forecast.total_at(ATTACK_POWER.max))
            ),
            None,
        ),
    }
}

/// Moves with the swings on stage, since in a fast siege every frame would be a new page.
/// Gives the monster that was clicked.
fn table(ui: &mut Ui, forecast: &Forecast, shown: Front, followed: &mut usize) -> Option<usize> {
    let front = shown.index;
    let cells = |ui: &Ui, rect: Rect, [name, health, attacks]: [String; 3], size: f32, color| {
        let attacks = ui.painter().text(
            rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            attacks,
            theme::regular(size),
            color,
        );
        let health = ui.painter().text(
            egui::pos2(
                (rect.right() - 72.0).min(attacks.left() - 8.0),
                rect.center().y,
            ),
            Align2::RIGHT_CENTER,
            health,
            theme::regular(size),
            theme::MUTED,
        );
        widgets::paint_galley(
            ui.painter(),
            rect.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            widgets::elided(
                ui.painter(),
                &name,
                theme::regular(size),
                color,
                health.left() - rect.left() - 10.0,
            ),
        );
    };
    let (heading, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 14.0), egui::Sense::hover());
    cells(
        ui,
        heading,
        ["MONSTER", "HP", "ATTACKS"].map(String::from),
        10.5,
        theme::MUTED,
    );
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut area = egui::ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    // It follows the fight, but not out from under the pointer.
    if std::mem::replace(followed, front) != front
        && !ui.rect_contains_pointer(ui.available_rect_before_wrap())
    {
        let lowest = (forecast.count() as f32 * ROW - ui.available_height()).max(0.0);
        area = area.vertical_scroll_offset(
            (front as f32 * ROW - ui.available_height() / 3.0).clamp(0.0, lowest),
        );
    }
    let mut clicked = None;
    area.show_rows(ui, ROW, forecast.count(), |ui, rows| {
        for monster in rows {
            let (name, needed) = (
                format!("{} {}", monster + 1, forecast.name(monster)),
                forecast.attacks_on(monster),
            );
            let row = widgets::list_row(ui, &name, ROW, monster == front);
            let attacks = if monster == front {
                format!("{}/{needed}", shown.taken)
            } else {
                needed.to_string()
            };
            let color =
                [theme::MUTED, theme::GOLD, theme::TEXT][(monster.cmp(&front) as i8 + 1) as usize];
            cells(
                ui,
                row.rect,
                [name, forecast.siege.healths()[monster].to_string(), attacks],
                12.0,
                color,
            );
            clicked = clicked.or(row.clicked().then_some(monster));
        }
    });
    clicked
}
