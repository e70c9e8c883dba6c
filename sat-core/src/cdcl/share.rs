//! Passing short learned clauses between solvers that work on the same clauses.
//!
//! Everything passed follows from those clauses, so it holds for each solver whatever that one has
//! eliminated, provided that it mentions no such variable. In a joint proof a clause that is passed
//! stays for good, and each solver that uses it adds a copy of its own, to delete when it likes.

use std::sync::{Arc, Mutex, PoisonError};

use super::Cdcl;
use super::variables::Slot;
use crate::{ClauseSink, Cnf, Lit};

/// Only clauses within both limits are worth another solver's time.
const MAX_GLUE: u32 = 2;
const MAX_LITS: usize = 12;
const CONFLICTS_BETWEEN_EXCHANGES: f64 = 300.0;
/// A solver that is busy with something long misses clauses rather than hoarding them.
const INBOX_LITS: usize = 1 << 20;

/// One solver's end of the exchange.
pub(crate) struct Link {
    own: usize,
    inboxes: Arc<[Mutex<Cnf>]>,
    outbox: Cnf,
    due_at: u64,
}

impl Link {
    pub fn connect(solvers: usize) -> impl Iterator<Item = Link> {
        let inboxes: Arc<[Mutex<Cnf>]> = (0..solvers).map(|_| Mutex::default()).collect();
        (0..solvers).map(move |own| Link {
            own,
            inboxes: Arc::clone(&inboxes),
            outbox: Cnf::new(),
            due_at: 0,
        })
    }

    /// Sends what is waiting, and returns what has come.
    fn exchange(&mut self) -> Cnf {
        let inbox =
            |index: usize| self.inboxes[index].lock().unwrap_or_else(PoisonError::into_inner);
        let outbox = std::mem::take(&mut self.outbox);
        for mut other in (0..self.inboxes.len()).filter(|&index| index != self.own).map(inbox) {
            if other.lit_count() < INBOX_LITS {
                other.add_cnf(&outbox);
            }
        }
        std::mem::take(&mut inbox(self.own))
    }
}

impl Cdcl {
    pub(crate) fn set_link(&mut self, link: Link) {
        self.link = Some(link);
    }

    #[inline]
    pub(super) fn offer(&mut self, lits: &[Lit], glue: u32) {
        let Some(link) = &mut self.link else { return };
        if glue > MAX_GLUE || lits.len() > MAX_LITS {
            return;
        }
        link.outbox.add_clause(self.variables.export_all(lits));
        self.log_add(lits);
    }

    #[inline]
    pub(super) fn exchange_due(&self) -> bool {
        self.link.as_ref().is_some_and(|link| self.stats.conflicts >= link.due_at)
    }

    pub(super) fn exchange(&mut self) {
        let Some(link) = &mut self.link else { return };
        link.due_at = self.stats.conflicts + self.options.interval(CONFLICTS_BETWEEN_EXCHANGES);
        let received = link.exchange();
        for clause in received.clauses() {
            self.accept(clause, Some(MAX_GLUE));
        }
    }

    /// Takes a clause of the user's literals that is in the proof for good, unless it has a variable
    /// that this solver has removed. With a glue it counts as learned.
    pub(super) fn accept(&mut self, clause: &[Lit], glue: Option<u32>) {
        let is_usable = clause.iter().all(|lit| {
            matches!(self.variables.slot(lit.var()), Slot::Internal(_) | Slot::Fixed(_))
        });
        let mut lits = std::mem::take(&mut self.buffer);
        if is_usable && self.import_clause(clause, &mut lits) && !self.inconsistent {
            self.backtrack(0);
            self.log_add(&lits);
            self.add_at_root(&mut lits, glue);
        }
        self.buffer = lits;
    }

    /// Adds a short clause of the user's literals that follows by unit propagation in the proof, and
    /// passes it on.
    pub(super) fn derive_users(&mut self, clause: &[Lit]) {
        self.log_add_users(clause.iter().copied());
        if let Some(link) = &mut self.link {
            link.outbox.add_clause(clause);
        }
        self.accept(clause, None);
    }
}
