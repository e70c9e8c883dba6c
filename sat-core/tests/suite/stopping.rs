//! Stopping the solver through a callback.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::{Answer, Cdcl, ClauseSink, Cnf, Interrupt, Solver, Unknown, Var};

fn hard_formula(seed: u64) -> Cnf {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut lit = || Var::new(rng.random_range(0..200)).lit(rng.random());
    (0..860).map(|_| [lit(), lit(), lit()]).collect()
}

/// The observer hears only from the search loop, so the callback's other calls are from the rest.
#[test]
fn a_callback_is_polled_outside_the_search_loop() {
    let [polls, reports] = [(); 2].map(|()| Arc::new(AtomicU64::new(0)));
    let (polled, reported) = (Arc::clone(&polls), Arc::clone(&reports));
    let mut solver = Cdcl::new();
    solver.add_cnf(&hard_formula(1));
    solver.on_progress(move |_| _ = reported.fetch_add(1, Ordering::Relaxed));
    solver.set_interrupt(Interrupt::from_callback(move || {
        polled.fetch_add(1, Ordering::Relaxed);
        false
    }));
    assert!(solver.solve().into_model().is_ok());
    assert!(solver.stats().vivified > 0);
    assert!(polls.load(Ordering::Relaxed) > reports.load(Ordering::Relaxed) + 10);
}

#[test]
fn a_solver_that_is_stopped_anywhere_goes_on_to_the_right_answer() {
    for seed in 0..6 {
        let cnf = hard_formula(seed);
        let [mut undisturbed, mut solver] = [(); 2].map(|()| Cdcl::new());
        undisturbed.add_cnf(&cnf);
        solver.add_cnf(&cnf);
        let mut answers = (1..).map(|last_poll| {
            // It says "stop" only once, which must be enough.
            let polls = AtomicU64::new(0);
            let is_last = move || polls.fetch_add(1, Ordering::Relaxed) == last_poll;
            solver.set_interrupt(Interrupt::from_callback(is_last));
            solver.solve()
        });
        let is_stopped = |answer: &Answer| matches!(answer, Answer::Unknown(Unknown::Interrupted));
        assert!(is_stopped(&answers.next().unwrap()));
        match answers.find(|answer| !is_stopped(answer)).unwrap() {
            Answer::Sat(model) => model.check(cnf.clauses(), &[]).unwrap(),
            answer => assert!(answer.is_unsat() && undisturbed.solve().is_unsat()),
        }
    }
}
