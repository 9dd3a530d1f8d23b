//! The questions that a file raises, each with the answers that its fields offer, likeliest first.

mod formulas;
mod likeness;

use tiltyard_combat::Stat;
use tiltyard_files::quoted;
use tiltyard_files::spelling::words;
use tiltyard_util::wording::{counted, listed};

use self::likeness::is_damage_block;
pub(crate) use self::likeness::{Likeness, likeness};
use crate::find::MOST_OFFERED;
use crate::find::resemblance::resembles;
use crate::find::vocabulary::{has_any, is_among, stat_word};
use crate::survey::{SampledField, Survey};
use crate::{Field, Mapping};

const MOST_ANSWERS: usize = 40;
/// How many answers a message lists.
const MOST_LISTED: usize = 8;
/// An answer that joins more lists than this counts them, in place of naming them.
const MOST_JOINED_NAMES: usize = 2;
const HERO_WORDS: &str = "hero heroes party player players classes characters actors";
/// A list with one of these words in its name is seldom one of warriors, though its entries have a health.
const ASIDE_WORDS: &str = "template templates prototypes bases defaults items pickups powerups \
    upgrades consumables potions equipment weapons loot drops difficulty difficulties multipliers modifiers scaling";

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The field to choose a source for. `None` asks which list holds the warriors.
    pub field: Option<Field>,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub label: String,
    /// The answer in plain words, where its label is a long formula or a symbol.
    pub title: Option<String>,
    /// A few of the values that it would give.
    pub samples: String,
    pub choice: Mapping,
}

/// A list or sheet that may hold the warriors.
#[derive(Clone, Default)]
pub(crate) struct ListChoice {
    pub name: String,
    /// The `name` of the record that holds it, as a sheet has in CastleDB.
    pub title: String,
    pub warriors: usize,
    /// Whether it is likely enough to be asked about.
    pub contends: bool,
    /// Whether it lies within a likelier one or around it, so that the two cannot be joined.
    pub overlaps: bool,
    /// Whether it is one unnamed entry beside the lists, which is more often a setting or a tower than an enemy.
    pub is_stray: bool,
}

impl ListChoice {
    pub fn counted(&self) -> (String, usize) {
        (self.name.clone(), self.warriors)
    }

    /// Adds this list to those of a folder's other files.
    pub fn add_to(&self, lists: &mut Vec<Self>) {
        if let Some(same) = lists.iter_mut().find(|same| same.name == self.name) {
            same.warriors += self.warriors;
            same.overlaps |= self.overlaps;
        } else if lists.len() < MOST_OFFERED {
            lists.push(self.clone());
        }
    }
}

impl Question {
    pub fn title(&self) -> String {
        match self.field {
            Some(field) => format!("Which field is the {}?", field.name()),
            None => "Which list holds the warriors?".to_owned(),
        }
    }

    /// The answers, for the help of a message.
    fn help(&self) -> String {
        let shown = |answer: &Answer| match (answer.samples.as_str(), answer.title.as_deref()) {
            ("", None) => quoted(&answer.label),
            ("", Some(samples)) | (samples, _) => format!("{} ({samples})", quoted(&answer.label)),
        };
        // The 0 is offered however many fields come before it.
        let (zero, fields): (Vec<&Answer>, Vec<&Answer>) = self
            .answers
            .iter()
            .partition(|answer| answer.label == Mapping::NO_DEFENSE);
        let or_zero = if zero.is_empty() {
            ""
        } else {
            ", or `0` if the game has none"
        };
        match &fields[..] {
            [] => "no field could hold it, so choose `0`".to_owned(),
            _ => format!(
                "choose among {}{or_zero}",
                listed(fields.into_iter().map(shown), MOST_LISTED)
            ),
        }
    }
}

impl Answer {
    fn source(field: Field, source: String, samples: String) -> Self {
        Self {
            choice: Mapping {
                fields: [(field, source.clone())].into(),
                ..Mapping::default()
            },
            label: source,
            title: None,
            samples,
        }
    }

    fn formula(stat: Stat, source: String, title: Option<&str>) -> Self {
        Self {
            title: title.map(str::to_owned),
            ..Self::source(Field::Stat(stat), source, String::new())
        }
    }
}

impl Survey {
    /// Records a question, and its likeliest answer as the way to settle it. Returns the help for its message.
    fn put(&mut self, question: Question) -> String {
        let Some(likeliest) = question.answers.first() else {
            return format!("add it to the file, whose fields are {}", self.path_list());
        };
        let help = question.help();
        if self
            .questions
            .iter()
            .all(|asked| asked.field != question.field)
        {
            self.settling = self.settling.over(&likeliest.choice);
            self.questions.push(question);
        }
        help
    }

    /// Asks which field holds `field`. `first` is an answer to put before the others.
    pub(crate) fn ask(&mut self, field: Field, first: Option<String>) -> String {
        let mut answers = match field {
            Field::Stat(stat) => self.stat_answers(stat),
            _ => self.name_answers(),
        };
        if let Some(source) = first {
            let or_zero = format!("{source} ?? 0");
            let known = answers
                .iter()
                .position(|answer| answer.label == source || answer.label == or_zero)
                .map(|place| answers.remove(place));
            answers.insert(
                0,
                known.unwrap_or_else(|| Answer::source(field, source, String::new())),
            );
        }
        self.put(Question {
            field: Some(field),
            answers,
        })
    }

    /// Asks which of these lists holds the warriors. The best comes first.
    pub(crate) fn ask_for_list(&mut self, choices: &[ListChoice]) -> String {
        let is_stray = |name: &str| {
            choices
                .iter()
                .any(|list| list.is_stray && list.name == name)
        };
        // The likeliest answer leaves out such a list, and another answer sets it against the rest.
        let is_heroes = |name: &str| has_any(&words(name), HERO_WORDS) || is_stray(name);
        let is_aside = |list: &ListChoice| {
            // A wave only adjusts the enemies that it names, though it may hold lists of its own.
            has_any(&words(&list.name), ASIDE_WORDS)
                || is_among(&list.title, ASIDE_WORDS)
                || list.name.ends_with("waves")
        };
        let has_only_asides = choices.iter().all(|list| list.overlaps || is_aside(list));
        let mut lists = Vec::new();
        let mut asides = Vec::new();
        for list in choices {
            let stands_alone = list.overlaps || (is_aside(list) && !has_only_asides);
            let kind = if stands_alone {
                &mut asides
            } else {
                &mut lists
            };
            kind.push(list.counted());
        }
        lists.sort_by_key(|(name, _)| is_heroes(name));
        let all_of = |lists: &[(String, usize)]| {
            let names = lists.iter().map(|(name, _)| name.clone());
            let count: usize = lists.iter().map(|(_, count)| count).sum();
            let has_symbol = names.clone().any(|name| Mapping::is_top(&name));
            let in_words = names.clone().map(|name| match name.as_str() {
                Mapping::TOP_LIST => "top level".to_owned(),
                Mapping::FILE => "whole file".to_owned(),
                _ => name,
            });
            Answer {
                title: (has_symbol && lists.len() <= MOST_JOINED_NAMES)
                    .then(|| listed(in_words, MOST_JOINED_NAMES)),
                label: match lists.len() {
                    ..=MOST_JOINED_NAMES => listed(names.clone(), MOST_JOINED_NAMES),
                    count => format!("{count} lists together"),
                },
                samples: match lists {
                    [(name, _)] if name == Mapping::FILE => "one warrior a file".to_owned(),
                    _ if lists.iter().any(|&(_, count)| count == 0) => {
                        "health to be chosen".to_owned()
                    }
                    _ => counted(count as u64, "warrior"),
                },
                choice: Mapping {
                    list: names.clone().next(),
                    more_lists: names.skip(1).collect(),
                    ..Mapping::default()
                },
            }
        };
        let mut answers: Vec<Answer> = lists.chunks(1).map(all_of).collect();
        // Past the limit there may be more lists, which a joined roster would leave out.
        if lists.len() > 1
            && lists.len() + asides.len() < MOST_OFFERED
            && let Some(((heroes, _), monsters)) = lists.split_last()
        {
            let mut against = all_of(monsters);
            against.label = format!("{heroes} against {}", against.label);
            against.samples = "as heroes and monsters".to_owned();
            against.choice.heroes = Some(heroes.clone());
            // A file's root would hold the heroes and the monsters alike.
            if !lists.iter().any(|(name, _)| Mapping::is_top(name)) {
                answers.push(against);
            }
            // The likeliest answer keeps every monster.
            if is_heroes(heroes) {
                answers.push(all_of(&lists));
            }
            let likeliest = if is_heroes(heroes) { monsters } else { &lists };
            if likeliest.len() > 1 {
                answers.insert(0, all_of(likeliest));
            }
        }
        answers.extend(asides.chunks(1).map(all_of));
        let help = self.put(Question {
            field: None,
            answers,
        });
        format!("{help}. To join lists, give `list=` once for each. For heroes, give `heroes=`")
    }

    /// The numeric fields, each with how much its name is like that of `stat`.
    pub(crate) fn numbers_like(
        &self,
        stat: Stat,
    ) -> impl Iterator<Item = (&SampledField, Likeness)> {
        let is_health = |field: &SampledField| self.used.get(&Field::HEALTH) == Some(&field.path);
        let is_free = move |field: &&SampledField| stat == Stat::Health || !is_health(field);
        let is_unnamed_damage = |field: &SampledField| {
            let is_unlike = |stat| likeness(&field.path, stat) == Likeness::None;
            let is_about_health = words(&field.path)
                .iter()
                .any(|word| stat_word(word) == Some(Stat::Health));
            field.looks_like_damage && !is_about_health && Stat::ALL.into_iter().all(is_unlike)
        };
        let numbers = self.fields.iter().filter(|field| field.is_numeric());
        let numbers = numbers.filter(is_free);
        numbers.map(move |field| match likeness(&field.path, stat) {
            Likeness::Sides | Likeness::Akin if self.is_part(field) => (field, Likeness::None),
            Likeness::Sides if field.looks_like_damage => (field, Likeness::Damage),
            Likeness::None if stat == Stat::Offense && is_unnamed_damage(field) => {
                (field, Likeness::Akin)
            }
            likeness => (field, likeness),
        })
    }

    fn stat_answers(&self, stat: Stat) -> Vec<Answer> {
        let is_taken = |field: &SampledField| {
            Stat::ALL
                .into_iter()
                .any(|other| other != stat && likeness(&field.path, other) >= Likeness::Named)
        };
        let is_possible = |field: &SampledField| {
            !is_taken(field) && (stat != Stat::Health || field.positives > 0)
        };
        let mut fields: Vec<_> = self
            .numbers_like(stat)
            .filter(|(field, _)| is_possible(field))
            .collect();
        let blocks: Vec<&str> = self
            .fields
            .iter()
            .filter(|field| is_taken(field))
            .map(SampledField::above)
            .collect();
        let is_beside_a_stat = |field: &SampledField| blocks.contains(&field.above());
        // A field that few entries have is seldom the stat, whatever its name.
        let merit = |&(field, likeness): &(&SampledField, Likeness)| {
            (
                stat == Stat::Defense || !field.has_negatives,
                likeness > Likeness::None,
                2 * field.count() > self.entries_sampled,
                likeness,
                likeness > Likeness::None && is_beside_a_stat(field),
                // The `hp` under a card's `summon` is still likelier than its cost.
                stat == Stat::Health && resembles(field.key(), stat),
                field.looks_like_damage && is_damage_block(field.above()),
                !field.is_id(),
                field.count(),
                // Of several levels or attacks, the first is the usual one.
                field.path.contains("[0]") || !field.path.contains('['),
                // Every warrior has some health, and most have some offense.
                field.positives,
            )
        };
        fields.sort_by_cached_key(|field| std::cmp::Reverse(merit(field)));

        let answer =
            |source: String, samples: String| Answer::source(Field::Stat(stat), source, samples);
        let best_offense = fields
            .first()
            .filter(|(_, likeness)| stat == Stat::Offense && *likeness > Likeness::None)
            .map(|&(field, _)| field);
        let formula = |source| Answer::formula(stat, source, None);
        let first_attack = |best| self.first_attack(stat, best, |path_of| path_of(best));
        let mut answers: Vec<Answer> = self
            .dice(&fields)
            .map(formula)
            .or_else(|| self.combination(stat, &fields))
            .or_else(|| best_offense.and_then(first_attack))
            .or_else(|| best_offense.and_then(|best| self.sum_of_kinds(best, &fields)))
            .or_else(|| {
                self.alternatives(&fields)
                    .filter(|_| stat == Stat::Offense)
                    .map(formula)
            })
            .into_iter()
            .collect();
        let mut likely = answers.len();
        for (field, likeness) in fields.iter().take(MOST_ANSWERS) {
            let source = if stat == Stat::Health {
                field.path.clone()
            } else {
                self.or_zero(field)
            };
            if answers.iter().all(|earlier| earlier.label != source) {
                answers.push(answer(source, field.samples.join(", ")));
                likely += usize::from(*likeness > Likeness::None);
            }
        }
        if let Some(sum) = best_offense.and_then(|best| self.sum_of_attacks(best)) {
            answers.insert(1, Answer::formula(stat, sum, Some("all its attacks")));
            likely += 1;
        }
        if stat != Stat::Health {
            answers.insert(
                likely,
                answer(Mapping::NO_DEFENSE.to_owned(), String::new()),
            );
        }
        answers
    }

    fn name_answers(&self) -> Vec<Answer> {
        let mut fields: Vec<&SampledField> = self
            .fields
            .iter()
            .filter(|field| field.count() >= self.entries_sampled)
            .collect();
        fields.sort_by_key(|field| (field.is_numeric(), std::cmp::Reverse(field.distinct())));
        let answer = |field: &SampledField| {
            Answer::source(Field::Name, field.path.clone(), field.samples.join(", "))
        };
        let is_one_warrior = self.list.as_deref() == Some(Mapping::FILE);
        let file_name = is_one_warrior.then(|| {
            Answer::source(
                Field::Name,
                Mapping::FILE.to_owned(),
                "the file's name".to_owned(),
            )
        });
        let by_field = fields.into_iter().take(MOST_ANSWERS).map(answer);
        file_name.into_iter().chain(by_field).collect()
    }
}
