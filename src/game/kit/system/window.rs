//! The real window.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::system::NonSendMarker;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowResizeConstraints, WindowResized};
use bevy::winit::WINIT_WINDOWS;
use bevy_egui::{EguiContext, EguiPlugin, EguiPostUpdateSet};
use tiltyard_files::Diagnostic;

use super::{advice, fonts, icon, input, rest};
use crate::game::kit::documents::{Guard, RecoveryFolder};
use crate::game::kit::screen::Title;
use crate::game::kit::settings;
use crate::game::kit::settings::{SMALLEST_WINDOW, Settings, Store};

/// A window with a side under this is minimised.
const MINIMISED: f32 = 100.0;

/// An app with a window, ready for the game's own plugins.
pub fn app() -> Result<App, Diagnostic> {
    advice::check_display()?;
    advice::on_engine_panics();
    let store = Store::in_config_folder();
    let mut window = Window {
        title: "Tiltyard".into(),
        name: Some("tiltyard".into()),
        resolution: store.saved.window.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: SMALLEST_WINDOW.0 as f32,
            min_height: SMALLEST_WINDOW.1 as f32,
            ..default()
        },
        ..default()
    };
    if store.saved.is_maximised {
        window.set_maximized(true);
    }
    let mut plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        // A shader compiled in the background could finish after the window has stopped redrawing.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        });
    if std::env::var_os("RUST_LOG").is_none() {
        plugins = plugins.disable::<LogPlugin>();
    }
    let mut app = App::new();
    app.add_plugins((
        plugins,
        EguiPlugin::default(),
        rest::plugin,
        fonts::plugin,
        icon::plugin,
        input::plugin,
    ))
    .insert_resource(ClearColor(Color::BLACK))
    .insert_resource(store.saved.clone())
    .insert_resource(store)
    .add_systems(Startup, |mut commands: Commands| {
        commands.spawn((
            Camera2d,
            Msaa::Off,
            Tonemapping::None,
            DebandDither::Disabled,
        ));
    })
    .add_systems(
        First,
        (
            follow_window,
            remember_size.run_if(on_message::<WindowResized>),
        ),
    )
    // Before `Last`, where Bevy passes it on. Any later, and the next window event could swallow the change.
    .add_systems(PostUpdate, show_title.after(EguiPostUpdateSet::EndPass))
    .add_systems(Last, settings::keep);
    if let Some(folder) = tiltyard_files::config_folder() {
        app.insert_resource(RecoveryFolder(folder.join("recovery")));
    }
    Ok(app)
}

fn follow_window(
    window: Single<&Window, With<PrimaryWindow>>,
    mut context: Single<&mut EguiContext>,
    mut closes: MessageReader<WindowCloseRequested>,
    settings: Res<Settings>,
    mut guard: ResMut<Guard>,
) {
    if closes.read().count() > 0 {
        guard.ask_to_quit();
    }
    let size = window.size();
    if size.min_element() < MINIMISED {
        return;
    }
    // The interface grows with a large window, and never past what the panels need to fit.
    let room = (size / vec2(SMALLEST_WINDOW.0 as f32, SMALLEST_WINDOW.1 as f32)).min_element();
    let zoom = (settings.zoom * (room / 1.3).max(1.0)).min(room);
    context
        .get_mut()
        .set_zoom_factor((zoom * 20.0 + 0.01).floor().max(4.0) / 20.0);
}

/// `NonSendMarker` keeps this system on the main thread, which owns the windows.
fn remember_size(
    window: Single<&Window, With<PrimaryWindow>>,
    mut settings: ResMut<Settings>,
    _: NonSendMarker,
) {
    let size = window.size();
    if size.min_element() < MINIMISED {
        return;
    }
    settings.is_maximised =
        WINIT_WINDOWS.with_borrow(|all| all.windows.values().any(|window| window.is_maximized()));
    // An ordinary window as large as the screen would open with its title bar out of reach.
    if !settings.is_maximised {
        settings.window = (size.x as u32, size.y as u32);
    }
}

fn show_title(title: Res<Title>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = format!("{} – Tiltyard", title.0);
    if window.title != title {
        window.title = title;
    }
}
