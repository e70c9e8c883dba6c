//! Every step of every proof, checked by itself against all the deals of a small table.

use std::collections::HashSet;
use std::mem::discriminant;

use sat_core::Interrupt;

use super::proof::{Mark, Proof, Rule};
use super::search::{Reach, prove};
use crate::{ClueReasoner, EntryNumber, Game, State};
use support::{Placement, all_deals, cells, fits, random_game, small_setup};

#[allow(dead_code, unreachable_patterns)]
#[path = "../../tests/suite/support.rs"]
mod support;

fn check(game: &Game, deals: &[Placement], proof: &Proof, goal: Option<Mark>) {
    let is_true =
        |deal: &Placement, mark: Mark| deal.contains(&(mark.card, mark.place)) == mark.holds;
    // The steps that may be used: those outside a finished supposition.
    let mut in_force: Vec<usize> = Vec::new();
    for (id, step) in proof.0.iter().enumerate() {
        for premise in &step.premises {
            assert!(in_force.contains(&premise.step), "{step:?}");
            assert!(proof.0[premise.step].marks.contains(&premise.mark), "{step:?}");
        }
        match step.rule {
            Rule::Suppose => {}
            Rule::Refuted { supposition, dead_end } => {
                let innermost =
                    in_force.iter().rfind(|&&id| matches!(proof.0[id].rule, Rule::Suppose));
                assert_eq!((innermost, dead_end + 1), (Some(&supposition), id));
                assert!(proof.0[dead_end].is_dead_end());
                assert_eq!(step.marks, [proof.0[supposition].marks[0].opposite()]);
                in_force.retain(|&id| id < supposition);
            }
            _ => {
                let entries = step.entries();
                let mut fitting = deals.iter().filter(|deal| {
                    step.premises.iter().all(|premise| is_true(deal, premise.mark))
                        && entries.iter().all(|entry| {
                            fits(game.setup(), deal, &game.entries()[entry.index()].event)
                        })
                });
                let follows = |deal| {
                    !step.is_dead_end() && step.marks.iter().all(|&mark| is_true(deal, mark))
                };
                assert!(fitting.all(follows), "{step:?}");
            }
        }
        in_force.push(id);
    }
    assert!(in_force.iter().all(|&id| !matches!(proof.0[id].rule, Rule::Suppose)));
    assert_eq!(proof.0.last().unwrap().marks, goal.as_slice());
}

#[test]
fn every_step_follows_from_what_it_cites() {
    let mut rules = HashSet::new();
    for seed in 0..1200 {
        let setup = small_setup(seed);
        let lies = if seed % 3 == 0 { 0.4 } else { 0.0 };
        let game = random_game(&setup, seed as usize % 11, lies, seed);
        let deals = all_deals(&setup);
        let mut reasoner = ClueReasoner::for_game(&game);
        let mut goals: Vec<(Option<Mark>, Vec<EntryNumber>)> = Vec::new();
        if let Some(entries) = reasoner.conflict().unwrap() {
            goals.push((None, entries));
        } else {
            for (card, place) in cells(&setup) {
                let holds = reasoner.query(card, place).unwrap() == State::Yes;
                let entries = reasoner.evidence(card, place).unwrap();
                goals.extend(entries.map(|entries| (Some(Mark { place, card, holds }), entries)));
            }
        }
        for (goal, entries) in goals {
            let proof =
                prove(&game, &entries, goal, Reach::Thorough, &Interrupt::new()).unwrap().unwrap();
            check(&game, &deals, &proof, goal);
            assert_eq!(proof.entries(), entries);
            rules.extend(proof.0.iter().map(|step| discriminant(&step.rule)));
        }
    }
    assert_eq!(rules.len(), 17, "every rule is exercised");
}
