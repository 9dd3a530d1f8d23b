//! Merge conflicts between unsaved edits and changes on disk.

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
