//! The undo and redo stacks that every editor uses.

const MOST_UNDOS: usize = 500;

/// Whether to take an entry back, or to apply it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    /// Orders an entry's `before` and `after` as `(from, to)`.
    pub fn order<T>(self, before: T, after: T) -> (T, T) {
        match self {
            Self::Undo => (after, before),
            Self::Redo => (before, after),
        }
    }
}

/// Entries that can be undone and redone. Their owner knows how to apply one.
#[derive(Debug)]
pub struct UndoStack<Entry> {
    /// Oldest first. The first `done` are in effect, and the rest have been undone.
    entries: Vec<Entry>,
    done: usize,
    /// Whether further edits may merge into the last entry, as while a slider is dragged.
    pub is_gesture_open: bool,
}

impl<Entry> Default for UndoStack<Entry> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            done: 0,
            is_gesture_open: false,
        }
    }
}

impl<Entry> UndoStack<Entry> {
    /// Records an edit that was just made. Nothing can be redone after that.
    pub fn push(&mut self, entry: Entry) {
        self.entries.truncate(self.done);
        self.entries.push(entry);
        if self.entries.len() > MOST_UNDOS {
            self.entries.remove(0);
        }
        self.done = self.entries.len();
        self.is_gesture_open = false;
    }

    /// Takes the last entry out, if its gesture is open and the next edit `continues` it.
    pub fn take_open_gesture(&mut self, continues: impl FnOnce(&Entry) -> bool) -> Option<Entry> {
        if !self.is_gesture_open || !continues(self.entries.last()?) {
            return None;
        }
        self.is_gesture_open = false;
        self.done -= 1;
        self.entries.pop()
    }

    /// The entry that an undo or a redo would apply.
    pub fn peek(&self, direction: Direction) -> Option<&Entry> {
        match direction {
            Direction::Undo => self.in_effect().last(),
            Direction::Redo => self.entries.get(self.done),
        }
    }

    /// Moves over one entry, and gives it to the owner to apply.
    pub fn step(&mut self, direction: Direction) -> Option<&Entry> {
        self.peek(direction)?;
        self.is_gesture_open = false;
        match direction {
            Direction::Undo => {
                self.done -= 1;
                self.entries.get(self.done)
            }
            Direction::Redo => {
                self.done += 1;
                self.in_effect().last()
            }
        }
    }

    /// The entries that have not been undone, oldest first.
    pub fn in_effect(&self) -> &[Entry] {
        &self.entries[..self.done]
    }

    /// The entry that was pushed last.
    pub fn last_mut(&mut self) -> Option<&mut Entry> {
        self.entries.last_mut()
    }

    /// Every entry, whether undone or not.
    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.iter_mut()
    }
}
