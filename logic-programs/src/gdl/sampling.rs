//! Judging moves by random plays, for games with too many states to solve.
//!
//! It is Monte Carlo tree search, in which each role picks its move by its own upper confidence bounds.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;
use sat_core::Interrupt;

use super::position::{Position, State};
use super::{Game, Move};
use crate::Error;

/// How far a little-tried move is favoured, in goal points.
const EXPLORATION: f64 = 60.0;
/// A play that has not ended by then is scored by the goals that hold.
const MAX_PLAY_LENGTH: usize = 1000;
/// The tree stops growing at about this size.
const TREE_BYTES: usize = 200 << 20;

/// One move of one role in one state.
#[derive(Clone, Copy)]
struct Arm {
    action: Move,
    plays: f64,
    points: f64,
}

impl Arm {
    fn average(&self) -> f64 {
        self.points / self.plays.max(1.0)
    }
}

/// By role.
type Arms = Vec<Vec<Arm>>;

struct Search<'a> {
    game: &'a Game,
    tree: FxHashMap<State, Arms>,
    bytes: usize,
    rng: &'a mut Xoshiro256PlusPlus,
    until: &'a Interrupt,
}

impl Game {
    /// By role: its legal moves with their average goal values, the most trusted first. It thinks
    /// `until` that fires.
    pub(crate) fn sample(
        &self,
        state: &State,
        until: &Interrupt,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<Vec<Vec<(&str, f64)>>, Error> {
        let mut search = Search { game: self, tree: FxHashMap::default(), bytes: 0, rng, until };
        search.add_node(state, &Position::new(self, state));
        while until.check().is_ok() {
            search.play_out(state)?;
        }
        let by_role = search.tree.remove(state).unwrap_or_default().into_iter().zip(&self.players);
        let ranked = by_role.map(|(mut arms, player)| {
            arms.sort_by(|a, b| b.plays.total_cmp(&a.plays).then(b.points.total_cmp(&a.points)));
            arms.iter().map(|arm| (player.text(arm.action), arm.average())).collect()
        });
        Ok(ranked.collect())
    }
}

impl Search<'_> {
    fn add_node(&mut self, state: &State, position: &Position) {
        let untried = |action| Arm { action, plays: 0.0, points: 0.0 };
        let arms: Arms = position
            .legal_moves()
            .into_iter()
            .map(|moves| moves.into_iter().map(untried).collect())
            .collect();
        self.bytes += state.bytes()
            + arms.iter().map(|moves| size_of_val(moves) + size_of_val(&moves[..])).sum::<usize>();
        self.tree.insert(state.clone(), arms);
    }

    /// Follows the tree, adds one state to it, and goes on at random.
    fn play_out(&mut self, start: &State) -> Result<(), Error> {
        let mut state = start.clone();
        let mut path = Vec::new();
        let mut is_in_tree = true;
        let mut position = Position::new(self.game, &state);
        for _ in 0..MAX_PLAY_LENGTH {
            let legal = position.legal_moves();
            if self.until.check().is_err() {
                return Ok(());
            } else if legal.iter().any(Vec::is_empty) {
                break;
            }
            let node = if is_in_tree { self.tree.get(&state) } else { None };
            let picks: Vec<usize> = match node {
                Some(arms) => arms.iter().map(|arms| most_promising(arms, self.rng)).collect(),
                None => legal.iter().map(|moves| self.rng.random_range(0..moves.len())).collect(),
            };
            if is_in_tree {
                is_in_tree = self.tree.contains_key(&state);
                if !is_in_tree && self.bytes < TREE_BYTES {
                    self.add_node(&state, &position);
                }
                path.push((state, picks.clone()));
            }
            let joint: Vec<Move> =
                legal.iter().zip(picks).map(|(moves, pick)| moves[pick]).collect();
            state = position.after(&joint)?;
            position = Position::new(self.game, &state);
        }
        let score = |player| position.goals(player).into_iter().min().map_or(0.0, f64::from);
        let scores: Vec<f64> = self.game.players.iter().map(score).collect();
        for (state, picks) in path {
            for ((arms, pick), score) in
                self.tree.get_mut(&state).into_iter().flatten().zip(picks).zip(&scores)
            {
                arms[pick].plays += 1.0;
                arms[pick].points += score;
            }
        }
        Ok(())
    }
}

/// The position of the arm with the highest bound. Untried ones come first, in random order.
fn most_promising(arms: &[Arm], rng: &mut Xoshiro256PlusPlus) -> usize {
    let total: f64 = arms.iter().map(|arm| arm.plays).sum();
    let bound = |arm: &Arm| match arm.plays {
        0.0 => f64::INFINITY,
        plays => arm.average() + EXPLORATION * (total.ln() / plays).sqrt(),
    };
    let first = rng.random_range(0..arms.len());
    let order = (first..arms.len()).chain(0..first);
    order.max_by(|&a, &b| bound(&arms[a]).total_cmp(&bound(&arms[b]))).unwrap_or(first)
}
