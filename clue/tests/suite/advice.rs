//! Advice against brute force, and computer players against the true deal.

use std::collections::BTreeMap;

use casefile_clue::{
    Accusation, Advice, CardSet, Deal, Effort, Event, Game, Odds, Place, ReasonError, Seat, Setup,
    Shown, Strategy, Turn,
};
use sat_core::Interrupt;

use crate::support::{Placement, all_deals, fits, held, random_game, small_setup, table_of};

fn seat(setup: &Setup, index: usize) -> Seat {
    setup.seats().nth(index).unwrap()
}

fn seen_by_first(setup: Setup) -> Setup {
    let me = seat(&setup, 0);
    setup.seen_by(Some(me)).unwrap()
}

fn advise(game: &Game, rooms: CardSet, effort: &Effort) -> Advice {
    Advice::compute(game, &Odds::compute(game, None, effort).unwrap(), rooms, effort).unwrap()
}

fn fitting<'a>(setup: &Setup, events: impl Iterator<Item = &'a Event> + Clone) -> Vec<Placement> {
    let mut deals = all_deals(setup);
    deals.retain(|deal| events.clone().all(|event| fits(setup, deal, event)));
    deals
}

fn entropy<K: Ord>(weighted: impl Iterator<Item = (K, f64)>) -> f64 {
    let mut weights = BTreeMap::new();
    weighted.for_each(|(key, weight)| *weights.entry(key).or_insert(0.0) += weight);
    let total: f64 = weights.values().sum();
    weights.values().map(|weight| weight / total * (total / weight).log2()).sum()
}

/// The mutual information of the case file and the answers, over every deal and choice of card.
fn exact_bits(game: &Game, deals: &[Placement], cards: CardSet) -> f64 {
    let setup = game.setup();
    let suggester = setup.me().or(game.next_player()).unwrap();
    let mut outcomes = Vec::new();
    for deal in deals {
        let mut ways = vec![Vec::new()];
        for seat in setup.answerers(suggester) {
            let matching = held(deal, Place::Hand(seat)) & cards;
            if matching.is_empty() {
                continue;
            }
            let shows = || matching.iter().map(|card| (seat, setup.me().map(|_| card)));
            let extend = |way: &Vec<_>| -> Vec<Vec<_>> {
                shows().map(|show| [&way[..], &[show]].concat()).collect()
            };
            ways = ways.iter().flat_map(extend).collect();
            if !setup.everyone_answers() {
                break;
            }
        }
        let weight = 1.0 / ways.len() as f64;
        outcomes.extend(ways.into_iter().map(|way| (held(deal, Place::Case), way, weight)));
    }
    entropy(outcomes.iter().map(|(case, _, weight)| (case, *weight)))
        + entropy(outcomes.iter().map(|(_, way, weight)| (way, *weight)))
        - entropy(outcomes.iter().map(|(case, way, weight)| ((case, way), *weight)))
}

#[test]
fn advice_agrees_with_brute_force() {
    let mut certain = 0;
    let mut advised = 0;
    for seed in 0..60 {
        let setup =
            if seed % 4 == 0 { small_setup(seed) } else { seen_by_first(small_setup(seed)) };
        let deck = setup.deck();
        let game = random_game(&setup, seed as usize % 9, 0.0, seed);
        let deals = fitting(&setup, game.events().map(|(_, event)| event));
        let rooms: CardSet =
            deck.categories().last().unwrap().cards.iter().take(seed as usize % 3).collect();
        let advice = advise(&game, rooms, &Effort::default());

        let share = |cards| {
            let matching = deals.iter().filter(|deal| held(deal, Place::Case) == cards);
            matching.count() as f64 / deals.len() as f64
        };
        let guess = advice.best_guess;
        assert!((guess.probability - share(guess.cards)).abs() < 1e-9, "seed {seed}");
        assert_eq!(advice.accuse, (share(guess.cards) == 1.0).then_some(guess.cards));
        assert!(advice.suggestions.len() <= if advice.accuse.is_some() { 0 } else { 5 });
        certain += usize::from(advice.accuse.is_some());
        for suggestion in &advice.suggestions {
            assert!(deck.is_one_of_each(suggestion.cards), "seed {seed}");
            assert!(rooms.is_empty() || suggestion.cards.intersects(rooms), "seed {seed}");
            let exact = exact_bits(&game, &deals, suggestion.cards);
            assert!((suggestion.bits - exact).abs() < 0.04, "seed {seed}: {suggestion:?}, {exact}");
            advised += 1;
        }
    }
    assert!(certain >= 3 && advised >= 100, "{certain} certain, {advised} suggestions");
}

#[test]
fn the_last_open_category_is_isolated() {
    let setup = seen_by_first(table_of("classic", 3));
    let cards = |names: &str| setup.deck().cards(names.split(' ')).unwrap();
    let me = seat(&setup, 0);
    let mut game = Game::new(setup.clone());
    game.push(Event::Hand { player: me, cards: cards("plum green rope pipe hall study") }).unwrap();
    game.push(Event::suggestion(&setup, me, cards("white knife hall"), Vec::new())).unwrap();
    let best = &advise(&game, cards("kitchen study"), &Effort::default()).suggestions[0];
    assert!(best.cards.is_subset(cards("plum green rope pipe kitchen")), "{best:?}");
    assert!(best.reason.starts_with("Tests the Kitchen (14%); you hold "), "{best:?}");
}

#[test]
fn advice_from_estimates_repeats_and_can_be_stopped() {
    let mut effort = Effort::default();
    effort.exact_steps = 2_000;
    for edition in ["classic", "master"] {
        let game = random_game(&seen_by_first(table_of(edition, 6)), 6, 0.0, 1);
        let odds = Odds::compute(&game, None, &effort).unwrap();
        assert!(!odds.is_exact());
        let compute = |effort: &Effort| Advice::compute(&game, &odds, CardSet::EMPTY, effort);
        let advice = compute(&effort).unwrap();
        assert_eq!(advice.suggestions.len(), 5);
        assert_eq!(format!("{advice:?}"), format!("{:?}", compute(&effort).unwrap()));
        let stopped = Effort::default();
        stopped.interrupt.trigger();
        assert!(matches!(compute(&stopped), Err(ReasonError::Stopped(_))));
    }
}

#[test]
fn the_card_to_show_gives_least_away() {
    let setup = seen_by_first(table_of("classic", 3));
    let cards = |names: &str| setup.deck().cards(names.split(' ')).unwrap();
    let [me, bo, cy] = [0, 1, 2].map(|index| seat(&setup, index));
    let mut game = Game::new(setup.clone());
    game.push(Event::Hand { player: me, cards: cards("plum green rope pipe hall study") }).unwrap();
    let pick =
        |game: &Game, to, names| game.card_to_show(to, cards(names)).map(|pick| pick.0.into());
    assert_eq!(pick(&game, cy, "white knife kitchen"), None);
    assert_eq!(pick(&game, cy, "white rope hall"), Some(cards("rope")));

    for (to, name) in [(cy, "hall"), (bo, "rope")] {
        let showed = vec![Shown { player: me, card: cards(name).only() }];
        game.push(Event::suggestion(&setup, to, cards("white rope hall"), showed)).unwrap();
    }
    assert_eq!([game.shown_to(bo), game.shown_to(cy)], [cards("rope"), cards("hall")]);
    assert_eq!(pick(&game, cy, "plum rope hall"), Some(cards("hall")));
    assert_eq!(pick(&game, cy, "plum rope study"), Some(cards("rope")));
}

/// The suggestions as the player at `seat` saw them, and their hand.
fn as_seen(events: &[Event], deal: &Deal, seat: Seat) -> Vec<Event> {
    let mut events = events.to_vec();
    for event in &mut events {
        let Event::Suggest(Turn { player, cards, showed, .. }) = event else { unreachable!() };
        for shown in showed {
            let card = (deal.hand(shown.player) & *cards).first();
            shown.card = if [*player, shown.player].contains(&seat) { card } else { None };
        }
    }
    events.push(Event::Hand { player: seat, cards: deal.hand(seat) });
    events
}

#[test]
fn an_opponent_does_know_what_they_must() {
    let mut claims = 0;
    for seed in 0..60 {
        let setup = seen_by_first(small_setup(seed));
        let me = seat(&setup, 0);
        let deal = Deal::random(&setup, seed);
        let suggestions: Vec<Event> = random_game(&setup, 5, 0.0, seed)
            .events()
            .map(|(_, event)| event.clone())
            .filter(|event| matches!(event, Event::Suggest(turn) if !turn.someone_showed && setup.deck().is_one_of_each(turn.cards)))
            .collect();
        let mut game = Game::new(setup.clone());
        for event in as_seen(&suggestions, &deal, me) {
            game.push(event).unwrap();
        }
        for other in setup.answerers(me) {
            let known = game.known_to(other, &Interrupt::new()).unwrap();
            for theirs in fitting(&setup, as_seen(&suggestions, &deal, other).iter()) {
                assert!(known.located.iter().all(|cell| theirs.contains(cell)), "seed {seed}");
                assert!(!held(&theirs, Place::Case).intersects(known.not_in_case), "seed {seed}");
            }
            assert!(game.shown_to(other).is_subset(known.not_in_case), "seed {seed}");
            claims += known.located.len();
        }
    }
    assert!(claims > 100, "{claims}");
}

#[test]
fn practice_games_are_truthful_discreet_and_resumable() {
    let interrupt = Interrupt::new();
    for seed in 0..100 {
        let setup = seen_by_first(if seed < 5 { table_of("uk", 4) } else { small_setup(seed) });
        let me = seat(&setup, 0);
        let strategy = Strategy::ALL[seed as usize % Strategy::ALL.len()];
        let mut game = Game::practice(setup.clone(), strategy, seed).unwrap();
        let deal = game.practice_deal().unwrap().clone();
        assert!(game.with_setup(setup.clone()).is_err(), "reseating would lose the deal");
        let categories = setup.deck().categories().iter();
        let mine: CardSet = categories.filter_map(|category| category.cards.first()).collect();
        while game.winner().is_none() && setup.answerers(me).any(|seat| game.takes_turns(seat)) {
            let turn = game.practice_turn(&interrupt).unwrap();
            assert_eq!(turn.is_none(), game.next_player() == Some(me));
            assert_eq!(
                turn,
                game.to_json().parse::<Game>().unwrap().practice_turn(&interrupt).unwrap()
            );
            let event = turn.or_else(|| game.practice_event(me, mine, false)).unwrap();
            assert!(deal.fits(&setup, &event), "seed {seed}");
            match &event {
                Event::Suggest(Turn { player, showed, .. }) => {
                    let is_mine = |shown: &Shown| [*player, shown.player].contains(&me);
                    assert!(showed.iter().all(|shown| shown.card.is_some() == is_mine(shown)));
                }
                // Only a face-down pile can force a guess.
                Event::Accuse(Accusation { correct, .. }) => {
                    assert!(
                        *correct || setup.seats().any(|seat| !setup.plays(seat)),
                        "seed {seed}"
                    );
                }
                _ => panic!("{event:?} is not a move"),
            }
            game.push(event).unwrap();
            assert!(game.entries().len() < 100, "seed {seed}: {strategy} makes no progress");
        }
        assert_eq!(game.practice_turn(&interrupt), Ok(None));
    }
}

#[test]
fn an_opponent_does_not_look_at_the_other_hands() {
    let setup = table_of("classic", 3);
    let setup = setup.clone().seen_by(Some(seat(&setup, 2))).unwrap();
    for &strategy in Strategy::ALL {
        let game = Game::practice(setup.clone(), strategy, 7).unwrap();
        let mut saved: serde_json::Value = serde_json::from_str(&game.to_json()).unwrap();
        saved["practice"]["deal"].as_array_mut().unwrap().swap(1, 2);
        let swapped: Game = saved.to_string().parse().unwrap();
        let named = |game: &Game| game.practice_turn(&Interrupt::new()).unwrap().unwrap().cards();
        assert_eq!(named(&game), named(&swapped), "{strategy}");
    }
}

#[test]
fn better_strategies_are_certain_sooner() {
    let setup = table_of("classic", 3);
    let total = |strategy: Strategy| -> usize {
        let needed = |game: usize| {
            strategy.suggestions_needed(
                &setup,
                seat(&setup, game % 3),
                game as u64,
                &Interrupt::new(),
            )
        };
        (0..200).map(|game| needed(game).unwrap()).sum()
    };
    let totals =
        [Strategy::Expert, Strategy::Likeliest, Strategy::Deduction, Strategy::Pencil].map(total);
    assert!(totals.windows(2).all(|pair| pair[0] * 21 < pair[1] * 20), "{totals:?}");
}

#[cfg(feature = "cli")]
#[test]
fn simulate_repeats_and_reports_the_games_finished() {
    let simulate = |arguments: &str| {
        let line =
            format!("simulate --json --strategy Pencil,likeliest --against pencil {arguments}");
        let words: Vec<&str> = line.split(' ').collect();
        let run = casefile_runner::run(env!("CARGO_BIN_EXE_clue"), &words, "");
        (run.status == 0, run.json())
    };
    let (succeeded, report) = simulate("--games 40 --seed 3");
    assert!(succeeded);
    assert_eq!(report, simulate("--games 40 --seed 3").1);
    assert_ne!(report["strategies"], simulate("--games 40 --seed 4").1["strategies"]);
    let wins = |row: usize, end: usize| report["strategies"][row]["wins"]["interval"][end].as_f64();
    assert!(wins(0, 1).unwrap() < wins(1, 0).unwrap(), "{report}");

    let (succeeded, report) = simulate("--games 100000000 --time-limit 0.5");
    assert!(!succeeded && (1..100_000_000).contains(&report["games"].as_u64().unwrap()));
}
