//! A knockout bracket, or one warrior against all, played fight after fight on the duel's stage.

mod board;
mod contest;
mod entrants;
mod panel;
mod schedule;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::Key;
use tiltyard_combat::{Outcome, Side};
use tiltyard_util::wording::counted;

use self::contest::{Contest, Entry};
use self::schedule::{Format, Played};
use super::fight::DuelScene;
use super::scoreboard::{Captions, Verdict};
use super::{LineUp, fight};
use crate::game::fight::{Health, Team};
use crate::game::kit::commands::{AddCommands, Command, Scope, TopLayer};
use crate::game::kit::documents;
use crate::game::kit::documents::{AddDocuments, Content, Opened};
use crate::game::kit::notices::Notices;
use crate::game::kit::playback::Speed;
use crate::game::kit::playback::controls::new_seed;
use crate::game::kit::screen::{AddPanels, BelowShares, Place, Screen};
use crate::game::kit::shell::top_bar::AddTabs;
use crate::game::kit::ui::theme;
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::{OpenRoster, RosterDocument};
use crate::game::model::scores::Scores;

pub const SCREEN: Screen = Screen("Tournament");
const TOPIC: &str = "Tournament";
const SHOW: Command = Command::new("Tournament", Key::Num4, "Watch a tournament");
const NEXT: Command =
    Command::new("Next", Key::N, "End this fight, or start the next").under(TOPIC);
const LAST: Command = Command::new("Last", Key::L, "Skip to the last fight").under(TOPIC);
const AGAIN: Command = Command::new(
    "Start over",
    Key::Home,
    "Start the tournament over, with new rolls",
)
.under(TOPIC);
const ENTRANTS: Command = Command::new("Entrants…", Key::T, "Choose who takes part").under(TOPIC);

/// Real seconds between fights: time for the ending, or at high speed just for the fall.
const INTERVAL: f32 = 3.2;
const HASTY_INTERVAL: f32 = 1.3;

pub fn plugin(app: &mut App) {
    let stage = || (stage_current, bill).chain();
    let follow = (take_result, go_on, stage())
        .chain()
        .run_if(in_state(SCREEN));
    let scope = Scope::Scene(SCREEN);
    app.init_resource::<Contest>()
        .init_resource::<entrants::Dialog>()
        .add_tab(SCREEN, SHOW)
        .add_command(NEXT, scope, next)
        .add_command(LAST, scope, |mut contest: ResMut<Contest>| {
            contest.skip_to_last_fight()
        })
        .add_command(AGAIN, scope, |mut contest: ResMut<Contest>| {
            contest.rolls = new_seed();
            contest.restart();
        })
        .add_command(ENTRANTS, scope, entrants::open)
        .save_within::<OpenRoster>(scope)
        .add_systems(OnEnter(SCREEN), (enter, stage()).chain().in_set(LineUp))
        .add_systems(OnExit(SCREEN), |mut captions: ResMut<Captions>| {
            *captions = Captions::default()
        })
        .add_systems(
            PreUpdate,
            (forget_old_roster, follow).chain().in_set(LineUp),
        )
        .add_panel(SCREEN, Place::Status, documents::status::<OpenRoster>)
        .add_panel(SCREEN, Place::Below, panel::panel)
        .add_panel(SCREEN, Place::Dialog, entrants::dialog);
    app.world_mut()
        .resource_mut::<BelowShares>()
        .0
        .insert(SCREEN, 0.42);
    super::show_fight_in(app, SCREEN);
}

fn forget_old_roster(mut contest: ResMut<Contest>, mut opened: MessageReader<Opened>) {
    if Opened::includes(&mut opened, OpenRoster::KIND) {
        *contest = Contest::default();
    }
}

fn enter(
    mut contest: ResMut<Contest>,
    lineup: Res<Lineup>,
    roster_document: Res<RosterDocument>,
    scores: Res<Scores>,
) {
    contest.staged = None;
    let Entry {
        chosen, challenger, ..
    } = Entry::around(lineup.member(lineup.active), &roster_document.draft);
    let has_new_challenger =
        contest.entry.format == Format::PlayAll && challenger != contest.entry.challenger;
    if !contest.has_own_entrants
        || contest
            .entry
            .entrants(&roster_document.draft, &scores)
            .len()
            < 2
    {
        if chosen != contest.entry.chosen || has_new_challenger {
            contest.restart();
        }
        contest.entry.chosen = chosen;
        contest.entry.challenger = challenger;
    }
}

/// Records the result of the staged fight, read from the fighters' components.
fn take_result(
    mut contest: ResMut<Contest>,
    fight: Res<DuelScene>,
    fighters: Query<(&Team, &Health)>,
    mut notices: ResMut<Notices>,
) {
    let Some(staged) = contest.staged.filter(|&staged| !contest.is_decided(staged)) else {
        return;
    };
    match (&fight.forecast, fight.outcome, contest.pair(staged)) {
        (Some(forecast), Some(outcome), _) => {
            let played = Played {
                outcome,
                seconds: fight.playback.position as u32,
                left: fight::healths(&fighters),
                full: forecast.healths[0],
            };
            contest.schedule.enter(staged, played);
        }
        (None, _, Some([first, second])) => {
            notices.warn(format!(
                "The rules give no answer for {} against {}, so it counts as a draw.",
                first.name, second.name
            ));
            contest.settle(staged);
        }
        _ => {}
    }
}

fn go_on(
    mut contest: ResMut<Contest>,
    fight: Res<DuelScene>,
    layer: Res<TopLayer>,
    time: Res<Time<Real>>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let playback = &fight.playback;
    let is_waiting = contest.staged == Some(contest.current)
        && playback.is_over
        && !playback.is_paused
        && *layer == TopLayer::Scene;
    let next = if is_waiting {
        contest.next_fight()
    } else {
        None
    };
    let Some(next) = next else {
        contest.waited = 0.0;
        return;
    };
    redraws.write(RequestRedraw);
    // Cap the time, since a frame after the window was idle can be very long.
    contest.waited += time.delta_secs().min(0.5);
    let is_hasty = matches!(playback.speed, Speed::Times(rate) if rate >= 10.0);
    if contest.waited >= if is_hasty { HASTY_INTERVAL } else { INTERVAL } {
        contest.current = next;
    }
}

fn next(mut contest: ResMut<Contest>, mut fight: ResMut<DuelScene>) {
    if !fight.playback.is_over {
        let end = fight.playback.length;
        fight.playback.seek(end);
    } else if contest.is_decided(contest.current)
        && let Some(next) = contest.next_fight()
    {
        contest.current = next;
    }
}

fn stage_current(
    mut contest: ResMut<Contest>,
    mut fight: ResMut<DuelScene>,
    roster_document: Res<RosterDocument>,
    active: Res<ActiveRules>,
    scores: Res<Scores>,
) {
    contest.follow(&roster_document.draft, &active.rules, &scores);
    let current = contest.current;
    if contest.staged == Some(current) {
        return;
    }
    contest.staged = Some(current);
    let seeds = contest.schedule.seeds(current);
    let members = Side::BOTH.map(|side| seeds.map(|seeds| contest.ids[seeds[side]]));
    fight.line_up(contest.pair(current), members, &contest.rules);
    fight.roll(contest.rolls_of(current));
    if contest.is_decided(current) {
        fight.playback.seek(u64::MAX);
    }
}

fn bill(contest: Res<Contest>, mut captions: ResMut<Captions>) {
    let record = contest.schedule.record;
    let is_unbeaten = contest.is_finished() && record.losses + record.draws == 0;
    captions.set_if_neq(Captions {
        occasion: Some(contest.schedule.occasion(contest.current)),
        verdict: verdict(&contest),
        has_champion: contest.schedule.champion().is_some() || is_unbeaten,
        winner: winning_side(&contest),
    });
}

/// The side that goes on from the present fight of a knockout, once that is over.
fn winning_side(contest: &Contest) -> Option<Side> {
    if contest.schedule.format != Format::Knockout {
        return None;
    }
    let winner = contest.schedule.winner(contest.current)?;
    let seeds = contest.schedule.seeds(contest.current)?;
    Side::BOTH.into_iter().find(|&side| seeds[side] == winner)
}

/// The tournament's own result text, if the duel's does not say enough.
fn verdict(contest: &Contest) -> Option<Verdict> {
    let schedule = &contest.schedule;
    let played = schedule.pairings.get(contest.current)?.played?;
    let gold = |headline, detail| {
        Some(Verdict {
            headline,
            detail,
            color: theme::GOLD,
        })
    };
    if schedule.format == Format::PlayAll {
        let headline = format!("{} has played all", contest.warriors[0].name);
        if !contest.is_finished() {
            return None;
        }
        return gold(headline, panel::record(schedule.record));
    }
    let winner = &contest.warriors[schedule.winner(contest.current)?].name;
    let detail = match (played.outcome, played.ahead()) {
        (Outcome::Defeat(_), _) if !contest.is_finished() => return None,
        (Outcome::Defeat(_), _) => format!(
            "The best of {}, in a final of {}.",
            contest.ids.len(),
            counted(played.seconds.into(), "second")
        ),
        (Outcome::DoubleKnockout, _) => {
            "Both are spent, and the higher seed keeps its feet.".to_owned()
        }
        (Outcome::TimeOut, Some(_)) => {
            "A time-out, won by the larger share of health left.".to_owned()
        }
        (Outcome::TimeOut, None) => "A level time-out, so the higher seed has it.".to_owned(),
    };
    let what_happened = if contest.is_finished() {
        "is the champion"
    } else {
        "goes on"
    };
    gold(format!("{winner} {what_happened}"), detail)
}
