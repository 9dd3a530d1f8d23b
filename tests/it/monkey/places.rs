//! Every dialog and page, with the usual way to it. Random input alone would miss the deep ones.

use super::eyes::Eyes;

pub struct Place {
    /// How the dialog's title starts, or else a text that only this page shows.
    pub text: &'static str,
    is_dialog: bool,
    /// The steps from any scene, with commas between them. Each is a key, a `[Control]` or a `"text"` to type.
    route: &'static str,
}

const fn dialog(text: &'static str, route: &'static str) -> Place {
    Place {
        text,
        is_dialog: true,
        route,
    }
}

const fn page(text: &'static str, route: &'static str) -> Place {
    Place {
        text,
        is_dialog: false,
        route,
    }
}

pub const PLACES: &[Place] = &[
    // These two come up at the start.
    dialog("Recover unsaved work?", "1"),
    dialog("The roster changed on disk too", "1"),
    dialog("Help and settings", "F1"),
    dialog("The look of", "1, [Look]"),
    dialog("Which picture?", "1, [Look], [Your own picture]"),
    dialog("Open", "ctrl+o"),
    dialog("Save your changes?", "1, ctrl+n, Escape, ctrl+shift+n"),
    dialog("Where should the roster go?", "1, ctrl+shift+s"),
    dialog("What is in this file", OPEN_ORCS),
    page("Which field is", OPEN_ORCS),
    page("Damage of one blow", "1, [Rules]"),
    dialog("Where should the siege go?", "2, ctrl+shift+s"),
    dialog("Scale the monsters", "2, [Count], [Tune], [Scale to]"),
    dialog("Choose the hero", "2, t"),
    page("Outcome", "2, [Fight the]"),
    page("Each wave fights together", "2, [Fight the], [Party]"),
    dialog(
        "Add a hero to the party",
        "2, [Fight the], [Party], [Add a hero]",
    ),
    dialog("Add a warrior as a monster", "2, ctrl+r"),
    dialog("Paste a siege", "2, [Paste]"),
    dialog("A random horde", "2, [Random]"),
    page("Band, points around", "3, [Goals]"),
    page("Touch the fewest warriors", "3, a, [Rebalance]"),
    page("Copy as Markdown", "3, [Changes]"),
    dialog(
        "Compare with a git revision",
        "3, [Changes], [The ], [A git]",
    ),
    dialog("Where should the report go?", "3, [Findings], [Report]"),
    dialog("Where should the matrix go?", "3, [Findings], [Matrix as]"),
    page("Knockout", "4"),
    dialog("Entrants", "4, t"),
    page("Your opponent", "b, ctrl+1, [Leave game]"),
    dialog("Choose a bot file", "b, ctrl+1, [Leave game], [Bot file]"),
    page("What they do", "b, ctrl+2, ctrl+u"),
    page("Type or click digits · right-click", PLAY_A_ROUND),
    page("Start Game", "b, ctrl+2"),
    page("Host a game", "b, ctrl+4"),
    page("Playtest report", "b, ctrl+5, [All games]"),
    dialog("Save the report", "b, ctrl+5, [All games], [Guesses as]"),
    dialog("Open a recording", "b, ctrl+5, ctrl+o"),
];

const OPEN_ORCS: &str = "ctrl+o, ctrl+a, \"orcs.csv\", Return, [Another game]";
const PLAY_A_ROUND: &str = "b, ctrl+1, [Done], [Start], [Roll], [Hide it]";

impl Place {
    pub fn was_seen(&self, eyes: &Eyes) -> bool {
        let seen = if self.is_dialog {
            &eyes.dialogs_seen
        } else {
            &eyes.texts_seen
        };
        seen.iter().any(|text| text.starts_with(self.text))
    }

    /// The route's steps, after those that close whatever is open.
    pub fn steps(&self) -> impl Iterator<Item = &'static str> + use<> {
        let leaving = ["[Merge]", "Escape", "Escape", "Escape"];
        leaving.into_iter().chain(self.route.split(", "))
    }
}

/// A step as xdotool's arguments. `None` if its control is not on show.
///
/// It ends in a pause, so that the next step sees what this one brings up.
pub fn input_for(step: &str, eyes: &Eyes) -> Option<String> {
    if let Some(name) = step.strip_prefix('[') {
        let [left, top, right, bottom] = eyes.control_named(name.trim_end_matches(']'))?;
        let [x, y] = [(left + right) / 2, (top + bottom) / 2];
        return Some(format!("mousemove {x} {y} sleep 0.05 click 1 sleep 0.3"));
    }
    if step.starts_with('"') {
        return Some(format!("type -- {}", step.trim_matches('"')));
    }
    Some(format!("key {step} sleep 0.3"))
}
