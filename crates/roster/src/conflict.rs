//! What was changed both in the window and on disk.

/// One thing that was changed both here and on disk, to different ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conflict {
    pub subject: String,
    pub mine: String,
    pub theirs: String,
}

/// Gathers the conflicts of one merge, and gives the answers that there are.
pub(crate) struct Merge<'a> {
    /// For each conflict in order, whether the draft's side wins. It does past the end.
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
