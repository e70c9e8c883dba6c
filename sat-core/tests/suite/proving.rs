//! Resolution, clause learning and chaining against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sat_core::horn::Rules;
use sat_core::resolution::{Outcome, Problem, Reason, Step, saturate};
use sat_core::solvers::learning;
use sat_core::{Answer, Cdcl, Cnf, Formula, Interrupt, Lit, Unknown};

use crate::support::{brute_force, clauses, formula, pigeonhole, seeded, table};

fn replay(cnf: &Cnf, steps: &[Step]) {
    let set = |lits: &[Lit]| lits.iter().copied().collect::<BTreeSet<Lit>>();
    let mut used = BTreeSet::new();
    for (position, step) in steps.iter().enumerate() {
        let expected = match step.reason {
            Reason::Given(clause) => set(&cnf[clause]),
            Reason::Resolved(parents, on) => {
                assert!(parents.iter().all(|&parent| parent < position));
                used.extend(parents);
                let [mut left, mut right] = parents.map(|parent| set(&steps[parent].clause));
                let pivot = on.lit(left.contains(&on.positive()));
                assert!(left.remove(&pivot) && right.remove(&!pivot));
                &left | &right
            }
        };
        assert_eq!(set(&step.clause), expected);
    }
    assert_eq!(used.len() + 1, steps.len());
    assert!(steps[used.len()].clause.is_empty());
}

fn entails(premises: &[Formula], goal: &Formula) -> bool {
    !table(&Formula::all(premises.iter().cloned()).implies(goal)).contains(&false)
}

fn horn_rule() -> impl Strategy<Value = Formula> {
    let atom = || prop::sample::select(&crate::support::ATOMS[..]).prop_map(Formula::atom);
    let head = prop_oneof![15 => atom(), 1 => Just(Formula::constant(false))];
    (prop::collection::vec(atom(), 0..4), head)
        .prop_map(|(body, head)| Formula::all(body).implies(head))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn saturation_is_complete_whatever_the_support(cnf in clauses(5, 25), support in 0..25usize) {
        let found = saturate(&cnf, |at| at >= support, u64::MAX, &Interrupt::new()).unwrap();
        prop_assert_eq!(found.is_some(), brute_force(&cnf, &[]).is_empty());
        found.iter().for_each(|steps| replay(&cnf, steps));
    }

    #[test]
    fn learning_learns_only_what_follows(cnf in clauses(7, 30)) {
        let models = brute_force(&cnf, &[]);
        let answer = learning::solve_traced(&cnf, &Interrupt::new(), |step| {
            if let learning::Step::Learn { clause, point } = step {
                assert!(clause.contains(&!point));
                assert!(models.iter().all(|model| clause.iter().any(|&lit| model.holds(lit))));
            }
        });
        match answer {
            Answer::Sat(model) => prop_assert_eq!(cnf.first_falsified(&model), None),
            other => prop_assert!(other.is_unsat() && models.is_empty()),
        }
    }

    #[test]
    fn exactly_the_entailments_are_proved(
        premises in prop::collection::vec(formula(), 0..3), goal in formula()
    ) {
        let problem = Problem::new(&premises, &goal).unwrap();
        let outcome = problem.prove(&mut Cdcl::new(), &Interrupt::new()).unwrap();
        prop_assert_eq!(matches!(outcome, Outcome::Proved(_)), entails(&premises, &goal));
        if let Outcome::Proved(steps) = outcome {
            replay(problem.clauses(), &steps);
        }
    }

    #[test]
    fn chaining_agrees_with_truth_tables(premises in prop::collection::vec(horn_rule(), 0..16)) {
        let rules = Rules::new(&premises).unwrap();
        for goal in crate::support::ATOMS.map(Formula::atom) {
            let backward = rules.backward(&goal, &Interrupt::new(), |_, _, _| {}).unwrap();
            for chain in [rules.forward(&goal), backward] {
                prop_assert_eq!(chain.proved, entails(&premises, &goal));
                for (at, rule) in chain.fired.iter().enumerate() {
                    let derived = |atom: &Formula| chain.fired[..at].iter().any(|rule| rule.head == *atom);
                    prop_assert!(rule.body.iter().all(derived));
                }
            }
        }
    }
}

#[test]
fn clause_learning_proves_what_saturation_gives_up_on() {
    let cnf = pigeonhole(6);
    assert_eq!(saturate(&cnf, |_| true, 1000, &Interrupt::new()), Err(Unknown::SearchLimit));
    let literal = |lit: &Lit| {
        let atom = Formula::atom(format!("x{}", lit.var()));
        if lit.is_positive() { atom } else { !atom }
    };
    let premises: Vec<_> = cnf.clauses().map(|c| Formula::any(c.iter().map(literal))).collect();
    let problem = Problem::new(&premises, &Formula::constant(false)).unwrap();
    match problem.prove(&mut Cdcl::new(), &Interrupt::new()).unwrap() {
        Outcome::Proved(steps) => replay(problem.clauses(), &steps),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_goal_cut_as_a_loop_is_tried_again() {
    let premises = ["a & b -> g", "b -> a", "a -> b", "c -> a", "c"].map(|f| f.parse().unwrap());
    let rules = Rules::new(&premises).unwrap();
    assert!(rules.backward(&Formula::atom("g"), &Interrupt::new(), |_, _, _| {}).unwrap().proved);
}
