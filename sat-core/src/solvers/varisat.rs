//! The varisat crate behind our interface.

use std::cell::RefCell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use varisat::{ExtendFormula, ProofFormat};

use crate::lit::vars_needed;
use crate::{Answer, ClauseSink, Cnf, Interrupt, Lit, Solver, Unknown};

#[derive(Default)]
pub(super) struct Varisat {
    cnf: Cnf,
    interrupt: Rc<RefCell<Interrupt>>,
    /// The solver and how many of the clauses it has. A stopped solver cannot go on, and is dropped.
    running: Option<(varisat::Solver<'static>, usize)>,
    /// Assumptions and later clauses need its own proof format, which is slower than DRAT.
    incremental: bool,
}

/// Varisat has no way to be stopped, except that it gives up when its proof cannot be written.
struct FailingProof(Rc<RefCell<Interrupt>>);

impl io::Write for FailingProof {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow().check().map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn to_varisat(lits: &[Lit]) -> Vec<varisat::Lit> {
    lits.iter().map(|lit| varisat::Lit::from_index(lit.var().index(), lit.is_positive())).collect()
}

impl Varisat {
    fn solve_once(&mut self, assumptions: &[Lit]) -> Result<Answer, Unknown> {
        self.interrupt.borrow().check()?;
        if !self.incremental && (self.running.is_some() || !assumptions.is_empty()) {
            self.incremental = true;
            self.running = None;
        }
        let format = if self.incremental { ProofFormat::Varisat } else { ProofFormat::BinaryDrat };
        let (mut solver, loaded) = self.running.take().unwrap_or_else(|| {
            let mut solver = varisat::Solver::new();
            solver.write_proof(FailingProof(Rc::clone(&self.interrupt)), format);
            (solver, 0)
        });
        (loaded..self.cnf.len()).for_each(|index| solver.add_clause(&to_varisat(&self.cnf[index])));
        if self.incremental {
            solver.assume(&to_varisat(assumptions));
        }
        let satisfiable = solver.solve().map_err(|error| {
            self.interrupt
                .borrow()
                .check()
                .err()
                .unwrap_or_else(|| Unknown::Failed(format!("varisat: {error}")))
        })?;
        let answer = if satisfiable {
            // Its model stops at the highest variable that it has seen.
            let mut values = vec![false; self.cnf.var_count()];
            solver
                .model()
                .into_iter()
                .flatten()
                .for_each(|lit| values[lit.index()] = lit.is_positive());
            Answer::Sat(values.into_iter().collect())
        } else {
            let core = solver.failed_core().unwrap_or_default();
            let named = assumptions
                .iter()
                .zip(to_varisat(assumptions))
                .filter(|(_, lit)| core.contains(lit));
            Answer::Unsat(named.map(|(&lit, _)| lit).collect())
        };
        self.running = Some((solver, self.cnf.len()));
        Ok(answer)
    }

    /// On a reused solver its core is now and then satisfiable, so each one is confirmed.
    fn solve_confirmed(&mut self, assumptions: &[Lit]) -> Result<Answer, Unknown> {
        Ok(match self.solve_once(assumptions)? {
            Answer::Unsat(core)
                if core.len() < assumptions.len() && !self.solve_once(&core)?.is_unsat() =>
            {
                Answer::Unsat(assumptions.to_vec())
            }
            answer => answer,
        })
    }
}

super::keeps_clauses!(Varisat);

impl Solver for Varisat {
    fn solve_assuming(&mut self, assumptions: &[Lit]) -> Answer {
        self.ensure_vars(vars_needed(assumptions));
        catch_unwind(AssertUnwindSafe(|| self.solve_confirmed(assumptions)))
            .unwrap_or_else(|_| Err(Unknown::Failed("varisat panicked".to_owned())))
            .unwrap_or_else(Answer::Unknown)
    }

    fn set_interrupt(&mut self, interrupt: Interrupt) {
        *self.interrupt.borrow_mut() = interrupt;
    }
}
