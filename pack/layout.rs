//! The files that each system needs to start the game with a double-click.

use crate::Outcome;

/// 256 pixels square. It and `icon.ico` are renderings of `icon.svg`.
const ICON: &[u8] = include_bytes!("../art/icon.png");

const DESKTOP_ENTRY: &str = "[Desktop Entry]
Type=Application
Name=Tiltyard
Comment=Balance RPG warriors
Exec=tiltyard %f
Icon=tiltyard
Categories=Game;Development;
";

const PROPERTY_LIST: &str = concat!(
    r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>CFBundleName</key><string>Tiltyard</string>
<key>CFBundleIdentifier</key><string>tiltyard</string>
<key>CFBundleExecutable</key><string>tiltyard</string>
<key>CFBundleIconFile</key><string>tiltyard</string>
<key>CFBundlePackageType</key><string>APPL</string>
<key>NSHighResolutionCapable</key><true/>
<key>CFBundleShortVersionString</key><string>"#,
    env!("CARGO_PKG_VERSION"),
    "</string>\n</dict></plist>\n"
);

pub struct Entry {
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl Entry {
    pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.to_owned(),
            bytes: bytes.into(),
            is_program: false,
        }
    }

    fn program(name: &str, bytes: Vec<u8>) -> Self {
        Self {
            is_program: true,
            ..Self::file(name, bytes)
        }
    }
}

#[derive(Clone, Copy)]
pub enum System {
    Windows,
    Mac,
    Linux,
}

impl System {
    pub fn of(target: &str) -> Self {
        if target.contains("windows") {
            Self::Windows
        } else if target.contains("apple") {
            Self::Mac
        } else {
            Self::Linux
        }
    }

    /// As cargo names it.
    pub fn program(self) -> &'static str {
        match self {
            Self::Windows => "tiltyard.exe",
            Self::Mac | Self::Linux => "tiltyard",
        }
    }

    pub fn entries(self, program: Vec<u8>) -> Outcome<Vec<Entry>> {
        Ok(match self {
            // A console waits only for a console program, and prefers a `.com` to an `.exe` of the same name.
            Self::Windows => vec![
                Entry::program("tiltyard.exe", without_console(program.clone())?),
                Entry::program("tiltyard.com", program),
            ],
            Self::Mac => vec![
                Entry::program("Tiltyard.app/Contents/MacOS/tiltyard", program),
                Entry::file("Tiltyard.app/Contents/Info.plist", PROPERTY_LIST),
                Entry::file(
                    "Tiltyard.app/Contents/Resources/tiltyard.icns",
                    apple_icon(),
                ),
            ],
            Self::Linux => vec![
                Entry::program("tiltyard", program),
                Entry::file("tiltyard.desktop", DESKTOP_ENTRY),
                Entry::file("tiltyard.png", ICON),
            ],
        })
    }
}

/// Sets the one field of a Windows program's header that decides whether it is given a console.
fn without_console(mut program: Vec<u8>) -> Outcome<Vec<u8>> {
    const HEADER_POINTER: usize = 0x3c;
    const SUBSYSTEM: usize = 92;
    const CONSOLE: u8 = 3;
    const WINDOWS: u8 = 2;
    let pointer = program.get(HEADER_POINTER..).and_then(<[u8]>::first_chunk);
    let header = pointer.map(|&bytes| u32::from_le_bytes(bytes) as usize);
    match header.and_then(|header| program.get_mut(header..=header + SUBSYSTEM)) {
        Some([b'P', b'E', 0, 0, .., subsystem @ CONSOLE]) => *subsystem = WINDOWS,
        _ => return Err("the build is not a Windows console program".into()),
    }
    Ok(program)
}

/// An `.icns` file is a tagged block around tagged blocks. `ic08` is a PNG of 256 pixels.
fn apple_icon() -> Vec<u8> {
    let block = |tag: &[u8; 4], contents: &[u8]| {
        let length = (contents.len() as u32 + 8).to_be_bytes();
        [tag, &length, contents].concat()
    };
    block(b"icns", &block(b"ic08", ICON))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_program_for_a_double_click_loses_its_console() {
        let mut program = vec![0; 300];
        program[0x3c] = 128;
        program[128..130].copy_from_slice(b"PE");
        program[220] = 3;
        let entries = System::Windows.entries(program).unwrap();
        let subsystems: Vec<_> = entries
            .iter()
            .map(|entry| (entry.name.as_str(), entry.bytes[220]))
            .collect();
        assert_eq!(subsystems, [("tiltyard.exe", 2), ("tiltyard.com", 3)]);
        assert!(System::Windows.entries(vec![0; 300]).is_err());
    }

    #[test]
    fn the_apple_icon_states_its_length_and_holds_a_picture_of_the_size_it_names() {
        let icon = apple_icon();
        assert_eq!(icon[4..8], (icon.len() as u32).to_be_bytes());
        assert_eq!(icon[32..40], [0, 0, 1, 0, 0, 0, 1, 0]);
    }
}
