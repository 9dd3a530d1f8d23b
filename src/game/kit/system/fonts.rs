//! Borrows the system's fonts for characters that ours lack, such as Chinese and Korean.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use skrifa::{FontRef, MetadataProvider};

use crate::game::kit::jobs::Job;
use crate::game::kit::ui::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        borrow_fonts
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    );
}

#[derive(Default)]
struct Coverage {
    seen: HashSet<char>,
    missing: Vec<char>,
    search: Option<Job<Vec<(String, FontData)>>>,
}

/// Finds missing characters by scanning the text on screen, so that no other code has to report them.
fn borrow_fonts(egui: Single<(&mut EguiContext, &EguiFullOutput)>, mut coverage: Local<Coverage>) {
    let (mut context, output) = egui.into_inner();
    let context = context.get_mut();
    let families = || {
        context.fonts(|fonts| {
            fonts
                .definitions()
                .families
                .keys()
                .cloned()
                .collect::<Vec<_>>()
        })
    };
    let found = Job::collect(&mut coverage.search).and_then(Result::ok);
    for (name, font) in found.unwrap_or_default() {
        let families = families().into_iter().map(|family| InsertFontFamily {
            family,
            priority: FontPriority::Lowest,
        });
        context.add_font(FontInsert::new(&name, font, families.collect()));
        context.request_repaint();
    }
    let texts = output
        .0
        .iter()
        .flat_map(|output| &output.shapes)
        .filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) if !text.galley.text().is_ascii() => Some(text.galley.text()),
            _ => None,
        });
    for character in texts
        .flat_map(str::chars)
        .filter(|character| !character.is_ascii())
    {
        let is_drawable = || {
            context.fonts(|fonts| {
                let fonts = fonts.definitions();
                fonts.families[&theme::regular(1.0).family]
                    .iter()
                    .map(|name| &fonts.font_data[name])
                    .any(|data| covers(&data.font, data.index, character))
            })
        };
        if coverage.seen.insert(character) && !is_drawable() {
            coverage.missing.push(character);
        }
    }
    if coverage.search.is_none() && !coverage.missing.is_empty() {
        let missing = std::mem::take(&mut coverage.missing);
        coverage.search = Some(Job::start(|_| system_fonts_for(missing)));
    }
}

fn covers(data: &[u8], index: u32, character: char) -> bool {
    // egui draws outlines only, so a glyph that is a picture does not count.
    FontRef::from_index(data, index).is_ok_and(|font| {
        font.charmap()
            .map(character)
            .is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
    })
}

fn system_fonts_for(mut missing: Vec<char>) -> Vec<(String, FontData)> {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| {
        (
            face.style != fontdb::Style::Normal,
            face.weight.0.abs_diff(400),
            face.monospaced,
            !face.post_script_name.contains("Sans"),
        )
    });
    let mut found = Vec::new();
    for face in faces {
        let before = missing.len();
        database.with_face_data(face.id, |data, index| {
            missing.retain(|&character| !covers(data, index, character));
            if missing.len() < before {
                found.push((
                    face.post_script_name.clone(),
                    FontData {
                        index,
                        ..FontData::from_owned(data.to_vec())
                    },
                ));
            }
        });
        if missing.is_empty() {
            break;
        }
    }
    found
}
