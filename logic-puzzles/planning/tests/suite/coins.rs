//! The odd coin against the known bounds.

use std::collections::HashSet;

use casefile_planning::coins::{Coin, Fault, Puzzle};
use sat_core::Backend;

#[test]
fn schemes_exist_exactly_within_the_known_bounds() {
    for (weighings, known, spare) in
        (0..=4).flat_map(|k| [(k, None, false), (k, None, true), (k, Some(Fault::Light), false)])
    {
        let outcomes = 3usize.pow(weighings as u32);
        for coins in 1..=outcomes / if known.is_some() { 1 } else { 2 } + 1 {
            let mut puzzle = Puzzle::new(coins, weighings);
            (puzzle.known, puzzle.spare) = (known, spare);
            let possible = match (known, spare) {
                (Some(_), _) => coins <= outcomes,
                (None, true) => 2 * coins < outcomes,
                (None, false) => coins > 2 && 2 * coins + 3 <= outcomes,
            };
            let scheme = puzzle.solve(&|| Backend::Cdcl.solver()).unwrap();
            assert_eq!(scheme.is_some(), possible, "{puzzle:?}");
            let Some(scheme) = scheme else { continue };
            let mut seen = HashSet::new();
            for (coin, sign) in (1..=coins).flat_map(|coin| {
                [(Coin(coin), -1), (Coin(coin), 1)].into_iter().take(if known.is_some() {
                    1
                } else {
                    2
                })
            }) {
                let sides = scheme.weighings().iter().map(|w| {
                    sign * (i32::from(w.left.contains(&coin)) - i32::from(w.right.contains(&coin)))
                });
                assert!(seen.insert(sides.collect::<Vec<_>>()), "{puzzle:?}");
            }
            assert!(
                scheme.weighings().len() <= weighings
                    && scheme.weighings().iter().all(|w| w.left.len() == w.right.len())
            );
        }
    }
}
