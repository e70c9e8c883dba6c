//! A level as a planning problem, over pushes or over single moves.

use sat_core::ClauseSink;
use sat_core::encode::{self, Cardinality};

use super::bounds::Bound;
use super::{Direction, Fewest, Level, Move, Square, name};
use crate::planner::{Action, Fact, Problem, Step};

/// A push that leaves the box on a live square: the move, where the box is and where it goes.
type Push = (Move, Square, Square);

impl Level {
    /// The puzzle for the planner. Give its plan to [`Level::replay`].
    pub fn problem(&self, fewest: Fewest) -> Problem<Move> {
        let mut problem = Problem::new();
        let distances = self.distances();
        let boxes = self.fluents(&mut problem, "box", |square| self.boxes.contains(&square));
        for square in self.squares() {
            problem.goal(if self.storage.contains(&square) {
                boxes[square]
            } else {
                !boxes[square]
            });
        }
        let pushes = self.steps().filter_map(|(step, from)| {
            let to = self.next(from, step.direction).filter(|&to| distances[to].is_some())?;
            Some((Move { pushes: true, ..step }, from, to))
        });
        let least: usize = self.boxes.iter().map(|&square| distances[square].unwrap_or(1)).sum();
        match fewest {
            Fewest::Pushes => {
                self.plan_pushes(&mut problem, &boxes, pushes);
                // Each push moves one box to the other colour of a chessboard.
                let ends =
                    self.boxes.iter().chain(&self.storage).map(|&square| self.places[square]);
                let colours: usize = ends.map(|(row, column)| row + column).sum();
                problem.lengths(least + (least + colours) % 2, 2);
            }
            Fewest::Moves => {
                self.plan_moves(&mut problem, &boxes, pushes);
                problem.lengths(least, 1);
            }
        }
        let bounds = self.bounds(&distances);
        problem
            .hint(move |step| bounds.iter().for_each(|bound| require(step, &boxes, bound, None)));
        problem
    }

    fn fluents(
        &self,
        problem: &mut Problem<Move>,
        what: &str,
        initially: impl Fn(Square) -> bool,
    ) -> Vec<Fact> {
        let fluent =
            |s| problem.fluent(format!("{what} on {}", name(self.places[s])), initially(s));
        self.squares().map(fluent).collect()
    }

    /// Every step, and the square it leads to.
    fn steps(&self) -> impl Iterator<Item = (Move, Square)> {
        self.squares().flat_map(move |from| {
            Direction::ALL.into_iter().filter_map(move |direction| {
                let step = Move { from, place: self.places[from], direction, pushes: false };
                Some((step, self.next(from, direction)?))
            })
        })
    }

    /// The player's square is kept in binary, so that a push sets a few fluents, not one a square.
    fn plan_pushes(
        &self,
        problem: &mut Problem<Move>,
        boxes: &[Fact],
        pushes: impl Iterator<Item = Push>,
    ) {
        let bits: Vec<Fact> = (0..=self.places.len().ilog2())
            .map(|bit| problem.fluent(format!("player bit {bit}"), self.player >> bit & 1 == 1))
            .collect();
        let player_on = |square: Square| -> Vec<Fact> {
            let digit = |bit: usize| if square >> bit & 1 == 1 { bits[bit] } else { !bits[bit] };
            (0..bits.len()).map(digit).collect()
        };
        let reaches: Vec<Fact> = self
            .places
            .iter()
            .map(|&at| problem.derived(format!("reaches {}", name(at))))
            .collect();
        self.squares().for_each(|square| problem.rule(reaches[square], &player_on(square)));
        self.steps()
            .for_each(|(step, to)| problem.rule(reaches[to], &[reaches[step.from], !boxes[to]]));
        for push @ (step, from, _) in pushes {
            let action = add_push(problem, boxes, push).needs(reaches[step.from]);
            player_on(from).into_iter().fold(action, Action::sets);
        }
    }

    fn plan_moves(
        &self,
        problem: &mut Problem<Move>,
        boxes: &[Fact],
        pushes: impl Iterator<Item = Push>,
    ) {
        let player = self.fluents(problem, "player", |square| square == self.player);
        let walk = |action: &mut Action<Move>, from: Square, to: Square| {
            action.needs(player[from]).sets(!player[from]).sets(player[to]);
        };
        self.steps()
            .for_each(|(step, to)| walk(problem.action(step).needs(!boxes[to]), step.from, to));
        pushes.for_each(|push| walk(add_push(problem, boxes, push), push.0.from, push.1));
        let bounds = self.walk_bounds(&self.distances());
        let boxes = boxes.to_vec();
        problem.hint(move |step| {
            bounds.iter().for_each(|(at, bound)| require(step, &boxes, bound, Some(player[*at])));
            let places: Vec<_> = player.iter().map(|&place| step.after(place)).collect();
            encode::exactly(step, &places, 1, Cardinality::Sequential);
            // A shortest plan never steps straight back.
            for way in Direction::ALL {
                let [there, back] = [(1, way), (0, way.opposite())].map(|(ago, way)| {
                    let steps = step.moves(ago, |made| !made.pushes && made.direction == way);
                    encode::or(step, &steps)
                });
                step.add_clause(&[!there, !back]);
            }
        });
    }
}

fn add_push<'a>(
    problem: &'a mut Problem<Move>,
    boxes: &[Fact],
    (step, from, to): Push,
) -> &'a mut Action<Move> {
    let action = problem.action(step).needs(boxes[from]).needs(!boxes[to]).needs(!boxes[step.from]);
    action.sets(!boxes[from]).sets(boxes[to])
}

/// Holds the state after `step` to `bound`, wherever `condition` holds.
fn require(step: &mut Step<Move>, boxes: &[Fact], bound: &Bound, condition: Option<Fact>) {
    if bound.steps != Some(0) {
        let facts = bound.squares.iter().map(|&square| boxes[square]).chain(condition);
        let mut clause: Vec<_> = facts.map(|fact| step.after(!fact)).collect();
        clause.extend(bound.steps.map(|steps| !step.ends_within(steps - 1)));
        step.add_clause(&clause);
    }
}
