//! Choosing each weighing after the last, against an adversary who has not chosen the odd coin.

use super::{Coin, Fault, Tilt, Weighing};

const TILTS: [Tilt; 3] = [Tilt::Level, Tilt::Left, Tilt::Right];

/// Each odd coin and fault that the weighings so far leave possible, when each weighing is
/// chosen after the result of the last.
#[derive(Clone, Debug)]
pub struct Cases {
    coins: usize,
    possible: Vec<(Coin, Fault)>,
}

impl Cases {
    /// Before any weighing: each of `coins` coins may be heavy or light.
    pub fn all(coins: usize) -> Cases {
        let faults = |number| [(Coin(number), Fault::Heavy), (Coin(number), Fault::Light)];
        Cases { coins, possible: (1..=coins).flat_map(faults).collect() }
    }

    /// How many are left.
    pub fn count(&self) -> usize {
        self.possible.len()
    }

    /// Whether `coin` may still have `fault`.
    pub fn has(&self, coin: Coin, fault: Fault) -> bool {
        self.possible.contains(&(coin, fault))
    }

    /// The odd coin and its fault, once they are known.
    pub fn only(&self) -> Option<(Coin, Fault)> {
        if let [only] = self.possible[..] { Some(only) } else { None }
    }

    /// Those that are left once weighing `pans` has shown `tilt`.
    pub fn after(&self, pans: &Weighing, tilt: Tilt) -> Cases {
        let possible =
            self.possible.iter().copied().filter(|&case| pans.tilt(case) == tilt).collect();
        Cases { coins: self.coins, possible }
    }

    /// A result that `remaining` more weighings cannot settle, or else the one that leaves most.
    pub fn worst_tilt(&self, pans: &Weighing, remaining: usize) -> Tilt {
        let harm = |tilt: &Tilt| {
            let left = self.after(pans, *tilt);
            (!left.can_be_settled(remaining), left.count())
        };
        TILTS.into_iter().max_by_key(harm).unwrap_or(Tilt::Level)
    }

    fn can_be_settled(&self, weighings: usize) -> bool {
        self.count() <= 1 || self.winning_weighing(weighings).is_some()
    }

    /// A weighing that starts a strategy of at most `weighings`, with as few coins as can be.
    pub fn winning_weighing(&self, weighings: usize) -> Option<Weighing> {
        let later = weighings.checked_sub(1)?;
        let max_cases = TILTS.len().saturating_pow(u32::try_from(later).unwrap_or(u32::MAX));
        if self.count() > max_cases.saturating_mul(TILTS.len()) {
            return None;
        }
        let mut choices = self.distinct_weighings();
        choices.sort_by_key(|pans| pans.left.len());
        choices.into_iter().find(|pans| {
            let outcomes = TILTS.map(|tilt| self.after(pans, tilt));
            outcomes.iter().all(|each| each.count() <= max_cases)
                && outcomes.iter().all(|each| each.can_be_settled(later))
        })
    }

    /// Coins of which the same is known are alike, so only how many go on each pan matters.
    fn distinct_weighings(&self) -> Vec<Weighing> {
        let mut choices = vec![Weighing::default()];
        for kind in [(true, true), (true, false), (false, true), (false, false)] {
            let is_of_kind =
                |&coin: &Coin| (self.has(coin, Fault::Heavy), self.has(coin, Fault::Light)) == kind;
            let alike: Vec<Coin> = (1..=self.coins).map(Coin).filter(is_of_kind).collect();
            let mut extended = Vec::new();
            for pans in &choices {
                for on_left in 0..=alike.len() {
                    extended.extend((on_left..=alike.len()).map(|end| Weighing {
                        left: [&pans.left, &alike[..on_left]].concat(),
                        right: [&pans.right, &alike[on_left..end]].concat(),
                    }));
                }
            }
            choices = extended;
        }
        choices.retain(|pans| !pans.left.is_empty() && pans.left.len() == pans.right.len());
        choices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strategy_finds_each_of_the_twelve_coins_and_thirteen_are_too_many() {
        for truth in Cases::all(12).possible {
            let mut cases = Cases::all(12);
            for remaining in (1..=3).rev() {
                let pans = cases.winning_weighing(remaining).unwrap();
                cases = cases.after(&pans, pans.tilt(truth));
            }
            assert_eq!(cases.only(), Some(truth));
        }
        assert!(Cases::all(13).winning_weighing(3).is_none());
    }

    #[test]
    fn the_adversary_punishes_any_first_weighing_but_four_against_four() {
        for count in 1..=6 {
            let pans = Weighing {
                left: (1..=count).map(Coin).collect(),
                right: (7..7 + count).map(Coin).collect(),
            };
            let cases = Cases::all(12);
            assert_eq!(
                cases.after(&pans, cases.worst_tilt(&pans, 2)).can_be_settled(2),
                count == 4
            );
        }
    }
}
