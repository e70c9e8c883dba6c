//! Listing the steps of a search in bounded memory.
//!
//! A reply starts with its verdict, and a table needs the widths of its columns, so steps cannot
//! be written as the search first takes them. Nor can they be kept, as there may be any number.
//! The searches are deterministic: a command only counts the steps, and each listing replays them.

use casefile_io::{Advice, Diagnostic};
use sat_core::Interrupt;

use super::reply::Stop;

/// This many steps are listed even after an interrupt, to show how the search began.
const STEPS_DESPITE_INTERRUPT: usize = 10_000;

/// How many steps a search took, and how many of them to list.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    taken: usize,
    wanted: usize,
    interrupt: Interrupt,
    pub stop: Stop,
}

impl Listing {
    pub fn new(taken: usize, limit: usize, interrupt: &Interrupt) -> Listing {
        let wanted = taken.min(limit);
        Listing { taken, wanted, interrupt: interrupt.clone(), stop: Stop::default() }
    }

    /// Whether there is no step to list.
    pub fn is_empty(&self) -> bool {
        self.wanted == 0
    }

    /// How many steps are past the limit.
    pub fn past_limit(&self) -> usize {
        self.taken - self.wanted
    }

    /// A note on how to see the steps that are past the limit, if any are.
    pub fn notes(&self) -> Vec<Diagnostic> {
        if self.past_limit() == 0 {
            return Vec::new();
        }
        vec![Diagnostic::new("there are more steps").advise(Advice::Raise("steps"))]
    }

    /// Runs `search`, which must obey the interrupt that it is given and offer each of its steps.
    /// Returns how many steps were left out.
    pub fn replay<E>(&self, search: impl FnOnce(&Interrupt, &mut Replay<E>)) -> Result<usize, E> {
        let halt = Interrupt::new();
        let mut replay = Replay { listing: self, listed: 0, halt: halt.clone(), error: None };
        if !self.is_empty() {
            search(&halt, &mut replay);
        }
        match replay.error {
            Some(error) => Err(error),
            None => Ok(self.taken - replay.listed),
        }
    }
}

/// One listing under way.
pub(crate) struct Replay<'a, E> {
    listing: &'a Listing,
    listed: usize,
    /// Ends the search once no more steps are needed.
    halt: Interrupt,
    error: Option<E>,
}

impl<E> Replay<'_, E> {
    /// Calls `write` with the step's number, from 1, unless the listing has ended.
    pub fn offer(&mut self, write: impl FnOnce(usize) -> Result<(), E>) {
        if self.halt.check().is_err() {
            return;
        }
        if self.listed >= STEPS_DESPITE_INTERRUPT
            && let Err(why) = self.listing.interrupt.check()
        {
            self.listing.stop.record(why);
            self.halt.trigger();
            return;
        }
        self.listed += 1;
        self.error = write(self.listed).err();
        if self.error.is_some() || self.listed == self.listing.wanted {
            self.halt.trigger();
        }
    }
}
