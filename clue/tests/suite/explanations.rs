//! Explanations as a player reads them. The steps' logic is checked beside the code.

use casefile_clue::{ClueReasoner, Deck, EntryNumber, Event, Game, Place, Setup, Shown, State};
use sat_core::Interrupt;

use crate::support::{all_deals, cells, fits, random_game, small_setup, table_of};

fn six_players() -> Setup {
    let setup =
        Setup::dealt_evenly(Deck::classic(), &["Me", "Ann", "Bo", "Cy", "Di", "Ed"]).unwrap();
    setup.clone().seen_by(setup.seat("Me").ok()).unwrap()
}

#[test]
fn the_entries_prove_the_cell_and_none_is_spare() {
    for seed in 0..100 {
        let setup = small_setup(seed);
        let game = random_game(&setup, seed as usize % 9, 0.0, seed);
        let deals = all_deals(&setup);
        let mut reasoner = ClueReasoner::for_game(&game);
        assert!(reasoner.explain_conflict().unwrap().is_none());
        for cell @ (card, place) in cells(&setup) {
            let why = reasoner.explain(card, place).unwrap();
            assert_eq!(why.state, reasoner.query(card, place).unwrap());
            let proves = |without: Option<&EntryNumber>| {
                let used = || why.entries.iter().filter(|&entry| Some(entry) != without);
                (deals.iter())
                    .filter(|deal| {
                        used().all(|n| fits(&setup, deal, &game.entries()[n.index()].event))
                    })
                    .all(|deal| deal.contains(&cell) == (why.state == State::Yes))
            };
            assert_eq!(proves(None), why.state != State::Open);
            assert!(why.entries.iter().all(|entry| !proves(Some(entry))));
            assert!(why.steps.last().unwrap().contains(&setup.deck().mention(card)));
        }
    }
}

#[test]
fn full_size_games_get_real_chains() {
    for seed in 0..16 {
        let setup = table_of("classic", 3 + seed as usize % 4);
        let mut reasoner = ClueReasoner::for_game(&random_game(&setup, 24, 0.0, seed));
        for (card, place) in cells(&setup) {
            let steps = reasoner.explain(card, place).unwrap().steps;
            assert!(!steps[0].contains("too many to list"), "seed {seed}");
        }
    }
}

#[test]
fn two_answers_and_one_unknown_card() {
    let setup = six_players();
    let deck = setup.deck();
    let ann = setup.seat("Ann").unwrap();
    let me = setup.me().unwrap();
    let mut game = Game::new(setup.clone());
    for card in deck.cards(["plum", "rope"]).unwrap().iter() {
        game.push(Event::Has { player: ann, card }).unwrap();
    }
    for cards in [["green", "pipe", "study"], ["white", "knife", "study"]] {
        let showed = vec![Shown { player: ann, card: None }];
        game.push(Event::suggestion(&setup, me, deck.cards(cards).unwrap(), showed)).unwrap();
    }
    let mut reasoner = ClueReasoner::for_game(&game);
    let study = deck.card("study").unwrap();
    assert_eq!(
        reasoner.explain(study, Place::Hand(me)).unwrap().steps,
        [
            "Ann has Plum and the Rope (entries 1 and 2).",
            "Ann holds 3 cards, including Plum and the Rope. The last card must answer entries 3 \
             and 4, which share only the Study, so Ann has the Study.",
            "So you do not have the Study.",
        ]
    );
    let interrupt = Interrupt::new();
    interrupt.trigger();
    reasoner.set_interrupt(interrupt);
    assert!(reasoner.explain(study, Place::Case).is_err());
}

#[test]
fn conflicts_are_told_with_their_repairs() {
    let setup = six_players();
    let deck = setup.deck();
    let me = setup.me().unwrap();
    let mut reasoner = ClueReasoner::new(&setup);
    reasoner.hand(me, deck.cards(["plum", "rope"]).unwrap()).unwrap();
    assert_eq!(
        reasoner.explain_conflict().unwrap().unwrap().steps,
        [
            "Entry 1 lists 2 cards as your whole hand, but the set-up gives you 3.",
            "So entry 1 cannot be right.",
        ]
    );

    let mut reasoner = ClueReasoner::new(&setup);
    let cards = deck.cards(["plum", "rope", "hall"]).unwrap();
    let hand = reasoner.hand(me, cards).unwrap();
    let turn = reasoner.suggest(me, cards, setup.seat("Bo").ok(), deck.card("rope").ok()).unwrap();
    let conflict = reasoner.explain_conflict().unwrap().unwrap();
    assert_eq!((conflict.entries, conflict.repairs), (vec![hand, turn], vec![hand, turn]));
    assert_eq!(
        conflict.steps,
        [
            "You have the Rope (entry 1).",
            "Bo showed the Rope (entry 2).",
            "But the Rope cannot be in two places.",
            "So entries 1 and 2 cannot both be right.",
        ]
    );
}
