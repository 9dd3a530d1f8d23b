//! The three-way merge of unsaved edits with changes on disk, for rosters and sieges alike.

/// A value that the draft (`mine`) and the file on disk (`theirs`) changed in different ways.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conflict {
    pub subject: String,
    pub mine: String,
    pub theirs: String,
}

/// Collects the conflicts of one merge, and resolves each with the user's answer if there is one.
pub(crate) struct Merge<'a> {
    /// For each conflict in order, whether the draft's side wins. The draft wins any that has no answer.
    pub keep_mine: &'a [bool],
    pub conflicts: Vec<Conflict>,
}

impl Merge<'_> {
    /// Merges a row that may be absent on any side of `[base, mine, theirs]`. `None` if it ends up deleted.
    ///
    /// `is_rewritten` says whether anything changed on disk that the row's parts do not show.
    pub fn row<R: Mergeable>(
        &mut self,
        rows: [Option<&R>; 3],
        is_rewritten: impl FnOnce() -> bool,
    ) -> Option<R> {
        match rows {
            [base, Some(mine), Some(theirs)] => Some(self.parts(base, mine, theirs)),
            [Some(base), Some(mine), None] => {
                let changes = changes(base, mine)?;
                self.mine_wins(mine.title().to_owned(), changes, "deleted".into())
                    .then(|| mine.clone())
            }
            [Some(base), None, Some(theirs)] if base != theirs || is_rewritten() => {
                let changes = changes(base, theirs).unwrap_or("changed".into());
                let is_deleted =
                    self.mine_wins(theirs.title().to_owned(), "deleted".into(), changes);
                (!is_deleted).then(|| theirs.clone())
            }
            [Some(_), None, _] => None,
            [None, mine, theirs] => mine.or(theirs).cloned(),
        }
    }

    /// Takes each part from the side that changed it.
    pub fn parts<R: Mergeable>(&mut self, base: Option<&R>, mine: &R, theirs: &R) -> R {
        let mut merged = theirs.clone();
        for part in mine.parts_unlike(theirs) {
            let is_changed_by =
                |side: &R| base.is_none_or(|base| side.shown(&part) != base.shown(&part));
            if !is_changed_by(mine) {
                continue;
            }
            let subject = format!("{}, {part}", mine.title());
            if !is_changed_by(theirs)
                || self.mine_wins(subject, mine.shown(&part), theirs.shown(&part))
            {
                merged.take(&part, mine);
            }
        }
        merged
    }

    pub fn mine_wins(&mut self, subject: String, mine: String, theirs: String) -> bool {
        self.conflicts.push(Conflict {
            subject,
            mine,
            theirs,
        });
        self.keep_mine
            .get(self.conflicts.len() - 1)
            .copied()
            .unwrap_or(true)
    }
}

/// A row whose parts are merged one by one, so that edits to different parts never conflict.
pub(crate) trait Mergeable: Clone + PartialEq {
    type Part: std::fmt::Display;

    fn title(&self) -> &str;
    fn parts_unlike(&self, other: &Self) -> Vec<Self::Part>;
    /// A part's value as text. Equal texts are equal values.
    fn shown(&self, part: &Self::Part) -> String;
    fn take(&mut self, part: &Self::Part, from: &Self);
}

/// The changed parts with their new values, or `None` if there are none.
fn changes<R: Mergeable>(base: &R, now: &R) -> Option<String> {
    let describe = |part: R::Part| format!("{part} {}", now.shown(&part));
    let changes: Vec<String> = now.parts_unlike(base).into_iter().map(describe).collect();
    (!changes.is_empty()).then(|| changes.join(", "))
}
