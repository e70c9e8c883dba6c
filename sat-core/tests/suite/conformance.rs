//! What every back end must do.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use sat_core::cdcl::{Options, Technique};
use sat_core::solvers::{LocalSearch, Portfolio};
use sat_core::{
    Answer, Backend, Cdcl, ClauseSink, Cnf, Interrupt, Lit, ProofSink, Solver, Unknown, Var,
};

use crate::support::{brute_force, lit, pigeonhole, seeded};

const VARS: usize = 10;

#[derive(Clone, Debug)]
enum Call {
    Add(Vec<Lit>),
    Solve(Vec<Lit>),
    Prefer(Lit),
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let lits = |lengths| prop::collection::vec(lit(VARS), lengths);
    let call = prop_oneof![
        200 => lits(3..6).prop_map(Call::Add),
        10 => lits(1..3).prop_map(Call::Add),
        1 => lits(0..2).prop_map(Call::Add),
        30 => lits(0..5).prop_map(Call::Solve),
        5 => lit(VARS).prop_map(Call::Prefer),
    ];
    prop::collection::vec(call, 0..110)
}

fn replay(mut solver: Box<dyn Solver>, calls: &[Call]) {
    let mut cnf = Cnf::new();
    cnf.ensure_vars(VARS);
    for call in calls.iter().chain([&Call::Solve(Vec::new())]) {
        match call {
            Call::Prefer(lit) => solver.prefer(*lit),
            Call::Add(clause) => {
                solver.add_clause(clause);
                cnf.add_clause(clause);
            }
            Call::Solve(assumptions) => match solver.solve_assuming(assumptions) {
                Answer::Sat(model) => {
                    assert_eq!(model.var_count(), solver.var_count());
                    assert_eq!(cnf.first_falsified(&model), None);
                    assert!(assumptions.iter().all(|&lit| model.holds(lit)));
                }
                Answer::Unsat(failed) => {
                    assert!(solver.is_complete());
                    assert!(failed.iter().all(|lit| assumptions.contains(lit)));
                    assert_eq!(brute_force(&cnf, &failed), []);
                }
                Answer::Unknown(why) => {
                    assert_eq!((why, solver.is_complete()), (Unknown::Incomplete, false));
                    assert_eq!(brute_force(&cnf, assumptions), []);
                }
            },
        }
    }
}

/// A new solver of each kind, with its name.
fn every_solver() -> Vec<(String, Box<dyn Solver>)> {
    let mut solvers: Vec<_> =
        Backend::ALL.iter().map(|backend| (backend.to_string(), backend.solver())).collect();
    for threads in [1, 3] {
        let portfolio = Portfolio::new(threads, Options::default());
        solvers.push((format!("a portfolio of {threads}"), Box::new(portfolio)));
    }
    solvers
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn call_sequences_agree_with_brute_force(calls in calls()) {
        for (_, solver) in every_solver() {
            if solver.is_complete() {
                replay(solver, &calls);
            }
        }
        // Local search would spend its whole default budget on each unsatisfiable call.
        for local in [LocalSearch::walksat(0), LocalSearch::novelty(0)] {
            replay(Box::new(local.max_flips(10_000)), &calls);
        }
    }

    #[test]
    fn solving_once_agrees_with_brute_force(
        clauses in prop::collection::vec(prop::collection::vec(lit(VARS), 2..4), 0..50),
    ) {
        let cnf: Cnf = clauses.into_iter().collect();
        match sat_core::solve(&cnf).into_model().unwrap() {
            Some(model) => assert_eq!(cnf.first_falsified(&model), None),
            None => assert_eq!(brute_force(&cnf, &[]), []),
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn cdcl_is_right_with_any_options(
        calls in calls(),
        off in prop::sample::subsequence(Technique::ALL, 0..4),
        seed in any::<u64>(),
    ) {
        let options = Options::default().seed(seed).initial_phase(seed % 2 == 0).interval_scale(0.0005);
        replay(Box::new(Cdcl::with_options(off.into_iter().fold(options, Options::without))), &calls);
    }
}

#[test]
fn models_cover_unused_variables() {
    for (backend, mut solver) in every_solver() {
        assert!(solver.solve().is_sat(), "{backend}");
        solver.add_clause(&[Var::new(1).positive()]);
        solver.ensure_vars(7);
        assert_eq!(solver.new_var(), Var::new(7));
        assert_eq!(solver.solve().into_model().unwrap().unwrap().var_count(), 8, "{backend}");
    }
}

#[test]
fn complete_solvers_refute_a_pigeonhole_formula() {
    for (backend, mut solver) in
        every_solver().into_iter().filter(|(_, solver)| solver.is_complete())
    {
        solver.add_cnf(&pigeonhole(7));
        assert_eq!(solver.solve(), Answer::Unsat(Vec::new()), "{backend}");
    }
}

#[test]
fn a_stopped_solver_answers_unknown_and_can_go_on() {
    const TIME_LIMIT: Duration = Duration::from_millis(50);
    // Enough for a busy machine, but not for a solver that keeps time in whole seconds.
    const GRACE: Duration = Duration::from_millis(900);
    for (backend, mut solver) in every_solver() {
        let hard = pigeonhole(30);
        solver.ensure_vars(hard.var_count());
        let escapes = [solver.new_lit(), solver.new_lit()];
        for (index, clause) in hard.clauses().enumerate() {
            solver.add_clause(&[clause, &[escapes[index % 2]]].concat());
        }
        let started = Instant::now();
        solver.set_interrupt(Interrupt::new().with_time_limit(TIME_LIMIT));
        assert_eq!(
            solver.solve_assuming(&escapes.map(|lit| !lit)),
            Answer::Unknown(Unknown::TimeLimit),
            "{backend}"
        );
        assert!(started.elapsed() < TIME_LIMIT + GRACE, "{backend} took {:?}", started.elapsed());

        let interrupt = Interrupt::new();
        solver.set_interrupt(interrupt.child());
        interrupt.trigger();
        assert_eq!(solver.solve(), Answer::Unknown(Unknown::Interrupted), "{backend}");

        solver.set_interrupt(Interrupt::new());
        assert!(solver.solve_assuming(&escapes).is_sat(), "{backend}");
    }
}

/// Fires an interrupt at a chosen step of the proof, and so in the middle of whatever writes it.
struct Fuse {
    steps_left: usize,
    interrupt: Interrupt,
}

impl ProofSink for Fuse {
    fn add(&mut self, _: &[Lit]) {
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.steps_left == 0 {
            self.interrupt.trigger();
        }
    }

    fn delete(&mut self, _: &[Lit]) {}
}

#[test]
fn a_single_call_that_is_stopped_at_any_step_gives_no_wrong_answer() {
    const FUSE_STRIDE: usize = 97;
    // Without these it takes thousands of conflicts, and so reaches every simplification.
    let options = Options::default().without(Technique::Matching).without(Technique::Symmetry);
    let cnf = pigeonhole(8);
    for steps_left in (1..).step_by(FUSE_STRIDE) {
        let interrupt = Interrupt::new();
        let mut solver = Portfolio::new(1, options.clone());
        solver.set_interrupt(interrupt.clone());
        solver.set_proof(Fuse { steps_left, interrupt: interrupt.clone() });
        let (answer, _) = solver.solve_once(&cnf);
        assert!(answer.is_unsat() || answer == Answer::Unknown(Unknown::Interrupted));
        if interrupt.check().is_ok() {
            assert!(answer.is_unsat() && steps_left > 10 * FUSE_STRIDE);
            return;
        }
    }
}
