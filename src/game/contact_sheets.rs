//! Contact sheets of every body, as the duel poses it.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use bevy::math::Affine2;
use bevy::prelude::{App, Transform, vec2};
use bevy::time::TimeUpdateStrategy;
use resvg::tiny_skia::{Color, Pixmap, PixmapPaint, Transform as Shift};
use tiltyard_cli::launch::{Launch, Show};
use tiltyard_combat::{Look, Warrior};
use tiltyard_roster::Origin;

use super::headless;
use super::scenes::duel::DuelScene;
use crate::game::kit::art::bodies;
use crate::game::kit::playback::Speed;
use crate::game::kit::stage::{Figure, PortraitRenderer};

const SCALE: f32 = 0.3;
const CELL: [u32; 2] = [240, 120];
/// Each sheet's name and the moments it shows, in hundredths of a second since the fight began.
const SHEETS: [(&str, [u32; 8]); 2] = [
    ("attacks", [20, 72, 88, 96, 102, 116, 176, 202]),
    ("endings", [260, 302, 340, 385, 410, 450, 478, 600]),
];

fn draw_stage(app: &mut App, renderer: &mut PortraitRenderer) -> Pixmap {
    let mut canvas = Pixmap::new(CELL[0] - 2, CELL[1] - 2).unwrap();
    canvas.fill(Color::BLACK);
    let feet = vec2(CELL[0] as f32 / 2.0, CELL[1] as f32 - 12.0);
    let to_canvas = Affine2::from_scale_angle_translation(vec2(SCALE, SCALE), 0.0, feet);
    let mut query = app.world_mut().query::<(&Figure, &Transform)>();
    let mut figures: Vec<_> = query.iter(app.world()).collect();
    figures.sort_by_key(|(_, transform)| transform.translation.z as i32);
    for (figure, _) in figures {
        renderer.draw(figure, to_canvas, &mut canvas);
    }
    canvas
}

/// Writes `attacks.png` and `endings.png`, with a row for each body.
pub fn draw_contact_sheets(folder: &Path) -> Result<(), Box<dyn Error>> {
    std::fs::create_dir_all(folder)?;
    let mut renderer = PortraitRenderer::new(2.0 * SCALE);
    for (name, moments) in SHEETS {
        let mut sheet = Pixmap::new(8 * CELL[0], bodies::all().len() as u32 * CELL[1]).unwrap();
        for (row, body) in (0..).zip(bodies::all()) {
            let warrior = |text: &str| Warrior {
                look: Some(Look::Body(body.name)),
                ..text.parse().unwrap()
            };
            let mut app = headless(Launch {
                roster: Origin::BuiltIn.into(),
                show: Show::Duel {
                    warriors: Box::new([warrior("Left 400 20 70"), warrior("Right 150 5 60")]),
                    seed: 0,
                },
            });
            app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                10,
            )))
            .update();
            app.world_mut().resource_mut::<DuelScene>().playback.speed = Speed::Times(1.0);
            let mut now = 0;
            for (column, moment) in (0..).zip(moments) {
                while now < moment {
                    app.update();
                    now += 1;
                }
                let cell = draw_stage(&mut app, &mut renderer);
                let [x, y] = [column * CELL[0] as i32, row * CELL[1] as i32];
                sheet.draw_pixmap(
                    x,
                    y,
                    cell.as_ref(),
                    &PixmapPaint::default(),
                    Shift::identity(),
                    None,
                );
            }
        }
        sheet.save_png(folder.join(format!("{name}.png")))?;
    }
    Ok(())
}
