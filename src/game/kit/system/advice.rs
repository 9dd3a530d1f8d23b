//! What to tell the user of a machine that cannot open the window.

use tiltyard_files::Diagnostic;
use tiltyard_util::system::console;

const NO_DISPLAY_HELP: &str =
    "run it from a desktop, or use a command that needs no window: see `tiltyard --help`";

pub fn check_display() -> Result<(), Diagnostic> {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(all(unix, not(target_os = "macos"))) && !has_display {
        return Err(Diagnostic::new(
            "",
            "there is no display to open a window on (neither DISPLAY nor WAYLAND_DISPLAY is set)",
            NO_DISPLAY_HELP,
        ));
    }
    Ok(())
}

/// Installs a panic hook that explains a missing display, library or driver, which Bevy reports only by panicking.
pub fn on_engine_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let Some(problem) = explained(message, std::env::consts::OS) else {
            return usual(panic);
        };
        eprintln!("error: {problem}");
        show_if_unheard(&problem);
        std::process::exit(1);
    }));
}

/// Shows `problem` in a message box if there is no console to read it in, as after a double-click.
pub fn show_if_unheard(problem: &Diagnostic) {
    if console::is_unheard() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Tiltyard")
            .set_description(problem.to_string())
            .show();
    }
}

fn explained(panic: &str, system: &str) -> Option<Diagnostic> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| panic.contains(phrase));
    let (cause, help) = if says(&["Unable to find a GPU", "RequestDeviceError"]) {
        let help = format!(
            "{}. The commands in `tiltyard --help` need none",
            driver_help(system)
        );
        ("no usable graphics driver was found", help)
    } else if says(&["libxkbcommon", "LibraryOpenError"]) {
        (
            "a system library for windows and keyboards is missing",
            "on Debian or Ubuntu, run `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2`".to_owned(),
        )
    } else if says(&["Failed to build event loop"]) {
        (
            "the display named by DISPLAY or WAYLAND_DISPLAY could not be opened",
            NO_DISPLAY_HELP.to_owned(),
        )
    } else {
        return None;
    };
    Some(Diagnostic::new("", cause, help))
}

fn driver_help(system: &str) -> &'static str {
    match system {
        "windows" => {
            "install a driver with DirectX 12 or Vulkan, from Windows Update or your graphics card's maker"
        }
        "macos" => "update macOS, on a Mac that supports Metal",
        _ => {
            "install or update the driver for your graphics card. On Debian or Ubuntu, \
            `sudo apt install libvulkan1 mesa-vulkan-drivers` also works without a card"
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cure_for_a_missing_driver_is_that_of_the_system() {
        let help = |system| explained("Unable to find a GPU!", system).unwrap().help;
        assert!(help("linux").contains("apt install"));
        assert!(help("windows").contains("DirectX 12") && !help("windows").contains("apt"));
        assert!(help("macos").contains("Metal") && !help("macos").contains("apt"));
    }
}
