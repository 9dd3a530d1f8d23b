//! What the real window sounds like, recorded from a PulseAudio server of its own.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::Folder;
use crate::support::window::{Owned, Window, wait_until};

const RATE: usize = 44_100;
/// Louder than any swing or tune, and softer than any of this fight's hits.
const HIT: f32 = 0.18;

/// A program that knows only of the server whose socket is in this folder, as the game's window does.
fn pulse_program(name: &str, folder: &Folder) -> Command {
    let mut command = Command::new(name);
    command
        .env("XDG_RUNTIME_DIR", folder.path(""))
        .env("HOME", folder.path(""))
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env_remove("PULSE_SERVER")
        .env_remove("DISPLAY")
        .stderr(Stdio::null());
    command
}

fn start_server(folder: &Folder) -> Owned {
    let mut server = pulse_program("pulseaudio", folder);
    server.args([
        "-n",
        "--exit-idle-time=-1",
        "--disable-shm",
        "-L",
        "module-native-protocol-unix auth-anonymous=1",
        "-L",
        "module-null-sink",
    ]);
    let server = Owned(server.spawn().expect("PulseAudio is installed"));
    wait_until("the null sink", || {
        let sinks = pulse_program("pactl", folder)
            .args(["list", "short", "sinks"])
            .output()
            .unwrap();
        String::from_utf8_lossy(&sinks.stdout).contains("null")
    });
    server
}

/// The loudest sample in each tenth of a second, of one whole fight and its ending.
fn record_fight(folder: &Folder, window: &Window) -> Vec<f32> {
    let path = folder.path("recording");
    let mut recorder = pulse_program("parec", folder);
    recorder.args([
        "-d",
        "null.monitor",
        "--format=s16le",
        "--channels=2",
        "--rate=44100",
        "--latency-msec=30",
    ]);
    let recorder = Owned(
        recorder
            .stdout(File::create(&path).unwrap())
            .spawn()
            .unwrap(),
    );
    wait_until("the recording", || fs::metadata(&path).unwrap().len() > 0);
    window.key("r");
    wait_until("the restart", || !window.title().contains("falls"));
    window.wait_for_title("Rynos falls at 4 s");
    sleep(Duration::from_secs(3));
    drop(recorder);
    let level =
        |sample: &[u8]| f32::from(i16::from_le_bytes([sample[0], sample[1]])).abs() / 32_768.0;
    let bytes = fs::read(path).unwrap();
    let loudest = |tenth: &[u8]| tenth.chunks_exact(2).map(level).fold(0.0, f32::max);
    bytes.chunks(4 * RATE / 10).map(loudest).collect()
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn each_blow_is_heard_and_nothing_is_while_muted() {
    let folder = Folder::new();
    let _server = start_server(&folder);
    let duel = ["duel", "Rynos 100 20 30", "Unka 100 7 45", "--watch"];
    let mut window = Window::open(&folder, &duel);
    window.wait_for_title("Rynos falls at 4 s");
    sleep(Duration::from_secs(3));

    let levels = record_fight(&folder, &window);
    let is_onset = |tenth: &usize| {
        levels[*tenth] > HIT
            && levels[tenth.saturating_sub(3)..*tenth]
                .iter()
                .all(|&level| level <= HIT)
    };
    let onsets: Vec<usize> = (0..levels.len()).filter(is_onset).collect();
    // Four blows, and then the fall.
    assert_eq!(onsets.len(), 5, "{levels:?}");
    assert!(levels.iter().all(|&level| level < 0.95), "{levels:?}");

    window.key("m");
    let levels = record_fight(&folder, &window);
    assert!(
        levels.len() > 50 && levels.iter().all(|&level| level == 0.0),
        "{levels:?}"
    );
    window.key("ctrl+q");
    assert!(window.wait_for_exit().success());
    assert!(
        folder
            .read(".config/settings.ron")
            .contains("is_muted: true")
    );
    assert_eq!(window.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn waiting_for_a_server_leaves_no_files_open_and_a_late_one_is_found() {
    let folder = Folder::new();
    let duel = ["duel", "Rynos 100 20 30", "Unka 100 7 45", "--watch"];
    let window = Window::open(&folder, &duel);
    let pools = || {
        let maps = fs::read_to_string(format!("/proc/{}/maps", window.process_id()));
        maps.unwrap().matches("memfd:pulseaudio").count()
    };
    let make_noise = || {
        window.key("r");
        sleep(Duration::from_secs(3));
    };
    // Long enough for a first try and a second.
    (0..8).for_each(|_| make_noise());
    assert!(pools() <= 1, "{}", pools());

    let _server = start_server(&folder);
    wait_until("the game's stream", || {
        make_noise();
        let mut list = pulse_program("pactl", &folder);
        let streams = list.args(["list", "short", "sink-inputs"]).output();
        !streams.unwrap().stdout.is_empty()
    });
}
