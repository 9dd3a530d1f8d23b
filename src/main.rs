//! The `tiltyard` program.

fn main() -> std::process::ExitCode {
    tiltyard::run()
}
