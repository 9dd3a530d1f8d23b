//! Random clicks, keys, resizes and file saves in the real window, from a seed.
//!
//! `TILTYARD_MONKEY_SECONDS` and `TILTYARD_MONKEY_SEED` set the run. Random input can reach any
//! path and any address, so the game runs under bubblewrap, with no network but loopback and
//! nothing writable but its scratch folder.

mod eyes;
mod holdings;
mod places;

use std::collections::VecDeque;
use std::fs;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use self::eyes::Eyes;
use self::holdings::{Holdings, floors, processes, steady_rise};
use self::places::{PLACES, Place};
use crate::support::window::{Window, wait_until};
use crate::support::{Folder, PROGRAM};

const KEYS: &str = "1 2 3 1 2 3 4 a d w t n l h v m p g ctrl+Up ctrl+r b space Right Left Up Down r e f x s minus plus slash Tab Return BackSpace Delete F1 \
    ctrl+z ctrl+y ctrl+s ctrl+n ctrl+d ctrl+o ctrl+plus ctrl+minus 0 7 9 q \
    u c Home F2 ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5 ctrl+u ctrl+f ctrl+e ctrl+Return ctrl+shift+n ctrl+shift+s";
const WORDS: [&str; 12] = [
    "0",
    "1",
    "-1",
    "37",
    "123",
    "4567",
    "99999999999",
    "1e9",
    "0.5",
    "Gate",
    "offense/defense",
    "\"(é",
];
/// How many random actions follow each walk to a place.
const ACTIONS_PER_VISIT: usize = 30;
/// A run of this length must come to every dialog and page, and may take as long again to do so.
const LONG_RUN: Duration = Duration::from_secs(600);
const ROSTER_FILES: [&str; 2] = [
    "assets/warriors/1-knights.ron",
    "assets/warriors/2-wilds.ron",
];
const SIZES: [(u32, u32); 4] = [(960, 600), (1280, 720), (1100, 900), (1600, 640)];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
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
                *[0, 1, 2, usize::MAX].choose(random).unwrap(),
            ),
        )),
    }
}

/// So that the next start offers to recover it, and finds that the file disagrees.
fn lose_unsaved_work(folder: &Folder) {
    let mut window = Window::open(folder, &[]);
    window.wait_for_title(" against ");
    window.key("F2");
    window.type_text("Boar\t70\t5\t40\n");
    window.wait_for_title("Boar");
    // The time that a copy is promised within.
    sleep(Duration::from_secs(2));
    window.signal("KILL");
    window.wait_for_exit();
    for name in ROSTER_FILES {
        folder.write(name, folder.read(name).replace("health: ", "health: 1"));
    }
}

fn places_missed(eyes: &Eyes) -> Vec<&'static Place> {
    PLACES
        .iter()
        .filter(|place| !place.was_seen(eyes))
        .collect()
}

/// The keys of a bulls-and-cows code, which single random keys seldom spell.
fn code_keys(random: &mut Xoshiro256PlusPlus) -> String {
    let mut digits = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    digits.shuffle(random);
    let length = *[3, 3, 3, 4, 5].choose(random).unwrap();
    digits[..length].join(" ")
}

/// One thing that a hand might do, as xdotool's arguments.
fn input(eyes: &mut Eyes, size: (u32, u32), random: &mut Xoshiro256PlusPlus) -> String {
    let whole = [0, 0, size.0 as i32, size.1 as i32];
    let choice = random.random_range(0..100);
    let aimed = (choice < 70).then(|| eyes.pick_control(random)).flatten();
    let [from, to] = [aimed.unwrap_or(whole), whole].map(|[left, top, right, bottom]| {
        let x = random.random_range(left..=right);
        let y = random.random_range(top..=bottom);
        format!("mousemove {} {} sleep 0.05", x.max(0), y.max(0))
    });
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    match choice {
        0..58 | 70..74 => format!("{from} click 1"),
        58..65 => format!(
            "{from} click 1 sleep 0.1 type -- {}",
            WORDS.choose(random).unwrap()
        ),
        65..70 | 74..76 => format!("{from} mousedown 1 {to} mouseup 1"),
        76..80 => format!("{from} click {}", [3, 4, 5].choose(random).unwrap()),
        80..83 => "key Escape".to_owned(),
        83..85 => "key Return".to_owned(),
        85..90 => format!("key {} Return", code_keys(random)),
        _ => format!("key {}", keys.choose(random).unwrap()),
    }
}

#[test]
#[ignore = "needs Xvfb and bubblewrap"]
fn random_use_ends_with_no_panic_no_growth_and_no_stray_process() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(setting("TILTYARD_MONKEY_SEED", 1));
    let length = Duration::from_secs(setting("TILTYARD_MONKEY_SECONDS", 45));
    let folder = Folder::new();
    folder.run(&["init"]).ok();
    let files = ROSTER_FILES
        .into_iter()
        .chain(["assets/sieges/gatehouse.ron"]);
    let originals: Vec<_> = files.map(|name| (name, folder.read(name))).collect();
    folder.write(
        ".config/games/earlier.json",
        include_str!("../../../crates/bulls/tests/data/saved-game-v1.json"),
    );
    // A file that raises questions, and then has dice.
    folder.write(
        "orcs.csv",
        "name,hp,ac,attack,damage\nOrc,15,13,5,1d12+3\nOgre,59,11,6,2d8+4\n",
    );
    lose_unsaved_work(&folder);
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
        .env("RUST_LOG", "off,tiltyard=trace");
    sandbox
        .env("MESA_SHADER_CACHE_DISABLE", "true")
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env_remove("WAYLAND_DISPLAY");
    let mut window = Window::open_by(&folder, sandbox);

    let mut eyes = Eyes::on(window.log_path());
    wait_until("the offer to recover", || {
        eyes.look();
        !eyes.dialogs_seen.is_empty()
    });
    // Any other answer would put the merge out of reach.
    window.key("Return");
    let started = Instant::now();
    let mut size = SIZES[1];
    let mut samples = Vec::new();
    let is_long = length >= LONG_RUN;
    let is_searching =
        |eyes: &Eyes| is_long && started.elapsed() < 2 * length && !places_missed(eyes).is_empty();
    let mut route = VecDeque::new();
    let mut actions_left = ACTIONS_PER_VISIT;
    while started.elapsed() < length || is_searching(&eyes) {
        eyes.look();
        if actions_left == 0 {
            let missed = places_missed(&eyes).choose(&mut random).copied();
            let place = missed.or(PLACES.choose(&mut random)).unwrap();
            route.extend(place.steps());
            actions_left = ACTIONS_PER_VISIT;
        }
        let step = route.pop_front();
        actions_left -= usize::from(step.is_none());
        let action = match random.random_range(0..100) {
            _ if let Some(step) = step => match places::input_for(step, &eyes) {
                Some(input) => input,
                None => continue,
            },
            0 => {
                size = *SIZES.choose(&mut random).unwrap();
                format!("windowsize {} {} {}", window.id, size.0, size.1)
            }
            1..3 => {
                save_a_file(&folder, &originals, &mut random);
                continue;
            }
            _ => input(&mut eyes, size, &mut random),
        };
        window.xdotool(&action.split(' ').collect::<Vec<_>>());
        // For the frame that shows what came of it.
        sleep(Duration::from_millis(80));
        let is_running = window.is_running();
        eyes.look();
        assert!(
            is_running && !eyes.remarks.contains("panicked"),
            "after `{action}`:\n{}",
            eyes.remarks
        );
        let processes = processes(&folder);
        let held = processes
            .iter()
            .filter_map(|process| Holdings::of(process, &eyes));
        samples.push(held.max_by_key(|held| held.megabytes).unwrap());
    }

    let missed: Vec<&str> = places_missed(&eyes)
        .iter()
        .map(|place| place.text)
        .collect();
    println!(
        "{} different controls used in {} s; places missed: {missed:?}",
        eyes.controls_used(),
        started.elapsed().as_secs()
    );
    assert!(eyes.controls_used() > 10 && eyes.most_entities > 0);
    println!("{} actions", samples.len());
    let measures = [
        ("megabytes", floors(&samples, |held| held.megabytes), 24),
        ("open files", floors(&samples, |held| held.open_files), 1),
        ("entities", floors(&samples, |held| held.most_entities), 24),
    ];
    for (name, floors, most) in measures {
        println!("least {name} in each tenth: {floors:?}");
        assert!(steady_rise(&floors) <= most, "{name} grow: {floors:?}");
    }
    drop(window);
    wait_until("every process of the game to end", || {
        processes(&folder).is_empty()
    });
    assert!(missed.is_empty() || !is_long, "{missed:?}");
}
