//! Undo and redo.

use crate::Game;

/// The game, what it was before each change, and the changes that were taken back.
pub(super) struct Timeline {
    past: Vec<Game>,
    present: Game,
    future: Vec<Game>,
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

    pub fn change_to(&mut self, game: Game) {
        self.past.push(std::mem::replace(&mut self.present, game));
        self.future.clear();
    }

    /// False if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.past.pop() else { return false };
        self.future.push(std::mem::replace(&mut self.present, earlier));
        true
    }

    /// False if there is nothing to redo.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.future.pop() else { return false };
        self.past.push(std::mem::replace(&mut self.present, later));
        true
    }
}
