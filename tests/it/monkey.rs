//! Random clicks, keys, resizes and file saves in the real window, from a seed.
//!
//! `TILTYARD_MONKEY_SECONDS` and `TILTYARD_MONKEY_SEED` set the run. Random input can reach any
//! path and any address, so the game runs under bubblewrap, with no network but loopback and
//! nothing writable but its scratch folder.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::window::{Window, wait_until};
use crate::support::{Folder, PROGRAM};

const KEYS: &str = "1 2 3 1 2 3 4 t n l h v m p g ctrl+Up ctrl+r b space Right Left Up Down r e f x s minus plus slash Tab Return BackSpace Delete F1 \
    Escape Escape Escape Escape Escape ctrl+z ctrl+y ctrl+s ctrl+n ctrl+d ctrl+o ctrl+plus ctrl+minus 0 7 9 q \
    u c Home F2 ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5 ctrl+u ctrl+f ctrl+e ctrl+Return ctrl+shift+n ctrl+shift+s";
const SIZES: [(u32, u32); 4] = [(960, 600), (1280, 720), (1100, 900), (1600, 640)];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// The resident megabytes of each process that was started with this folder's settings.
fn processes(folder: &Folder) -> Vec<u64> {
    let mark = format!("TILTYARD_CONFIG={}", folder.path(".config").display());
    let megabytes = |process: fs::DirEntry| {
        String::from_utf8_lossy(&fs::read(process.path().join("environ")).ok()?)
            .contains(&mark)
            .then_some(())?;
        let status = fs::read_to_string(process.path().join("status")).ok()?;
        Some(
            status
                .split_once("VmRSS:")?
                .1
                .split_whitespace()
                .next()?
                .parse::<u64>()
                .ok()?
                / 1024,
        )
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(megabytes)
        .collect()
}

fn save_a_file(folder: &Folder, originals: &[(&str, String)], random: &mut Xoshiro256PlusPlus) {
    let (name, text) = originals.choose(random).unwrap();
    match random.random_range(0..8) {
        0 => drop(fs::remove_file(folder.path(name))),
        1 => drop(folder.write(name, &text.as_bytes()[..random.random_range(0..text.len())])),
        _ => drop(folder.write(
            name,
            text.replacen(
                "health: ",
                &format!("health: {}", random.random_range(1..9)),
                random.random_range(0..3),
            ),
        )),
    }
}

#[test]
#[ignore = "needs Xvfb and bubblewrap"]
fn random_use_ends_with_no_panic_no_growth_and_no_stray_process() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(setting("TILTYARD_MONKEY_SEED", 1));
    let length = Duration::from_secs(setting("TILTYARD_MONKEY_SECONDS", 45));
    let folder = Folder::new();
    folder.run(&["init"]).ok();
    let originals = [
        "assets/warriors/1-knights.ron",
        "assets/warriors/2-wilds.ron",
        "assets/sieges/gatehouse.ron",
    ]
    .map(|name| (name, folder.read(name)));
    let mut sandbox = Command::new("bwrap");
    sandbox
        .args([
            "--ro-bind",
            "/",
            "/",
            "--dev",
            "/dev",
            "--unshare-net",
            "--die-with-parent",
            "--bind",
        ])
        .args([folder.path(""), folder.path("")])
        .arg(PROGRAM);
    sandbox
        .current_dir(folder.path(""))
        .env("TILTYARD_CONFIG", folder.path(".config"))
        .env("RUST_LOG", "off,tiltyard=debug");
    sandbox
        .env("MESA_SHADER_CACHE_DISABLE", "true")
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env_remove("WAYLAND_DISPLAY");
    let mut window = Window::open_by(&folder, sandbox);

    let (started, keys) = (Instant::now(), KEYS.split_whitespace().collect::<Vec<_>>());
    let (mut size, mut samples) = (SIZES[1], Vec::new());
    while started.elapsed() < length {
        let [from, to] = [(); 2].map(|()| {
            format!(
                "mousemove {} {} sleep 0.06",
                random.random_range(0..size.0),
                random.random_range(0..size.1)
            )
        });
        let action = match random.random_range(0..100) {
            0..45 => format!("{from} click 1"),
            45..52 => format!("{from} click {}", [3, 4, 5].choose(&mut random).unwrap()),
            52..60 => format!("{from} mousedown 1 {to} mouseup 1"),
            // The last control of a dialog that has no other way out.
            60..62 => "key Escape shift+Tab sleep 0.1 key Return".to_owned(),
            62..95 => format!("key {} sleep 0.06", keys.choose(&mut random).unwrap()),
            95 => {
                size = *SIZES.choose(&mut random).unwrap();
                format!("windowsize {} {} {}", window.id, size.0, size.1)
            }
            _ => {
                save_a_file(&folder, &originals, &mut random);
                continue;
            }
        };
        window.xdotool(&action.split(' ').collect::<Vec<_>>());
        assert!(
            window.is_running(),
            "the game ended after `{action}`:\n{}",
            window.stderr()
        );
        let log = window.stderr();
        assert!(!log.contains("panicked"), "{log}");
        let entities = log
            .rsplit_once("most entities: ")
            .map(|(_, rest)| rest.lines().next().unwrap().parse::<u64>().unwrap());
        samples.push((
            processes(&folder).into_iter().max().unwrap(),
            entities.unwrap(),
        ));
    }

    // The floor of each third, since a large siege or a search takes memory for a while.
    let thirds: Vec<_> = samples
        .chunks(samples.len().div_ceil(3))
        .map(|third| (third.iter().min().unwrap().0, third[third.len() - 1].1))
        .collect();
    println!(
        "{} actions; least megabytes and most entities in each third: {thirds:?}",
        samples.len()
    );
    assert!(
        thirds[2].0 <= thirds[1].0 + 120 && thirds[2].1 <= thirds[1].1 + 120,
        "{thirds:?}"
    );
    drop(window);
    wait_until("every process of the game to end", || {
        processes(&folder).is_empty()
    });
}
