//! Draws a user's SVG in a child process.
//!
//! A few hundred bytes of SVG can ask for gigabytes, overflow the stack or take hours, and a thread cannot be saved from
//! any of those.

use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io};

use bevy::math::vec2;
use resvg::usvg;
use tiltyard_util::system::console;

use super::layers;

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The rendered length of the longer side. It is twice what is kept, since the drawing may not fill its page.
const PIXELS: f32 = 1280.0;

/// The files through which the two processes talk, in a temporary folder.
const INPUT: &str = "picture.svg";
const OUTPUT: &str = "picture.png";
const REFUSAL: &str = "refusal.txt";

const COMMAND: &str = "draw-svg";

/// The arguments that make this program call [`draw_in_folder`]. The folder's path comes after them.
#[cfg(not(test))]
const ARGUMENTS: &[&str] = &[COMMAND];
#[cfg(test)]
const ARGUMENTS: &[&str] = &["game::kit::stage::svg::serve", "--exact", "--ignored"];

/// The picture as a PNG, or why there is none.
pub(super) fn to_png(text: &str) -> Result<Vec<u8>, String> {
    let failed = |error: io::Error| format!("the SVG could not be drawn ({error})");
    let folder = tempfile::tempdir().map_err(failed)?;
    fs::write(folder.path().join(INPUT), text).map_err(failed)?;
    let mut command = Command::new(std::env::current_exe().map_err(failed)?);
    command.args(ARGUMENTS).arg(folder.path());
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let child = console::hidden(&mut command).spawn().map_err(failed)?;
    if !succeeds_in_time(child).map_err(failed)? {
        return Err("the SVG takes too much memory or time to draw: a pattern or filter is too large, or its parts \
            are nested too deep"
            .to_owned());
    }
    match fs::read_to_string(folder.path().join(REFUSAL)) {
        Ok(refusal) => Err(refusal),
        Err(_) => fs::read(folder.path().join(OUTPUT)).map_err(failed),
    }
}

fn succeeds_in_time(mut child: Child) -> io::Result<bool> {
    let deadline = Instant::now() + TIME_LIMIT;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill()?;
    child.wait()?;
    Ok(false)
}

/// If this process was started as the SVG child process, draws the picture and returns the exit code.
pub fn draw_svg_if_asked() -> Option<ExitCode> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [command, folder] = &arguments[..] else {
        return None;
    };
    if command != COMMAND {
        return None;
    }
    match draw_in_folder(Path::new(folder)) {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(_) => Some(ExitCode::FAILURE),
    }
}

fn draw_in_folder(folder: &Path) -> io::Result<()> {
    limit_this_process();
    match draw(&fs::read_to_string(folder.join(INPUT))?) {
        Ok(png) => fs::write(folder.join(OUTPUT), png),
        Err(refusal) => fs::write(folder.join(REFUSAL), refusal),
    }
}

/// Limits the child's memory and CPU time, so that it cannot starve or long outlive the app. Failures are ignored.
#[cfg(unix)]
fn limit_this_process() {
    use rustix::process::{Resource, Rlimit, setrlimit};

    for (resource, limit) in [
        (Resource::As, 2 << 30),
        (Resource::Cpu, TIME_LIMIT.as_secs()),
        (Resource::Core, 0),
    ] {
        let limit = Some(limit);
        let _ = setrlimit(
            resource,
            Rlimit {
                current: limit,
                maximum: limit,
            },
        );
    }
}

#[cfg(not(unix))]
fn limit_this_process() {}

fn draw(text: &str) -> Result<Vec<u8>, String> {
    // Do not let an SVG load other files.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = usvg::Tree::from_str(
        text,
        &usvg::Options::default(),
        &usvg::Resolvers { image_href },
    )
    .map_err(|error| match error {
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
            "the SVG has too many parts, or they are nested too deep".to_owned()
        }
        _ => format!("the SVG cannot be read ({error})"),
    })?;
    let shape = vec2(tree.size().width(), tree.size().height());
    let pixels =
        layers::render(&tree, shape * PIXELS / shape.max_element()).ok_or("the SVG has no size")?;
    pixels.encode_png().map_err(|error| error.to_string())
}

#[test]
#[ignore = "the other tests start it, with a folder as its last argument"]
fn serve() {
    let folder = std::env::args().next_back().unwrap();
    if Path::new(&folder).join(INPUT).exists() {
        draw_in_folder(Path::new(&folder)).unwrap();
    }
}
