//! Marks, odds, evidence and conflicts.

use casefile_clue::{
    ClueReasoner, Deck, Effort, EntryNumber, Game, Odds, Place, ReasonError, Setup, State,
};
use sat_core::reason::Models;
use sat_core::{Backend, Cdcl, ClauseSink, Var};

use crate::support::{Placement, all_deals, cells, fits, held, random_game, small_setup, table_of};

fn fitting<'a>(
    deals: &'a [Placement],
    game: &Game,
    keep: impl Fn(EntryNumber) -> bool,
) -> Vec<&'a Placement> {
    deals
        .iter()
        .filter(|deal| {
            game.events().all(|(number, event)| !keep(number) || fits(game.setup(), deal, event))
        })
        .collect()
}

#[test]
fn small_games_agree_with_brute_force() {
    let backends: Vec<Backend> =
        Backend::ALL.iter().copied().filter(|backend| backend.is_complete()).collect();
    let mut contradictions = 0;
    for seed in 0..240 {
        let setup = small_setup(seed);
        let (game, deals) = (random_game(&setup, seed as usize % 9, 0.15, seed), all_deals(&setup));
        let consistent = fitting(&deals, &game, |_| true);
        let mut reasoner =
            ClueReasoner::with_solver(&game, backends[seed as usize % backends.len()].solver());
        let odds = Odds::compute(&game, None, &Effort::default());
        if consistent.is_empty() {
            contradictions += 1;
            assert_eq!(
                (reasoner.notepad().err(), odds.err()),
                (Some(ReasonError::Contradiction), Some(ReasonError::Contradiction))
            );
            let conflict = reasoner.conflict().unwrap().unwrap();
            assert!(fitting(&deals, &game, |n| conflict.contains(&n)).is_empty());
            assert!(conflict.iter().all(|&spare| {
                !fitting(&deals, &game, |n| n != spare && conflict.contains(&n)).is_empty()
            }));
            let repairs = game
                .events()
                .map(|entry| entry.0)
                .filter(|&gone| !fitting(&deals, &game, |n| n != gone).is_empty());
            assert_eq!(reasoner.repairs().unwrap(), repairs.collect::<Vec<_>>());
            continue;
        }
        let (notepad, odds) = (reasoner.notepad().unwrap(), odds.unwrap());
        assert_eq!(
            (odds.deals(), reasoner.conflict()),
            (consistent.len().to_string(), Ok(None)),
            "seed {seed}"
        );
        for cell @ (card, place) in cells(&setup) {
            let count = consistent.iter().filter(|deal| deal.contains(&cell)).count();
            let state = if count == 0 {
                State::No
            } else if count == consistent.len() {
                State::Yes
            } else {
                State::Open
            };
            assert_eq!(
                (notepad.state(card, place), odds.deals_with(card, place)),
                (state, Some(count.to_string())),
                "seed {seed}"
            );
        }
        let cell @ (card, place) = cells(&setup)[seed as usize % 17];
        let state = reasoner.query(card, place).unwrap();
        let evidence = reasoner.evidence(card, place).unwrap();
        assert_eq!((state, evidence.is_none()), (notepad.state(card, place), state == State::Open));
        if let Some(evidence) = evidence {
            let proves = |spare| {
                fitting(&deals, &game, |n| Some(n) != spare && evidence.contains(&n))
                    .iter()
                    .all(|deal| deal.contains(&cell) == (state == State::Yes))
            };
            assert!(proves(None) && !evidence.iter().any(|&spare| proves(Some(spare))));
        }
        let solutions = odds.solutions(usize::MAX);
        assert!(
            (solutions.iter().map(|solution| solution.probability).sum::<f64>() - 1.0).abs() < 1e-9
        );
        assert_eq!(odds.solutions(1)[0].probability, solutions[0].probability);
        for solution in solutions {
            let count =
                consistent.iter().filter(|deal| held(deal, Place::Case) == solution.cards).count();
            assert!((solution.probability - count as f64 / consistent.len() as f64).abs() < 1e-9);
        }
    }
    assert!((20..200).contains(&contradictions));
}

#[test]
fn the_counter_and_the_reasoner_agree_on_classic_games() {
    for seed in 0..60 {
        let setup = table_of("classic", 3 + seed as usize % 4);
        let game = random_game(&setup, seed as usize, 0.0, seed);
        let notepad = ClueReasoner::for_game(&game).notepad().unwrap();
        let odds = Odds::compute(&game, None, &Effort::default()).unwrap();
        assert_eq!(
            odds.deals(),
            Odds::compute(&game, Some(&notepad), &Effort::default()).unwrap().deals()
        );
        for (card, place) in cells(&setup) {
            let (p, state) = (odds.probability(card, place), notepad.state(card, place));
            assert_eq!(
                (p == 0.0, p == 1.0),
                (state == State::No, state == State::Yes),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn estimates_lie_within_their_stated_error() {
    let (mut outside, mut checked) = (0, 0);
    for seed in 0..6 {
        let setup = table_of("classic", 6);
        let game = random_game(&setup, 4 + seed as usize % 4, 0.0, seed);
        let mut effort = Effort::default();
        let exact = Odds::compute(&game, None, &effort).unwrap();
        effort.exact_steps = 4000;
        let estimate = Odds::compute(&game, None, &effort).unwrap();
        assert!(exact.is_exact() && !estimate.is_exact() && estimate.largest_error() < 0.06);
        let deals = |odds: &Odds| odds.deals().parse::<f64>().unwrap();
        assert!((deals(&estimate) / deals(&exact) - 1.0).abs() < 0.2);
        for (card, place) in cells(&setup) {
            let miss = (estimate.probability(card, place) - exact.probability(card, place)).abs();
            outside += usize::from(miss > 3.0 * estimate.standard_error(card, place) + 1e-9);
            checked += 1;
        }
    }
    assert!(outside * 40 < checked, "{outside} of {checked}");
}

#[test]
fn counts_pass_every_machine_integer() {
    let cards: Vec<String> = (0..121).map(|card| card.to_string()).collect();
    let setup =
        Setup::dealt_evenly(Deck::custom(&[("all".to_owned(), cards)]).unwrap(), &["A", "B", "C"])
            .unwrap();
    let factorial =
        |n: u32| (1..=n).map(num_bigint::BigUint::from).product::<num_bigint::BigUint>();
    let odds = Odds::compute(&Game::new(setup), None, &Effort::default()).unwrap();
    assert_eq!(odds.deals(), (factorial(121) / factorial(40).pow(3)).to_string());
}

#[test]
fn the_exported_cnf_has_a_model_for_each_deal() {
    for seed in 0..10 {
        let game = random_game(&small_setup(seed), 3, 0.0, seed);
        let (cnf, mut solver) = (game.to_cnf().0, Cdcl::new());
        solver.add_cnf(&cnf);
        let models =
            Models::new(&mut solver, &[], &Var::first(cnf.var_count()).collect::<Vec<_>>()).count();
        assert_eq!(models, fitting(&all_deals(game.setup()), &game, |_| true).len());
    }
}

#[test]
fn a_reasoner_refuses_answers_that_cannot_be_and_seats_of_another_game() {
    let (setup, larger) = (table_of("classic", 2), table_of("classic", 6));
    let [first, second] = ["P1", "P2"].map(|name| setup.seat(name).unwrap());
    let cards = setup.deck().cards(["plum", "rope", "hall"]).unwrap();
    let rope = setup.deck().card("rope").unwrap();
    let mut reasoner = ClueReasoner::new(&setup);
    let mut refusal = |refuter| reasoner.suggest(first, cards, refuter, Some(rope)).unwrap_err();
    assert!(refusal(None).to_string().contains("by nobody"));
    assert!(refusal(Some(first)).to_string().contains("P1 cannot answer"));
    assert!(reasoner.game().entries().is_empty());

    reasoner.suggest(first, cards, Some(second), Some(rope)).unwrap();
    assert_eq!(reasoner.query(rope, Place::Hand(second)).unwrap(), State::Yes);
    assert!(reasoner.query(rope, Place::Hand(larger.seat("P6").unwrap())).is_err());
}
