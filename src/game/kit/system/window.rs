//! The real window, and advice for a machine that cannot open one.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowResizeConstraints};
use bevy_egui::{EguiContext, EguiPlugin, EguiPostUpdateSet};

use super::{fonts, keyboard, rest};
use crate::files::Diagnostic;
use crate::game::kit::documents::{Guard, RecoveryFolder};
use crate::game::kit::screen::Title;
use crate::game::kit::settings::{self, SMALLEST_WINDOW, Settings, Store};

const NO_DISPLAY_CURE: &str =
    "run it from a desktop, or use a command that needs no window: see `tiltyard --help`";

/// An app with a window, ready for the game's own plugins.
pub fn app() -> Result<App, Diagnostic> {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(all(unix, not(target_os = "macos"))) && !has_display {
        return Err(Diagnostic::new(
            "",
            "there is no display to open a window on (neither DISPLAY nor WAYLAND_DISPLAY is set)",
            NO_DISPLAY_CURE,
        ));
    }
    advise_on_engine_panics();
    let store = Store::in_config_folder();
    let window = Window {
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
    let mut plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        // A shader compiled in the background could finish after the window has gone to rest.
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
        keyboard::plugin,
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
    .add_systems(First, follow_window)
    // Before `Last`, where Bevy passes it on. Any later, and the next window event could swallow the change.
    .add_systems(PostUpdate, show_title.after(EguiPostUpdateSet::EndPass))
    .add_systems(Last, settings::keep);
    if let Some(folder) = crate::files::config_folder() {
        app.insert_resource(RecoveryFolder(folder.join("recovery")));
    }
    Ok(app)
}

/// The engine reports a missing display, library or driver only by panicking, on any thread.
fn advise_on_engine_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let (cause, cure) = if message.contains("Unable to find a GPU")
            || message.contains("RequestDeviceError")
        {
            (
                "no usable graphics driver was found",
                "install or update the driver for your graphics card. On Debian or Ubuntu, \
                `sudo apt install libvulkan1 mesa-vulkan-drivers` also works without a card. The commands in `tiltyard --help` need none",
            )
        } else if message.contains("libxkbcommon") || message.contains("LibraryOpenError") {
            (
                "a system library for windows and keyboards is missing",
                "on Debian or Ubuntu, run `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2`",
            )
        } else if message.contains("Failed to build event loop") {
            (
                "the display named by DISPLAY or WAYLAND_DISPLAY could not be opened",
                NO_DISPLAY_CURE,
            )
        } else {
            return usual(panic);
        };
        eprintln!("error: {}", Diagnostic::new("", cause, cure));
        std::process::exit(1);
    }));
}

fn follow_window(
    window: Single<&Window, With<PrimaryWindow>>,
    mut context: Single<&mut EguiContext>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut settings: ResMut<Settings>,
    mut guard: ResMut<Guard>,
) {
    if closes.read().count() > 0 {
        guard.ask_to_quit();
    }
    let size = window.size();
    if size.min_element() < 100.0 {
        return;
    }
    settings.window = (size.x as u32, size.y as u32);
    // The interface grows with a very large window, and never past what the panels need to fit.
    let room = (size / vec2(SMALLEST_WINDOW.0 as f32, SMALLEST_WINDOW.1 as f32)).min_element();
    let zoom = (settings.zoom * (room / 1.8).max(1.0)).min(room);
    context
        .get_mut()
        .set_zoom_factor((zoom * 20.0 + 0.01).floor().max(4.0) / 20.0);
}

fn show_title(title: Res<Title>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = format!("{} – Tiltyard", title.0);
    if window.title != title {
        window.title = title;
    }
}
