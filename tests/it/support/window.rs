//! Drives the real window on an X server of its own. It needs Xvfb, xdotool and ImageMagick,
//! so the tests that use it are `#[ignore]`d: `cargo test -- --ignored --test-threads 1`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Folder;

/// Long enough for a few frames of a software renderer on a busy machine.
const BEAT: Duration = Duration::from_millis(300);

/// Ends its process when dropped.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Display {
    pub name: String,
    server: Owned,
}

impl Display {
    pub fn start() -> Self {
        let arguments = [
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1600x1000x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ];
        let mut server = Owned(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            name: format!(":{}", number.trim()),
            server,
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked nicely, it removes its socket.
        let _ = Command::new("kill")
            .arg(self.server.0.id().to_string())
            .status();
        let _ = self.server.0.wait();
    }
}

/// The game at 1280x720, in the top left corner of its screen.
pub struct Window {
    game: Owned,
    display: Display,
    pub id: String,
    log: PathBuf,
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(50));
    }
}

impl Window {
    pub fn open(folder: &Folder, arguments: &[&str]) -> Self {
        Self::open_by(folder, folder.command(arguments))
    }

    pub fn open_by(folder: &Folder, mut command: Command) -> Self {
        let (display, log) = (Display::start(), folder.path(".stderr"));
        command
            .env("DISPLAY", &display.name)
            .env("XDG_RUNTIME_DIR", folder.path(""))
            .env_remove("PULSE_SERVER")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        let game = Owned(
            command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(File::create(&log).unwrap())
                .spawn()
                .unwrap(),
        );
        let mut window = Self {
            game,
            display,
            id: String::new(),
            log,
        };
        wait_until("the window", || {
            assert!(window.is_running(), "{}", window.stderr());
            window.id = window.xdotool(&["search", "--onlyvisible", "--name", "^[^ ].* Tiltyard$"]);
            !window.id.is_empty()
        });
        window.xdotool(&["windowfocus", "--sync", &window.id]);
        sleep(BEAT);
        window
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.display.name)
            .output()
            .expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Makes ^ and ' dead keys, among others.
    pub fn use_international_keyboard(&self) {
        let arguments = ["-display", &self.display.name, "us", "-variant", "intl"];
        assert!(
            Command::new("setxkbmap")
                .args(arguments)
                .status()
                .unwrap()
                .success()
        );
        sleep(BEAT);
    }

    pub fn title(&self) -> String {
        self.xdotool(&["getwindowname", &self.id])
    }

    #[track_caller]
    pub fn wait_for_title(&self, part: &str) {
        wait_until(
            &format!("{part:?} in the title, which was {:?}", self.title()),
            || self.title().contains(part),
        );
    }

    /// In xdotool's notation, such as `ctrl+s` or `Return`.
    pub fn key(&self, key: &str) {
        self.xdotool(&["key", key]);
        sleep(BEAT);
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "30", text]);
        sleep(BEAT);
    }

    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&[
            "mousemove",
            &x.to_string(),
            &y.to_string(),
            "sleep",
            "0.3",
            "click",
            "1",
        ]);
        sleep(BEAT);
    }

    /// How many pixels of an area, written `WxH+X+Y`, are close to `color`.
    pub fn pixels_near(&self, area: &str, color: [u8; 3]) -> usize {
        let arguments = ["-window", "root", "-crop", area, "-depth", "8", "rgb:-"];
        let output = Command::new("import")
            .args(arguments)
            .env("DISPLAY", &self.display.name)
            .output()
            .expect("ImageMagick is installed");
        assert!(
            !output.stdout.is_empty(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
            .stdout
            .chunks(3)
            .filter(|pixel| {
                pixel
                    .iter()
                    .zip(color)
                    .all(|(&seen, wanted)| seen.abs_diff(wanted) < 6)
            })
            .count()
    }

    /// Sends the game a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let game = self.process_id().to_string();
        assert!(
            Command::new("kill")
                .args(["-s", name, &game])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn process_id(&self) -> u32 {
        self.game.0.id()
    }

    pub fn is_running(&mut self) -> bool {
        self.game.0.try_wait().unwrap().is_none()
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_until("the game to end", || !self.is_running());
        self.game.0.wait().unwrap()
    }

    pub fn log_path(&self) -> &Path {
        &self.log
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }
}
