//! Undo and redo.

use crate::Game;

/// The game, what it was before each change, and the changes that were taken back.
pub(super) struct Timeline {
    past: Vec<Change>,
    present: Game,
    future: Vec<Change>,
}

struct Change {
    /// The game on its other side.
    game: Game,
    /// Such as "deleting entry 4".
    description: String,
}

impl Timeline {
    pub fn new(game: Game) -> Timeline {
        Timeline { past: Vec::new(), present: game, future: Vec::new() }
    }

    pub fn present(&self) -> &Game {
        &self.present
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn change_to(&mut self, game: Game, description: String) {
        self.past.push(Change { game: std::mem::replace(&mut self.present, game), description });
        self.future.clear();
    }

    /// Returns the description of the change, if there is one to undo.
    pub fn undo(&mut self) -> Option<String> {
        cross(&mut self.past, &mut self.present, &mut self.future)
    }

    /// Returns the description of the change, if there is one to redo.
    pub fn redo(&mut self) -> Option<String> {
        cross(&mut self.future, &mut self.present, &mut self.past)
    }
}

fn cross(from: &mut Vec<Change>, present: &mut Game, to: &mut Vec<Change>) -> Option<String> {
    let mut change = from.pop()?;
    std::mem::swap(present, &mut change.game);
    let description = change.description.clone();
    to.push(change);
    Some(description)
}
