//! The Wumpus agent against the truth of its cave.

use casefile_planning::Square;
use casefile_planning::wumpus::{Action, Belief, Cave, Ending, Game, play};
use sat_core::{Cdcl, Interrupt};

fn game(cave: &Cave) -> Game {
    play(cave, Box::new(Cdcl::new()), &Interrupt::new()).unwrap()
}

#[test]
fn all_that_is_proved_in_a_thousand_caves_is_true() {
    let mut wins = 0;
    for seed in 0..1000 {
        let cave = Cave::random("4".parse().unwrap(), seed).unwrap();
        assert_eq!(cave.to_string().parse().as_ref(), Ok(&cave));
        let (Game { turns, ending, .. }, mut killed) = (game(&cave), false);
        for turn in &turns {
            killed |= turn.percept.scream;
            for (at, belief) in turn.beliefs.iter().enumerate() {
                let square = Square { row: at / 4 + 1, column: at % 4 + 1 };
                let (pit, wumpus) = (cave.has_pit(square), cave.has_wumpus(square) && !killed);
                let holds = match belief {
                    Belief::Visited | Belief::Safe => !pit && !wumpus,
                    Belief::Pit => pit,
                    Belief::Wumpus => wumpus,
                    _ => true,
                };
                assert!(holds, "seed {seed}: {belief:?} at {square}");
            }
        }
        if matches!(ending, Ending::Fell | Ending::Eaten) {
            assert!(matches!(turns.last().unwrap().action, Action::Gamble { .. }), "seed {seed}");
        }
        wins += usize::from(ending == Ending::Gold);
    }
    assert!(wins > 300, "{wins}");
}

#[test]
fn the_arrow_clears_a_corridor() {
    let Game { ending, score, .. } = game(&". . W G".parse().unwrap());
    // Six steps, the grab, the climb and the arrow.
    assert_eq!((ending, score), (Ending::Gold, 1000 - 8 - 10));
}

#[test]
fn risk_is_the_chance_of_a_pit_given_the_breezes() {
    // Breezes at 1,2 and 2,1: a pit at 2,2, or at both 1,3 and 3,1. For 3,1 that gives 9 in 29.
    let turns = game(&"...W\n....\n.P..\n..G.".parse().unwrap()).turns;
    let Action::Gamble { risk, .. } = turns[2].action else { panic!("{turns:?}") };
    assert!((risk - 9.0 / 29.0).abs() < 1e-5, "{risk}");
}

#[test]
fn faulty_caves_are_refused() {
    for text in ["", ". G", ". W", "W G", ". W W G", ". W G\n. .", ". W x G", ".W .G"] {
        assert!(text.parse::<Cave>().is_err(), "{text}");
    }
    assert_eq!(".wg\r\n".parse::<Cave>(), ". W G".parse());
}
