//! Our solver behind the traits of the RustSAT crate.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustsat::solvers::{
    self, Solve, SolveIncremental, SolveStats, SolverResult, SolverState, SolverStats, StateError,
};
use rustsat::types::{self as theirs, Cl, TernaryVal};
use web_time::Instant;

use crate::{Answer, Cdcl, ClauseSink, Interrupt, Lit, Solver, Unknown, Var};

/// A [`Cdcl`] solver for programs that are written against RustSAT.
///
/// ```
/// use rustsat::lit;
/// use rustsat::solvers::{Solve, SolveIncremental, SolverResult};
///
/// let mut solver = sat_core::RustSatSolver::default();
/// solver.add_binary(!lit![0], lit![1])?;
/// assert_eq!(solver.solve_assumps(&[lit![0], !lit![1]])?, SolverResult::Unsat);
/// assert_eq!(solver.core()?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct RustSatSolver {
    solver: Cdcl,
    /// Of the last call, until a clause is added.
    answer: Option<Answer>,
    /// Why a clause given to `extend`, which cannot fail, was not taken.
    refusal: Option<TooManyVariables>,
    stop: Arc<AtomicBool>,
    stats: SolverStats,
    lits_added: usize,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the limit is {} variables", Var::LIMIT)]
struct TooManyVariables;

fn ours(lit: theirs::Lit) -> Result<Lit, TooManyVariables> {
    Ok(Var::try_new(lit.vidx()).ok_or(TooManyVariables)?.lit(lit.is_pos()))
}

fn all_ours<'a>(
    lits: impl IntoIterator<Item = &'a theirs::Lit>,
) -> Result<Vec<Lit>, TooManyVariables> {
    lits.into_iter().copied().map(ours).collect()
}

impl RustSatSolver {
    fn wrong_state(&self, required_state: SolverState) -> anyhow::Error {
        let actual_state = match self.answer {
            None => SolverState::Input,
            Some(Answer::Sat(_)) => SolverState::Sat,
            Some(Answer::Unsat(_)) => SolverState::Unsat,
            Some(Answer::Unknown(_)) => SolverState::Unknown,
        };
        StateError { required_state, actual_state }.into()
    }
}

impl Solve for RustSatSolver {
    fn signature(&self) -> &'static str {
        concat!("casefile-", env!("CARGO_PKG_VERSION"))
    }

    fn reserve(&mut self, max_var: theirs::Var) -> anyhow::Result<()> {
        self.solver.ensure_vars(ours(max_var.pos_lit())?.var().index() + 1);
        Ok(())
    }

    fn solve(&mut self) -> anyhow::Result<SolverResult> {
        self.solve_assumps(&[])
    }

    fn lit_val(&self, lit: theirs::Lit) -> anyhow::Result<TernaryVal> {
        match &self.answer {
            Some(Answer::Sat(model)) if lit.vidx() >= model.var_count() => Ok(TernaryVal::DontCare),
            Some(Answer::Sat(model)) => Ok(model.holds(ours(lit)?).into()),
            _ => Err(self.wrong_state(SolverState::Sat)),
        }
    }

    fn add_clause_ref<C: AsRef<Cl> + ?Sized>(&mut self, clause: &C) -> anyhow::Result<()> {
        let lits = all_ours(clause.as_ref())?;
        self.solver.add_clause(&lits);
        self.answer = None;
        self.stats.n_clauses += 1;
        self.lits_added += lits.len();
        Ok(())
    }
}

impl SolveIncremental for RustSatSolver {
    fn solve_assumps(&mut self, assumps: &[theirs::Lit]) -> anyhow::Result<SolverResult> {
        self.refusal.map_or(Ok(()), Err)?;
        let (assumptions, started) = (all_ours(assumps)?, Instant::now());
        self.solver.set_interrupt(Interrupt::from_flag(Arc::clone(&self.stop)));
        let answer = self.answer.insert(self.solver.solve_assuming(&assumptions));
        self.stop.store(false, Ordering::Relaxed);
        self.stats.cpu_solve_time += started.elapsed();
        let (result, calls) = match answer {
            Answer::Sat(_) => (SolverResult::Sat, &mut self.stats.n_sat),
            Answer::Unsat(_) => (SolverResult::Unsat, &mut self.stats.n_unsat),
            Answer::Unknown(Unknown::Interrupted) => {
                (SolverResult::Interrupted, &mut self.stats.n_terminated)
            }
            Answer::Unknown(why) => return Err(why.clone().into()),
        };
        *calls += 1;
        Ok(result)
    }

    /// RustSAT gives a core as the clause that it proves: the negations of the failed assumptions.
    fn core(&mut self) -> anyhow::Result<Vec<theirs::Lit>> {
        let negation = |lit: &Lit| theirs::Lit::new(lit.var().index() as u32, lit.is_positive());
        match &self.answer {
            Some(Answer::Unsat(failed)) => Ok(failed.iter().map(negation).collect()),
            _ => Err(self.wrong_state(SolverState::Unsat)),
        }
    }
}

impl SolveStats for RustSatSolver {
    fn stats(&self) -> SolverStats {
        let highest = self.solver.var_count().checked_sub(1);
        SolverStats {
            max_var: highest.map(|index| theirs::Var::new(index as u32)),
            avg_clause_len: self.lits_added as f32 / self.stats.n_clauses.max(1) as f32,
            ..self.stats.clone()
        }
    }
}

/// Stops the call in progress, or else the next one.
#[derive(Debug)]
pub struct Interrupter(Arc<AtomicBool>);

impl solvers::InterruptSolver for Interrupter {
    fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl solvers::Interrupt for RustSatSolver {
    type Interrupter = Interrupter;

    fn interrupter(&mut self) -> Interrupter {
        Interrupter(Arc::clone(&self.stop))
    }
}

/// Every decision on the variable takes the phase, in this call and later ones, until it is undone.
impl solvers::PhaseLit for RustSatSolver {
    fn phase_lit(&mut self, lit: theirs::Lit) -> anyhow::Result<()> {
        self.solver.force_phase(ours(lit)?);
        Ok(())
    }

    fn unphase_var(&mut self, var: theirs::Var) -> anyhow::Result<()> {
        self.solver.release_phase(ours(var.pos_lit())?.var());
        Ok(())
    }
}

impl<C: AsRef<Cl>> Extend<C> for RustSatSolver {
    fn extend<T: IntoIterator<Item = C>>(&mut self, clauses: T) {
        if clauses.into_iter().any(|clause| self.add_clause_ref(&clause).is_err()) {
            self.refusal = Some(TooManyVariables);
        }
    }
}

#[cfg(test)]
mod tests {
    use rustsat::lit;
    use rustsat::solvers::PhaseLit;

    use super::*;

    #[test]
    fn a_phase_holds_until_it_is_undone() -> anyhow::Result<()> {
        let mut solver = RustSatSolver::default();
        // It is set before the variable is in any clause.
        solver.phase_lit(!lit![0])?;
        solver.add_ternary(lit![0], lit![1], lit![2])?;
        solver.add_unit(lit![1])?;
        for lit in [!lit![0], lit![0]] {
            solver.phase_lit(lit)?;
            assert_eq!(solver.solve_assumps(&[!lit])?, SolverResult::Sat);
            solver.solve()?;
            assert_eq!(solver.lit_val(lit)?, TernaryVal::True);
        }
        solver.unphase_lit(lit![0])?;
        solver.solve_assumps(&[!lit![0]])?;
        solver.solve()?;
        assert_eq!(solver.lit_val(lit![0])?, TernaryVal::False, "the saved phase is back");
        Ok(())
    }

    #[test]
    fn a_phase_outlasts_elimination() -> anyhow::Result<()> {
        use rand::{RngExt, SeedableRng};

        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut solver = RustSatSolver::default();
        // Variable 0 guards a hard part. Variables 1 and 2 are easy to eliminate.
        solver.add_binary(lit![1], lit![2])?;
        for _ in 0..1000 {
            let mut any = || theirs::Lit::new(rng.random_range(3..200), rng.random());
            solver.add_clause([!lit![0], any(), any(), any()].into())?;
        }
        assert_eq!(solver.solve_assumps(&[lit![0]])?, SolverResult::Unsat);
        assert!(solver.solver.stats().eliminated > 0);
        for lits in [[lit![1], lit![2]], [!lit![1], lit![2]], [lit![1], !lit![2]]] {
            lits.iter().try_for_each(|&lit| solver.phase_lit(lit))?;
            solver.solve()?;
            for lit in lits {
                assert_eq!(solver.lit_val(lit)?, TernaryVal::True);
            }
        }
        Ok(())
    }
}
