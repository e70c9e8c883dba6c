//! Why a cell is marked, and why entries clash.

use std::fmt;

use casefile_io::list;
use serde::Serialize;

use crate::{ClueReasoner, Conflict, EntryNumber, Game, ReasonError, State, wording};

/// The columns that a quoted entry's number takes.
const NUMBER_WIDTH: usize = 4;

fn quoted(game: &Game, entries: &[EntryNumber]) -> Vec<String> {
    entries.iter().map(|&number| wording::quoted(game, number, NUMBER_WIDTH)).collect()
}

#[derive(Debug, Serialize)]
pub(super) struct Why {
    state: State,
    events: Vec<EntryNumber>,
    text: String,
    steps: Vec<String>,
    #[serde(skip)]
    quoted: Vec<String>,
}

impl Why {
    pub fn new(reasoner: &mut ClueReasoner, card: &str, place: &str) -> Result<Why, ReasonError> {
        let setup = reasoner.game().setup();
        let (card, place) = (setup.deck().card(card)?, setup.place(place)?);
        let why = reasoner.explain(card, place)?;
        Ok(Why {
            state: why.state,
            quoted: quoted(reasoner.game(), &why.entries),
            events: why.entries,
            text: why.steps.join("\n"),
            steps: why.steps,
        })
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        if !self.quoted.is_empty() {
            write!(f, "\n\n{}", self.quoted.join("\n"))?;
        }
        Ok(())
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Clash {
    conflict: Vec<EntryNumber>,
    repairs: Vec<EntryNumber>,
    text: String,
    #[serde(skip)]
    quoted: Vec<String>,
}

impl Clash {
    pub fn new(game: &Game, conflict: Conflict) -> Clash {
        Clash {
            quoted: quoted(game, &conflict.entries),
            conflict: conflict.entries,
            repairs: conflict.repairs,
            text: conflict.steps.join("\n"),
        }
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "No deal fits these entries:\n{}\n\n{}\n\n", self.quoted.join("\n"), self.text)?;
        match &self.repairs[..] {
            [] => write!(f, "More than one entry is wrong: no single change resolves it."),
            repairs => write!(f, "Correcting entry {} alone can resolve it.", list(repairs, "or")),
        }
    }
}
