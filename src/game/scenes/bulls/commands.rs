//! The overlay's commands, and where each one is active. A live game handles typed input itself, to keep its order.

use bevy::prelude::{App, ResMut, World};
use bevy_egui::egui::{Key, Modifiers};

use super::bots::Bots;
use super::code::BotText;
use super::live::Live;
use super::viewer::Viewer;
use super::{Overlay, Tab};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::documents::AddDocuments;

const OVERLAY: &str = "Bulls and Cows";
const THIS_TAB: &str = "On this tab";

pub const SHOW: Command = Command::new(
    "Play a number puzzle",
    Key::B,
    "Play bulls and cows, a code-guessing game",
);
pub const CLOSE: Command = Command::new("Close", Key::Escape, "Close, keeping the game as it is")
    .or(Modifiers::NONE, Key::B)
    .under(OVERLAY);

pub const BEGIN: Command = Command::new("Start", Key::Enter, "Begin").under(THIS_TAB);
pub const RESUME: Command =
    Command::new("Resume", Key::R, "Go on with the unfinished game").under(THIS_TAB);
pub const HINT: Command =
    Command::new("Hint", Key::H, "Suggest a guess, and say why").under(THIS_TAB);
pub const COUNT: Command =
    Command::new("Codes left", Key::C, "Count the codes that fit the clues").under(THIS_TAB);
pub const ANALYSIS: Command =
    Command::new("Analysis", Key::A, "Rate each guess once a round is over").under(THIS_TAB);
pub const REMATCH: Command =
    Command::new("Rematch", Key::R, "Play the same opponent again").under(THIS_TAB);
pub const LEAVE: Command =
    Command::new("Leave game", Key::N, "Leave this game, and set up another").under(THIS_TAB);

pub const RULES: Command = Command::new("Rules…", Key::U, "Change the rules, and see what they do")
    .with_ctrl()
    .under(THIS_TAB);
pub const RULES_DONE: Command = Command::new("Done", Key::Enter, "Play by these rules")
    .or(Modifiers::NONE, Key::Escape)
    .under(THIS_TAB);

pub const FIND: Command = Command::new("Find", Key::F, "Find text in the bot")
    .with_ctrl()
    .under(THIS_TAB);
pub const WIDEN: Command = Command::new("Wide", Key::E, "Give the editor the whole width")
    .with_ctrl()
    .under(THIS_TAB);
pub const OPEN: Command = Command::new("Open…", Key::O, "Open a bot")
    .with_ctrl()
    .under(THIS_TAB);
pub const START_GAME: Command =
    Command::new("Start Game", Key::Enter, "Play one game, and watch it")
        .with_ctrl()
        .under(THIS_TAB);
pub const RUN_MANY: Command = Command::new(
    "Run",
    Key::R,
    "Play many games, and compare with the last run",
)
.with_ctrl()
.under(THIS_TAB);

pub const OPEN_RECORDING: Command = Command::new("Open…", Key::O, "Open a recording")
    .with_ctrl()
    .under(THIS_TAB);
pub const ALL_GAMES: Command =
    Command::new("All games", Key::Backspace, "Back to the saved games").under(THIS_TAB);

pub const PAUSE: Command = Command::new("Pause", Key::Space, "Pause or play").under(THIS_TAB);
pub const STEP: Command = Command::new("Step", Key::ArrowRight, "One turn on").under(THIS_TAB);
pub const STEP_BACK: Command =
    Command::new("Back", Key::ArrowLeft, "One turn back").under(THIS_TAB);
pub const RESTART: Command =
    Command::new("Restart", Key::R, "Back to the first turn").under(THIS_TAB);
pub const TO_END: Command = Command::new("Result", Key::E, "Skip to the result").under(THIS_TAB);

pub const fn for_tab(tab: Tab) -> Command {
    let command = match tab {
        Tab::Play => Command::new("Play", Key::Num1, "Play a bot yourself"),
        Tab::Code => Command::new("Code battle", Key::Num2, "Write a bot, and watch it fight"),
        Tab::Tournament => Command::new("Tournament", Key::Num3, "Rank several bots"),
        Tab::Online => Command::new("Online", Key::Num4, "Play someone on another machine"),
        Tab::History => Command::new("History", Key::Num5, "Saved games, and a report on them"),
    };
    command.with_ctrl().under(OVERLAY)
}

const ANY_PAGE: Scope = Scope::Overlay(|_| true);
const RULES_PAGE: Scope = Scope::Overlay(|world| overlay(world).rules_page.is_open);
const ANY_TAB: Scope = Scope::Overlay(|world| !overlay(world).rules_page.is_open);
const SETTING_UP: Scope = Scope::Overlay(|world| {
    let overlay = overlay(world);
    !overlay.rules_page.is_open && overlay.tab != Tab::History && overlay.live().is_none()
});
const CODE_TAB: Scope = Scope::Overlay(|world| overlay(world).shows(Tab::Code));
const HISTORY_TAB: Scope = Scope::Overlay(|world| overlay(world).shows(Tab::History));
const IN_GAME: Scope =
    Scope::Overlay(|world| overlay(world).live().is_some_and(|live| live.is_seated));
const BEFORE_GAME: Scope =
    Scope::Overlay(|world| overlay(world).shows(Tab::Play) && overlay(world).live().is_none());
const AFTER_GAME: Scope = Scope::Overlay(|world| {
    overlay(world).shows(Tab::Play)
        && overlay(world)
            .live()
            .is_some_and(|live| live.ended.is_some())
});
const TOURNAMENT_TAB: Scope = Scope::Overlay(|world| overlay(world).shows(Tab::Tournament));
const WATCHING: Scope = Scope::Overlay(|world| overlay(world).is_watching());

fn overlay(world: &World) -> &Overlay {
    world.resource()
}

pub fn plugin(app: &mut App) {
    app.add_command(SHOW, Scope::AnyScene, |mut overlay: ResMut<Overlay>| {
        overlay.open_on(None)
    })
    .add_command(CLOSE, ANY_TAB, |mut overlay: ResMut<Overlay>| {
        overlay.is_open = false
    })
    .add_command(RULES, SETTING_UP, |mut overlay: ResMut<Overlay>| {
        overlay.rules_page.is_open = true
    })
    .add_command(RULES_DONE, RULES_PAGE, |mut overlay: ResMut<Overlay>| {
        overlay.rules_page.is_open = false
    });
    for tab in Tab::ALL {
        app.add_command(
            for_tab(tab),
            ANY_PAGE,
            move |mut overlay: ResMut<Overlay>| overlay.open_on(Some(tab)),
        );
    }
    app.add_plugins((playing, coding, looking_back, watching));
}

fn playing(app: &mut App) {
    app.add_command(
        BEGIN,
        BEFORE_GAME,
        |mut overlay: ResMut<Overlay>, bots: Bots| overlay.play.begin(&bots),
    )
    .add_command(
        BEGIN,
        TOURNAMENT_TAB,
        |mut overlay: ResMut<Overlay>, bots: Bots| overlay.tournament.begin(&bots),
    )
    .add_command(
        REMATCH,
        AFTER_GAME,
        |mut overlay: ResMut<Overlay>, bots: Bots| overlay.play.rematch(&bots),
    )
    .add_command(ANALYSIS, IN_GAME, |mut bots: Bots| {
        bots.settings.minigame.shows_analysis ^= true
    })
    .add_command(COUNT, IN_GAME, |mut bots: Bots| {
        bots.settings.minigame.counts_codes ^= true
    })
    .add_command(
        RESUME,
        BEFORE_GAME,
        |mut overlay: ResMut<Overlay>, bots: Bots| {
            if let Some(game) = overlay.archive.unfinished().cloned() {
                overlay.play.resume(&game, &bots);
            }
        },
    )
    .add_command(HINT, IN_GAME, |mut overlay: ResMut<Overlay>| {
        if let Some(Some(live)) = overlay.live_slot() {
            live.give_hint();
        }
    })
    .add_command(LEAVE, IN_GAME, |mut overlay: ResMut<Overlay>| {
        if let Some(slot) = overlay.live_slot() {
            slot.take_if(Live::ask_to_leave);
        }
    });
}

fn coding(app: &mut App) {
    app.save_within::<BotText>(CODE_TAB)
        .add_command(FIND, CODE_TAB, |mut overlay: ResMut<Overlay>| {
            overlay.code.editor.start_finding()
        })
        .add_command(WIDEN, CODE_TAB, |mut overlay: ResMut<Overlay>| {
            overlay.code.is_wide ^= true
        })
        .add_command(OPEN, CODE_TAB, |mut overlay: ResMut<Overlay>| {
            overlay.code.ask_for_bot()
        })
        .add_command(
            START_GAME,
            CODE_TAB,
            |mut overlay: ResMut<Overlay>, bots: Bots| overlay.code.start_game(&bots),
        )
        .add_command(
            RUN_MANY,
            CODE_TAB,
            |mut overlay: ResMut<Overlay>, bots: Bots| overlay.code.start_trial(&bots),
        );
}

fn looking_back(app: &mut App) {
    app.add_command(
        OPEN_RECORDING,
        HISTORY_TAB,
        |mut overlay: ResMut<Overlay>| overlay.history.ask_for_recording(),
    )
    .add_command(ALL_GAMES, HISTORY_TAB, |mut overlay: ResMut<Overlay>| {
        overlay.history.close()
    });
}

fn watching(app: &mut App) {
    let mut add = |command, act: fn(&mut Viewer)| {
        app.add_command(command, WATCHING, move |mut overlay: ResMut<Overlay>| {
            if let Some(viewer) = overlay.viewer() {
                act(viewer);
            }
        });
    };
    add(PAUSE, Viewer::pause_or_play);
    add(STEP, Viewer::step);
    add(STEP_BACK, Viewer::step_back);
    add(RESTART, |viewer| viewer.seek(0, 0));
    add(TO_END, |viewer| viewer.seek(usize::MAX, usize::MAX));
}
