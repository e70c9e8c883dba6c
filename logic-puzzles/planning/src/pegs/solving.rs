//! Peg solitaire as a planning problem. Every solution has the same length, so games that clear
//! the board from one side are tried first: there are far fewer of them.

use std::collections::BTreeMap;

use sat_core::encode::{self, Cardinality};
use sat_core::{ClauseSink, Solver, Unknown};

use super::{Board, Hole, Jump};
use crate::planner::{Fact, Outcome, Problem, Search, Step};

/// How many jumps a sweep may fall behind, in the order tried.
const SLACKS: std::ops::RangeInclusive<usize> = 3..=9;

type Pegs = BTreeMap<Hole, Fact>;

impl Board {
    /// The holes where position class lets the last peg stand, of `finish` or else of all.
    ///
    /// Colour the diagonals with three colours in turn. A jump changes the number of pegs on each
    /// colour by one, so the parity of any two colours together never changes.
    pub fn finishes_by_class(&self, finish: Option<Hole>) -> Vec<Hole> {
        let slopes: &[i32] = if self.is_triangular { &[1] } else { &[1, -1] };
        let parity = |pegs: &[Hole], slope: i32, colour: i32| {
            pegs.iter().filter(|peg| (peg.row + slope * peg.column).rem_euclid(3) != colour).count()
                % 2
        };
        let is_in_class = |&hole: &Hole| {
            slopes.iter().all(|&slope| {
                (0..3).all(|c| parity(&[hole], slope, c) == parity(&self.pegs, slope, c))
            })
        };
        let wanted = self.holes.iter().copied().filter(|&hole| finish.is_none_or(|f| f == hole));
        wanted.filter(is_in_class).collect()
    }

    /// Jumps that leave one peg, at `finish` if that is given; `None` if there are proved to be
    /// none. `solver` gives an empty solver for each attempt.
    pub fn solve(
        &self,
        finish: Option<Hole>,
        mut solver: impl FnMut() -> Box<dyn Solver>,
    ) -> Result<Option<Vec<Jump>>, Unknown> {
        let finishes = self.finishes_by_class(finish);
        if finishes.is_empty() {
            return Ok(None);
        }
        let orders = self.sweep_orders(finish);
        for slack in SLACKS.filter(|slack| 2 * slack < self.pegs.len()) {
            for order in &orders {
                let (mut problem, pegs) = self.encode(&finishes);
                let order: Vec<Fact> = order.iter().map(|hole| pegs[hole]).collect();
                let spare = self.holes.len() - self.pegs.len();
                problem.hint(move |step| {
                    for &peg in order.iter().take((step.index() + spare).saturating_sub(slack)) {
                        step.add_clause(&[!step.after(peg)]);
                    }
                });
                if let Some(jumps) = self.attempt(&problem, &finishes, solver())? {
                    return Ok(Some(jumps));
                }
            }
        }
        self.attempt(&self.problem(finish), &finishes, solver())
    }

    /// The whole problem, with no sweep. Its plans have one jump fewer than there are pegs.
    pub fn problem(&self, finish: Option<Hole>) -> Problem<Jump> {
        let mut problem = self.encode(&self.finishes_by_class(finish)).0;
        let jumps = self.jumps();
        problem.hint(move |step| order_jumps(&jumps, step));
        problem
    }

    fn attempt(
        &self,
        problem: &Problem<Jump>,
        finishes: &[Hole],
        solver: Box<dyn Solver>,
    ) -> Result<Option<Vec<Jump>>, Unknown> {
        let max_length = self.pegs.len() - 1;
        match problem.solve(Search { solver, max_length, ..Search::default() }) {
            Outcome::Shortest(plan) => {
                let end =
                    plan.moves.iter().try_fold(self.clone(), |board, &jump| board.after(jump));
                match end.as_ref().map(Board::pegs) {
                    Some([last]) if finishes.contains(last) => Ok(Some(plan.moves)),
                    _ => Err(Unknown::Failed("its plan breaks the rules".to_owned())),
                }
            }
            Outcome::Stopped { why, at_least } if at_least <= max_length => Err(why),
            Outcome::Impossible | Outcome::Stopped { .. } => Ok(None),
        }
    }

    /// The holes but `finish`, row by row or column by column, from each side.
    fn sweep_orders(&self, finish: Option<Hole>) -> Vec<Vec<Hole>> {
        let mut by_rows = self.holes.clone();
        by_rows.retain(|&hole| Some(hole) != finish);
        let mut by_columns = by_rows.clone();
        by_columns.sort_by_key(|hole| hole.column);
        let both_ways = |order: Vec<Hole>| [order.clone(), order.into_iter().rev().collect()];
        [by_rows, by_columns].into_iter().flat_map(both_ways).collect()
    }

    fn encode(&self, finishes: &[Hole]) -> (Problem<Jump>, Pegs) {
        let mut problem = Problem::new();
        let fluent =
            |&hole| (hole, problem.fluent(format!("peg at {hole}"), self.pegs.contains(&hole)));
        let pegs: Pegs = self.holes.iter().map(fluent).collect();
        for jump in self.jumps() {
            let [from, over, to] = jump.holes().map(|hole| pegs[&hole]);
            problem
                .action(jump)
                .needs(from)
                .needs(over)
                .needs(!to)
                .sets(!from)
                .sets(!over)
                .sets(to);
        }
        let won = problem.derived("one peg is left, where it should be");
        for finish in finishes {
            let alone = pegs.iter().map(|(hole, &peg)| if hole == finish { peg } else { !peg });
            problem.rule(won, &alone.collect::<Vec<_>>());
        }
        problem.goal(won);
        problem.lengths(self.pegs.len() - 1, 1);

        let all: Vec<Fact> = pegs.values().copied().collect();
        let count = self.pegs.len();
        // A peg moves two holes at a time, so one that can reach a finish must always remain.
        let can_finish = |hole: &Hole| {
            finishes
                .iter()
                .any(|f| (f.row - hole.row) % 2 == 0 && (f.column - hole.column) % 2 == 0)
        };
        let heirs: Vec<Fact> =
            self.holes.iter().filter(|h| can_finish(h)).map(|h| pegs[h]).collect();
        problem.hint(move |step| {
            let [all, heirs] = [&all, &heirs]
                .map(|facts| facts.iter().map(|&fact| step.after(fact)).collect::<Vec<_>>());
            let left = count.saturating_sub(step.index() + 1);
            encode::exactly(step, &all, left, Cardinality::Totalizer);
            step.add_clause(&heirs);
        });
        (problem, pegs)
    }
}

/// Two jumps that share no hole can be swapped, so only their reading order is allowed.
fn order_jumps(jumps: &[Jump], step: &mut Step<Jump>) {
    let before = step.moves(1, |_| true);
    let now = step.moves(0, |_| true);
    for (index, (first, made)) in jumps.iter().zip(before).enumerate() {
        let may_follow = |&next: &usize| {
            next > index || jumps[next].holes().iter().any(|hole| first.holes().contains(hole))
        };
        let followers = (0..jumps.len()).filter(may_follow).map(|next| now[next]);
        step.add_clause(&followers.chain([!made]).collect::<Vec<_>>());
    }
}
