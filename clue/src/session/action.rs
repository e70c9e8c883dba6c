//! What goes into a session, and what it asks of the world.

use serde::{Deserialize, Serialize};

use super::{Edit, Job, Kind, TableForm};
use crate::{Card, EntryNumber, Game, Place, Subject};

/// Something that the player asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Start an entry at the end of the game.
    Begin(Kind),
    /// Start an entry of mine with its cards filled in, as when advice is followed.
    BeginWith {
        /// A suggestion or an accusation.
        kind: Kind,
        /// One of each category.
        cards: Vec<Card>,
    },
    /// Change the entry that is being made.
    Edit(Edit),
    /// Leave the entry, page, clash or look back, and return to the game. There, clear the notices.
    Close,
    /// In practice, let the computer play the next turn.
    OpponentMoves,
    /// Take back the last change.
    Undo,
    /// Make it again.
    Redo,
    /// Show the game as it was after this entry, or after the last if there are fewer.
    LookBack(EntryNumber),
    /// Start correcting this entry.
    Correct(EntryNumber),
    /// Start an entry that goes before this one.
    InsertBefore(EntryNumber),
    /// Take this entry out.
    Delete(EntryNumber),
    /// Keep this entry aside, or let it count again.
    ToggleAside(EntryNumber),
    /// Show which entries contradict each other.
    ShowClash,
    /// Take back what was most likely wrong in this entry of the clash.
    Mend(EntryNumber),
    /// Record that the next player made no suggestion.
    Skip,
    /// Record that I stand in this room.
    StandIn(Card),
    /// Replace a free note. A blank one removes it.
    Note {
        /// What it is about.
        subject: Subject,
        /// What it says.
        text: String,
    },
    /// Whether to add hunches from how people play.
    ReadPlayers(bool),
    /// Look back at the game: when it was solved, and what would have been better.
    Review,
    /// Explain a cell of the grid.
    Why {
        /// Its row.
        card: Card,
        /// Its column.
        place: Place,
    },
    /// Say what each opponent must know.
    Opponents,
    /// Add this room to those within reach, or take it out.
    ToggleRoom(Card),
    /// Keep the entries, at a corrected table.
    CorrectTable(TableForm),
    /// Only clear the notice.
    Dismiss,
}

/// Something that the session needs the front end to do.
#[derive(Debug)]
#[non_exhaustive]
pub enum Effect {
    /// Store this game, then call [`Session::saved`](super::Session::saved) or
    /// [`Session::save_failed`](super::Session::save_failed).
    Save(Game),
    /// Run this job, and pass its reports to [`Session::receive`](super::Session::receive).
    Run(Job),
}
