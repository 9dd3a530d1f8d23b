//! A scratch folder to run the program in.

#[cfg(all(feature = "game", target_os = "linux"))]
pub mod window;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The quote that a suggested command puts around an argument, as this system's shell needs it.
pub const QUOTE: &str = if cfg!(windows) { "\"" } else { "'" };
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tiltyard");

/// An empty folder, deleted when dropped.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program, set to run here with no display and settings of its own.
    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_for(PROGRAM, arguments)
    }

    /// As `command`, for a launcher that goes on to start the program.
    pub fn command_for(&self, launcher: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(launcher);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("TILTYARD_CONFIG", self.path(".config"));
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_input(arguments, "")
    }

    /// Runs the words of `line`, split as a shell would.
    pub fn run_line(&self, line: &str) -> Run {
        let words = shlex::split(line).unwrap();
        self.run(&words.iter().map(String::as_str).collect::<Vec<_>>())
    }

    pub fn run_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A refusal may come before the input is read.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        Run::of(child.wait_with_output().unwrap())
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(output: std::process::Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
    /// Standard output, once success is asserted.
    #[track_caller]
    pub fn ok(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.ok()).unwrap()
    }

    /// Asserts exit code 1, with each of `phrases` on standard error.
    #[track_caller]
    pub fn refused(&self, phrases: &[&str]) {
        assert_eq!(self.code, Some(1), "{self:?}");
        self.says(phrases);
    }

    #[track_caller]
    pub fn says(&self, phrases: &[&str]) {
        for phrase in phrases {
            assert!(
                self.stderr.contains(phrase),
                "no {phrase:?} in:\n{}",
                self.stderr
            );
        }
    }
}
