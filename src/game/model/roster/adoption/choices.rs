//! The controls that say where the warriors and their fields are.

use bevy_egui::egui::{self, ComboBox, Stroke, Ui, vec2};
use tiltyard_combat::Stat;
use tiltyard_files::CodePage;
use tiltyard_roster::{Field, Mapping, Survey};
use tiltyard_util::wording::grouped;

use super::Candidate;
use crate::game::kit::ui::{theme, widgets};

const FIELDS: [(Field, &str, &str); 5] = [
    (Field::Name, "Name", "A field, or two joined: name + form"),
    (Field::HEALTH, "Health", "A field or a formula"),
    (Field::DEFENSE, "Defense", "A field or a formula"),
    (Field::OFFENSE, "Offense", "A field or a formula"),
    (Field::Group, "Group", "None"),
];
const LABEL_WIDTH: f32 = 62.0;
const MENU_WIDTH: f32 = 30.0;
const MOST_PARTS: usize = 3;

pub fn show(ui: &mut Ui, candidate: &mut Candidate) {
    let roster = &candidate.reading.roster;
    if !roster.survey.lists.is_empty()
        && candidate
            .questions
            .iter()
            .all(|question| question.field.is_some())
    {
        let title = if roster.is_workbook() {
            "Sheet"
        } else {
            "List"
        };
        if let Some(list) = ui
            .horizontal(|ui| list_row(ui, title, &roster.survey))
            .inner
        {
            candidate.answer(Mapping {
                list: Some(list),
                ..Mapping::default()
            });
        }
    }
    let Candidate {
        mapping,
        found,
        reading,
        ..
    } = candidate;
    let survey = &reading.roster.survey;
    for (field, title, hint) in FIELDS {
        let mut text = mapping
            .fields
            .get(&field)
            .or(found.get(&field))
            .cloned()
            .unwrap_or_default();
        let row = |ui: &mut Ui| {
            ui.set_min_height(theme::CONTROL_HEIGHT);
            widgets::row_label(ui, title, LABEL_WIDTH);
            if let Field::Stat(stat) = field {
                part_buttons(ui, stat, mapping, survey);
            }
            let is_typed = formula_box(ui, &mut text, field, hint, survey);
            field_menu(ui, &mut text, field, survey) || is_typed
        };
        if ui.horizontal(row).inner {
            mapping.fields.insert(field, text);
        }
    }
    if let Some(page) = mapping.encoding.or(survey.encoding) {
        ui.horizontal(|ui| encoding_row(ui, page, mapping));
    }
    ui.label(
        widgets::muted("A stat may be a formula, such as armor * 100. It is then locked.").small(),
    );
    ui.horizontal(|ui| {
        widgets::checkbox(ui, &mut mapping.number_duplicates, "Number repeated names")
            .on_hover_text("Scout, Scout 2, Scout 3");
        widgets::checkbox(
            ui,
            &mut mapping.skip_incomplete,
            "Leave out incomplete entries",
        )
        .on_hover_text("Those that lack a name or a usable stat. They are listed below");
    });
}

/// Draws the drop-down of lists in the file. Returns the one just chosen, if any.
fn list_row(ui: &mut Ui, title: &str, survey: &Survey) -> Option<String> {
    let describe = |name: &str, count: usize| {
        let name = match name {
            Mapping::TOP_LIST => "The whole file",
            Mapping::FILE => "One warrior a file",
            name => name,
        };
        format!("{name}  ·  {} with a health", grouped(count as u64))
    };
    widgets::row_label(ui, title, LABEL_WIDTH);
    let current = survey
        .lists
        .iter()
        .find(|(name, _)| Some(name) == survey.list.as_ref());
    let shown = current
        .map(|(name, count)| describe(name, *count))
        .or(survey.list.clone());
    let mut chosen = None;
    let menu = ComboBox::from_id_salt("list")
        .width(ui.available_width())
        .truncate();
    let menu = menu
        .selected_text(shown.unwrap_or_default())
        .show_ui(ui, |ui| {
            for (name, count) in &survey.lists {
                let is_current = Some(name) == survey.list.as_ref();
                if ui
                    .selectable_label(is_current, describe(name, *count))
                    .clicked()
                {
                    chosen = Some(name.clone());
                }
            }
        });
    widgets::name_control(ui, &menu.response, "List of warriors");
    chosen
}

/// Draws the text box for a field's source. Returns whether it was edited.
fn formula_box(ui: &mut Ui, text: &mut String, field: Field, hint: &str, survey: &Survey) -> bool {
    let size = vec2(
        ui.available_width() - MENU_WIDTH - ui.spacing().item_spacing.x,
        theme::CONTROL_HEIGHT,
    );
    let edit = widgets::text_field(text)
        .id_salt(field)
        .font(egui::TextStyle::Monospace)
        .hint_text(hint);
    let response = ui.add_sized(size, edit.vertical_align(egui::Align::Center));
    widgets::name_control(ui, &response, &format!("Source of {}", field.name()));
    if survey
        .questions
        .iter()
        .any(|question| question.field == Some(field))
        || survey.badly_chosen.contains(&field)
    {
        ui.painter().rect_stroke(
            response.rect,
            theme::RADIUS,
            Stroke::new(1.5, theme::RED),
            egui::StrokeKind::Inside,
        );
    }
    response.changed()
}

/// Draws the drop-down of the file's fields. Returns whether one was picked.
fn field_menu(ui: &mut Ui, text: &mut String, field: Field, survey: &Survey) -> bool {
    let mut is_picked = false;
    ui.spacing_mut().button_padding.x = 5.0;
    let menu = ComboBox::from_id_salt(field)
        .width(MENU_WIDTH)
        .height(300.0)
        .show_ui(ui, |ui| {
            ui.set_min_width(260.0);
            let nothing = match field {
                Field::DEFENSE => Some(Mapping::NO_DEFENSE),
                Field::Group => Some(""),
                _ => None,
            };
            let none = nothing.map(|source| ("None", source, ""));
            let paths = survey.fields.iter().map(|own| {
                (
                    own.path.as_str(),
                    own.path.as_str(),
                    own.samples.first().map_or("", String::as_str),
                )
            });
            for (label, source, sample) in none.into_iter().chain(paths) {
                let item = egui::Button::selectable(text == source, label)
                    .right_text(widgets::muted(sample).font(theme::regular(12.5)));
                let response = ui.add(item);
                widgets::name_control(ui, &response, label);
                if response.clicked() {
                    source.clone_into(text);
                    is_picked = true;
                }
            }
        });
    widgets::name_control(ui, &menu.response, &format!("Field for {}", field.name()));
    menu.response.on_hover_text("Pick one of the file's fields");
    is_picked
}

/// Draws the buttons that choose which part of a cell such as `0/2` to use.
fn part_buttons(ui: &mut Ui, stat: Stat, mapping: &mut Mapping, survey: &Survey) {
    if !mapping.parts.contains_key(&stat) && !survey.settling.parts.contains_key(&stat) {
        return;
    }
    ui.label(widgets::muted("Part"));
    for part in 1..=MOST_PARTS {
        let is_taken = mapping.parts.get(&stat) == Some(&part);
        if widgets::toggle(
            ui,
            &part.to_string(),
            is_taken,
            "From cells such as 0/2, take this part",
        )
        .clicked()
        {
            mapping.parts.insert(stat, part);
        }
    }
}

fn encoding_row(ui: &mut Ui, current: CodePage, mapping: &mut Mapping) {
    let describe =
        |page: CodePage| match CodePage::COMMON.iter().find(|(common, _)| *common == page) {
            Some((_, script)) => format!("{script} ({page})"),
            None => page.to_string(),
        };
    widgets::row_label(ui, "Encoding", LABEL_WIDTH);
    let menu = ComboBox::from_id_salt("encoding")
        .width(ui.available_width())
        .height(400.0);
    let menu = menu.selected_text(describe(current)).show_ui(ui, |ui| {
        for (page, _) in CodePage::COMMON {
            if ui
                .selectable_label(page == current, describe(page))
                .clicked()
            {
                mapping.encoding = Some(page);
            }
        }
    });
    widgets::name_control(ui, &menu.response, "Text encoding");
}
