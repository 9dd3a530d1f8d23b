//! Brings in a spreadsheet's table, with a preview and a choice of columns.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::{InMut, MessageReader, ResMut, Resource};
use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::{Lineup, Workshop};
use crate::combat::{Stat, Warrior};
use crate::files::roster::{self, Draft, Edit, Origin};
use crate::files::table::{Import, ImportOptions, Table};
use crate::files::{self, Diagnostic, Expect, Field, Source};
use crate::game::shell::guard::{Guard, Intent};
use crate::game::shell::notices::Notices;
use crate::game::shell::opening::Opening;
use crate::game::system::job::Job;
use crate::game::ui::picker::Picker;
use crate::game::ui::{theme, widgets};
use crate::wording::counted;

const CHOSEN_FIELDS: [Field; 5] = [
    Field::Name,
    Field::Stat(Stat::Health),
    Field::Stat(Stat::Defense),
    Field::Stat(Stat::Offense),
    Field::Group,
];

#[derive(Resource, Default)]
pub struct Importer {
    reading: Option<Job<Result<Preview, Diagnostic>>>,
    preview: Option<Preview>,
    saving: Option<Picker>,
}

struct Preview {
    source: Arc<Source>,
    options: ImportOptions,
    /// How each column is named in `options`.
    labels: Vec<String>,
    import: Import,
}

impl Preview {
    fn new(source: Arc<Source>, options: ImportOptions) -> Result<Self, Diagnostic> {
        let table = Table::new(&source, &options)?;
        let (labels, import) = (
            (0..table.headers.len().min(300))
                .map(|column| table.label(column))
                .collect(),
            table.import(&options),
        );
        Ok(Self {
            source,
            options,
            labels,
            import,
        })
    }
}

pub fn take_requests(
    mut importer: ResMut<Importer>,
    mut notices: ResMut<Notices>,
    mut openings: MessageReader<Opening>,
) {
    for opening in openings.read() {
        if let Opening::Table(path) = opening.clone() {
            importer.reading = Some(Job::start(move |_| {
                Preview::new(Arc::new(Source::read(&path)?), ImportOptions::default())
            }));
        }
    }
    match Job::collect(&mut importer.reading) {
        Some(Ok(preview)) => importer.preview = Some(preview),
        Some(Err(error)) => notices.fail("That table cannot be read", error),
        None => {}
    }
}

enum Decision {
    NewRoster,
    AddHere,
    Cancel,
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut importer: ResMut<Importer>,
    (mut workshop, mut lineup): (ResMut<Workshop>, ResMut<Lineup>),
    mut guard: ResMut<Guard>,
    mut notices: ResMut<Notices>,
) {
    let importer = &mut *importer;
    let Some(preview) = &mut importer.preview else {
        return;
    };
    let mut is_done = false;
    if importer.saving.is_some() {
        let Some(path) = Picker::ask(&mut importer.saving, ui) else {
            return;
        };
        match files::write(
            &path,
            roster::to_ron(&preview.import.warriors).as_bytes(),
            Expect::Anything,
        ) {
            Ok(()) => {
                guard.request(Intent::Open(Opening::Roster(Origin::Disk(path))));
                is_done = true;
            }
            Err(error) => notices.fail("The roster was not written", error),
        }
    } else {
        let before = preview.options.clone();
        let (decision, escaped) = widgets::dialog(ui, "Import a table", 820.0, |ui| {
            contents(ui, preview, importer.reading.is_none())
        });
        if preview.options != before {
            let (source, options) = (Arc::clone(&preview.source), preview.options.clone());
            importer.reading = Some(Job::start(move |_| Preview::new(source, options)));
        }
        match decision {
            Some(Decision::NewRoster) => {
                let suggested: PathBuf = preview.source.path.with_extension("ron");
                importer.saving = Some(Picker::save(
                    "Where should the new roster go?",
                    &["ron"],
                    &suggested,
                ));
            }
            Some(Decision::AddHere) => match add_to(&mut workshop.draft, &preview.import) {
                Ok(last) => {
                    last.into_iter().for_each(|id| lineup.select(id));
                    notices.tell(format!(
                        "Imported {}. They are not saved yet.",
                        counted(preview.import.warriors.len() as u64, "warrior")
                    ));
                    is_done = true;
                }
                Err(error) => notices.fail("Nothing was imported", error),
            },
            Some(Decision::Cancel) => is_done = true,
            None => is_done = escaped,
        }
    }
    if is_done {
        *importer = Importer::default();
    }
}

/// A name that the roster has takes the table's values, and keeps what the table has no column for.
fn add_to(draft: &mut Draft, import: &Import) -> Result<Option<roster::WarriorId>, Diagnostic> {
    let known: HashMap<_, _> = draft
        .warriors()
        .iter()
        .zip(draft.ids().iter())
        .map(|(warrior, &id)| (&warrior.name, (id, warrior)))
        .collect();
    let edit = |imported: &Warrior| match known.get(&imported.name) {
        Some(&(id, old)) => {
            let mut updated = old.clone();
            import
                .columns
                .keys()
                .for_each(|field| field.copy(imported, &mut updated));
            Edit::Change(id, updated)
        }
        None => Edit::Add {
            warrior: imported.clone(),
            beside: None,
        },
    };
    let edits: Vec<Edit> = import.warriors.iter().map(edit).collect();
    draft.apply(edits)
}

fn contents(ui: &mut Ui, preview: &mut Preview, is_current: bool) -> Option<Decision> {
    ui.add(egui::Label::new(widgets::muted(preview.source.path.display().to_string())).truncate());
    ui.columns_const(|[left, right]| {
        choices(left, preview);
        rows(right, &preview.import.warriors);
    });
    let Import {
        errors,
        warnings,
        settling,
        needs_mending,
        warriors,
        ..
    } = &preview.import;
    if !errors.is_empty() || !warnings.is_empty() {
        widgets::card().show(ui, |ui| {
            egui::ScrollArea::vertical()
                .id_salt("problems")
                .max_height(104.0)
                .min_scrolled_height(104.0)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    let tagged = [(errors, theme::RED), (warnings, theme::GOLD)].into_iter();
                    for (problem, color) in tagged.flat_map(|(report, color)| {
                        report
                            .diagnostics()
                            .iter()
                            .map(move |problem| (problem, color))
                    }) {
                        // A cure that names a flag is one of the choices above.
                        let cure = if problem.cure.is_empty() || problem.cure.contains("--") {
                            String::new()
                        } else {
                            format!(": {}", problem.cure)
                        };
                        ui.label(
                            egui::RichText::new(format!("{}{cure}", problem.cause)).color(color),
                        );
                    }
                });
        });
    }
    let mut decision = None;
    widgets::dialog_buttons(ui, |ui| {
        ui.add_enabled_ui(
            is_current && errors.is_empty() && !warriors.is_empty(),
            |ui| {
                if widgets::toggle(
                    ui,
                    "Make a new roster…",
                    errors.is_empty(),
                    "Write these warriors to a RON file, and open it",
                )
                .clicked()
                {
                    decision = Some(Decision::NewRoster);
                }
                if widgets::button(
                    ui,
                    "Add to this roster",
                    "Names that it already has take the table's values",
                )
                .clicked()
                {
                    decision = Some(Decision::AddHere);
                }
            },
        );
        if widgets::button(ui, "Cancel", "Close this (Esc)").clicked() {
            decision = Some(Decision::Cancel);
        }
        if is_current
            && !needs_mending
            && !errors.is_empty()
            && widgets::primary(
                ui,
                "Settle these",
                "Set the choices that settle every problem listed",
            )
            .clicked()
        {
            preview.options = settling.clone();
        }
    });
    decision
}

fn choices(ui: &mut Ui, preview: &mut Preview) {
    let Preview {
        options,
        labels,
        import,
        ..
    } = preview;
    for field in CHOSEN_FIELDS {
        let used = |nth: usize| {
            import
                .columns
                .get(&field)
                .and_then(|columns| labels.get(*columns.get(nth)?))
                .map(String::as_str)
        };
        ui.horizontal(|ui| {
            widgets::row_label(
                ui,
                &format!("{}{}", field.name()[..1].to_uppercase(), &field.name()[1..]),
                60.0,
            );
            if let Some(label) = column_box(ui, field.name(), used(0), labels, !field.is_required())
            {
                options.columns.insert(field, label);
            }
            match field {
                Field::Name => {
                    ui.label("+");
                    if let (Some(second), Some(first)) = (
                        column_box(ui, "second name", used(1), labels, true),
                        used(0),
                    ) {
                        options.columns.insert(
                            field,
                            if second.is_empty() {
                                first.to_owned()
                            } else {
                                format!("{first}+{second}")
                            },
                        );
                    }
                }
                Field::Stat(stat) if import.settling.parts.contains_key(&stat) => {
                    ui.label(widgets::muted("Part"));
                    for part in 1..=3 {
                        if widgets::toggle(
                            ui,
                            &part.to_string(),
                            options.parts.get(&stat) == Some(&part),
                            "From cells such as 0/2, take this part",
                        )
                        .clicked()
                        {
                            options.parts.insert(stat, part);
                        }
                    }
                }
                _ => {}
            }
        });
    }
    widgets::checkbox(ui, &mut options.number_duplicates, "Number repeated names")
        .on_hover_text("Scout, Scout 2, Scout 3");
    widgets::checkbox(
        ui,
        &mut options.skip_incomplete,
        "Leave out rows with an empty stat",
    )
    .on_hover_text("They are listed below");
}

/// The column just chosen, which is empty for none.
fn column_box(
    ui: &mut Ui,
    purpose: &str,
    used: Option<&str>,
    labels: &[String],
    is_optional: bool,
) -> Option<String> {
    let mut chosen = None;
    let shown = ui.allocate_ui(vec2(140.0, 24.0), |ui| {
        egui::ComboBox::from_id_salt(purpose)
            .width(140.0)
            .truncate()
            .selected_text(used.unwrap_or("None"))
            .show_ui(ui, |ui| {
                for label in is_optional
                    .then_some("")
                    .into_iter()
                    .chain(labels.iter().map(String::as_str))
                {
                    if ui
                        .selectable_label(
                            used.unwrap_or("") == label,
                            if label.is_empty() { "None" } else { label },
                        )
                        .clicked()
                    {
                        chosen = Some(label.to_owned());
                    }
                }
            })
    });
    ui.accesskit_node_builder(shown.inner.response.id, |node| {
        node.set_label(format!("Column for {purpose}"))
    });
    chosen
}

fn rows(ui: &mut Ui, warriors: &[Warrior]) {
    const ROW: f32 = 21.0;
    widgets::card().show(ui, |ui| {
        ui.label(widgets::strong(
            format!("{} read", counted(warriors.len() as u64, "warrior")),
            13.0,
            theme::TEXT,
        ));
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical()
            .max_height(8.0 * ROW)
            .min_scrolled_height(8.0 * ROW)
            .auto_shrink(false)
            .show_rows(ui, ROW, warriors.len(), |ui, rows| {
                for warrior in &warriors[rows] {
                    let rect = widgets::list_row(
                        ui,
                        &format!("{} {}", warrior.name, warrior.stats),
                        ROW,
                        false,
                    )
                    .rect;
                    let name = widgets::elided(
                        ui.painter(),
                        warrior.name.as_str(),
                        theme::regular(13.0),
                        theme::TEXT,
                        rect.width() - 180.0,
                    );
                    widgets::paint_galley(
                        ui.painter(),
                        rect.left_center(),
                        Align2::LEFT_CENTER,
                        name,
                    );
                    for (stat, edge) in Stat::ALL.into_iter().zip([112.0, 62.0, 12.0]) {
                        ui.painter().text(
                            rect.right_center() - vec2(edge, 0.0),
                            Align2::RIGHT_CENTER,
                            warrior.stats.get(stat),
                            theme::regular(13.0),
                            theme::MUTED,
                        );
                    }
                }
            });
    });
}
