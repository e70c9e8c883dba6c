//! Backbones, cores, enumeration and the knowledge base.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sat_core::reason::{Models, backbone, minimal_core};
use sat_core::{Backend, ClauseSink, Formula, KnowledgeBase, Lit, Var, Verdict};

use crate::support::{brute_force, clauses, formula, lit, seeded, table};

const VARS: usize = 7;

fn complete_backend() -> impl Strategy<Value = Backend> {
    prop::sample::select(Backend::ALL).prop_filter("complete", |backend| backend.is_complete())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn backbone_and_models_match_brute_force(
        backend in complete_backend(),
        cnf in clauses(VARS, 12),
        assumptions in prop::collection::vec(lit(VARS), 0..2),
        shown in 0..=VARS,
    ) {
        let mut solver = backend.solver();
        solver.add_cnf(&cnf);
        let vars: Vec<Var> = Var::first(shown).collect();
        let expected: BTreeSet<Vec<Lit>> =
            brute_force(&cnf, &assumptions).iter().map(|model| model.lits().take(shown).collect()).collect();

        let mut listed: Vec<Vec<Lit>> = Models::new(&mut solver, &assumptions, &vars).map(Result::unwrap).collect();
        listed.sort();
        prop_assert!(listed.iter().eq(&expected));

        let shared = expected.first().map(|first| {
            first.iter().copied().filter(|lit| expected.iter().all(|model| model.contains(lit))).collect()
        });
        prop_assert_eq!(backbone(&mut solver, &assumptions, &vars).unwrap(), shared);
    }

    #[test]
    fn cores_are_minimal(
        backend in complete_backend(),
        cnf in clauses(VARS, 10),
        candidates in prop::collection::vec(lit(VARS), 0..7),
    ) {
        let mut solver = backend.solver();
        solver.add_cnf(&cnf);
        let core = minimal_core(&mut solver, &[], &candidates).unwrap();
        prop_assert_eq!(core.is_some(), brute_force(&cnf, &candidates).is_empty());
        if let Some(core) = core {
            prop_assert!(brute_force(&cnf, &core).is_empty());
            for spare in &core {
                let rest: Vec<Lit> = core.iter().copied().filter(|lit| lit != spare).collect();
                prop_assert!(candidates.contains(spare) && !brute_force(&cnf, &rest).is_empty());
            }
        }
    }

    #[test]
    fn the_knowledge_base_matches_truth_tables(
        backend in complete_backend(),
        premises in prop::collection::vec(formula(), 0..4),
        retracted in formula(),
        query in formula(),
    ) {
        let mut kb = KnowledgeBase::with_solver(backend.solver());
        premises.iter().for_each(|premise| { kb.tell(premise); });
        let number = kb.tell(&retracted);
        kb.ask(&query).unwrap();
        prop_assert_eq!(kb.retract(number), Some(retracted));

        let possible = |premises: &[Formula], extra: Formula| table(&(Formula::all(premises.to_vec()) & extra)).contains(&true);
        let expected = match (possible(&premises, query.clone()), possible(&premises, !&query)) {
            (true, true) => Verdict::Open,
            (true, false) => Verdict::Entailed,
            (false, true) => Verdict::Refuted,
            (false, false) => Verdict::Inconsistent,
        };
        prop_assert_eq!(kb.ask(&query).unwrap(), expected);

        let needed = kb.why(&query).unwrap();
        prop_assert_eq!(needed.is_none(), possible(&premises, !&query));
        if let Some(needed) = needed {
            let without = |spare| needed.iter().filter(|&&n| n != spare).map(|&n| premises[n].clone()).collect::<Vec<_>>();
            prop_assert!(!possible(&without(usize::MAX), !&query));
            prop_assert!(needed.iter().all(|&spare| possible(&without(spare), !&query)));
        }
    }
}

#[test]
fn a_knowledge_base_answers_on_another_thread() {
    let mut kb = KnowledgeBase::new();
    kb.tell(&Formula::atom("rain"));
    let asking = std::thread::spawn(move || kb.ask(&!Formula::atom("rain")));
    assert_eq!(asking.join().unwrap(), Ok(Verdict::Refuted));
}
