//! Taking a whole formula at once: the clauses are stored first, so that each watch list can be
//! given its room before it is filled.

use super::Cdcl;
use crate::{ClauseSink, Cnf, Interrupt, Unknown};

pub(super) const CLAUSES_BETWEEN_POLLS: usize = 1 << 14;
const CLAUSES_READ_AHEAD: usize = 64;

impl Cdcl {
    /// Adds the clauses of `cnf`, as far as `interrupt` allows.
    pub(super) fn load(&mut self, cnf: &Cnf, interrupt: &Interrupt) -> Result<(), Unknown> {
        self.ensure_vars(cnf.var_count());
        if self.schedule.clauses_added > 0 || self.vars() > 0 {
            cnf.clauses().for_each(|clause| self.add_clause(clause));
            return Ok(());
        }
        self.schedule.clauses_added = cnf.len() as u64;
        let mut binaries = Vec::new();
        let mut units = Vec::new();
        let mut lits = Vec::new();
        for (index, clause) in cnf.clauses().enumerate() {
            if index % CLAUSES_BETWEEN_POLLS == 0 {
                interrupt.check()?;
            }
            if index % CLAUSES_READ_AHEAD == 0 {
                let coming = (index..cnf.len()).take(CLAUSES_READ_AHEAD).flat_map(|at| &cnf[at]);
                self.variables.read_ahead(coming);
            }
            if self.inconsistent || self.arena.is_full() {
                break;
            }
            if self.import_clause(clause, &mut lits) {
                match lits[..] {
                    [] => self.refute(),
                    [unit] => units.push(unit),
                    [first, second] => binaries.push([first, second]),
                    _ => _ = self.arena.add(&lits, None),
                }
            }
        }
        self.watch_all(&binaries);
        // The units come last so that the other clauses stay whole, which shows a circuit's outputs.
        for unit in units {
            self.add_at_root(&mut vec![unit], None);
        }
        Ok(())
    }
}
