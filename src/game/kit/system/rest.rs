//! Draws only when something moves, so that a still window costs no processor time.
//!
//! Panels ask for frames with egui's `request_repaint` and `request_repaint_after`, systems with
//! Bevy's `RequestRedraw`, and other threads with [`wake`].

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings};
use bevy_egui::{EguiFullOutput, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use crate::game::kit::screen::{RestfulScreens, Screen};
use crate::game::kit::wake;
use crate::game::kit::wake::wake;

const LONGEST_SLEEP: Duration = Duration::from_secs(60);
/// Frames to draw after input. A panel's change reaches the systems a frame later, and the screen after that.
const FRAMES_TO_SETTLE: u8 = 4;

pub fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    let settings = WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    };
    let rest = Rest {
        alarm: start_alarm(),
        frames_owed: FRAMES_TO_SETTLE,
    };
    let notice_input = notice_input
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    let notice_requests = (notice_repaints, notice_redraws)
        .after(EguiPostUpdateSet::EndPass)
        .before(EguiPostUpdateSet::ProcessOutput);
    let request_frame = request_frame.after(EguiPostUpdateSet::ProcessOutput);
    app.insert_resource(settings)
        .insert_resource(rest)
        .add_systems(Startup, |proxy: Res<EventLoopProxyWrapper>| {
            wake::connect(&proxy)
        })
        .add_systems(First, forget_redraws)
        .add_systems(PreUpdate, (notice_input, notice_window_changes))
        .add_systems(PostUpdate, (notice_requests, request_frame));
}

#[derive(Resource)]
struct Rest {
    /// Send it a delay, and a timer thread wakes the window after that long.
    alarm: Sender<Duration>,
    frames_owed: u8,
}

fn start_alarm() -> Sender<Duration> {
    let (alarm, delays) = mpsc::channel();
    std::thread::spawn(move || {
        let mut delay = Duration::MAX;
        loop {
            delay = match delays.recv_timeout(delay) {
                Ok(next) => next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    wake();
                    Duration::MAX
                }
            };
        }
    });
    alarm
}

fn notice_input(
    mut input: Single<&mut EguiInput>,
    mut held: Local<egui::Modifiers>,
    mut rest: ResMut<Rest>,
) {
    // bevy_egui sends the modifiers every frame, and egui takes any event as a reason to draw again.
    input.events.retain(
        |event| !matches!(event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *held, *now) == *now),
    );
    if !input.events.is_empty() || !input.dropped_files.is_empty() {
        rest.frames_owed = FRAMES_TO_SETTLE;
    }
}

/// Requests more frames after a window change, since egui learns of a new size one frame late.
fn notice_window_changes(mut events: MessageReader<WindowEvent>, mut rest: ResMut<Rest>) {
    for event in events.read() {
        if matches!(
            event,
            WindowEvent::WindowResized(_)
                | WindowEvent::WindowScaleFactorChanged(_)
                | WindowEvent::WindowOccluded(_)
        ) {
            rest.frames_owed = FRAMES_TO_SETTLE;
        }
    }
}

fn notice_repaints(output: Single<&EguiFullOutput>, mut rest: ResMut<Rest>) {
    let viewport = output
        .0
        .as_ref()
        .and_then(|output| output.viewport_output.get(&egui::ViewportId::ROOT));
    match viewport.map_or(Duration::ZERO, |viewport| viewport.repaint_delay) {
        Duration::ZERO => rest.frames_owed = rest.frames_owed.max(2),
        delay => {
            // The alarm's thread lasts as long as this sender does.
            let _ = rest.alarm.send(delay);
        }
    }
}

/// Clears the last frame's redraw requests, which the event loop has already handled.
fn forget_redraws(mut redraws: ResMut<Messages<RequestRedraw>>) {
    redraws.clear();
}

fn notice_redraws(
    redraws: Res<Messages<RequestRedraw>>,
    screen: Res<State<Screen>>,
    restful: Res<RestfulScreens>,
    mut rest: ResMut<Rest>,
) {
    if !redraws.is_empty() || !restful.0.contains(screen.get()) {
        rest.frames_owed = rest.frames_owed.max(1);
    }
}

fn request_frame(mut redraws: ResMut<Messages<RequestRedraw>>, mut rest: ResMut<Rest>) {
    // Drop bevy_egui's request, which is immediate even if egui wants a frame only later.
    // All other requests are already counted in `frames_owed`.
    redraws.clear();
    if rest.frames_owed > 0 {
        rest.frames_owed -= 1;
        redraws.write(RequestRedraw);
    }
}
