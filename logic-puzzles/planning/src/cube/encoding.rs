//! The cube as a planning problem. The spot of one sticker tells a piece's place and twist.

use sat_core::ClauseSink;
use sat_core::encode::{self, Cardinality};

use super::{Cube, FACES, Size, Spot, Turn, Vector};
use crate::planner::{Fact, Problem, Step};

/// The corner that stays still while a 2x2x2 cube is solved.
const ANCHOR: Vector = [-1, -1, -1];

/// A corner or an edge, followed by one of its stickers. Places are indices into its spots.
struct Piece {
    is_at: Vec<Fact>,
    home: usize,
    /// By turn: where each place goes.
    tables: Vec<Vec<usize>>,
}

/// Bringing two pieces home takes more than `moves` turns while the first is at `place`, unless
/// the second is at one of `unless`.
struct PairBound {
    moves: usize,
    place: Fact,
    unless: Vec<Fact>,
}

fn sticker_count(spot: Spot) -> usize {
    spot.piece.iter().filter(|&&layer| layer != 0).count()
}

impl Cube {
    /// Planning a solution. A 2x2x2 cube is solved with U, R and F alone, which loses nothing:
    /// turning the opposite face gives the same cube, held another way.
    pub fn problem(&self) -> Problem<Turn> {
        let faces = if self.size == Size::Two { &FACES[..3] } else { &FACES };
        let turns: Vec<Turn> = faces
            .iter()
            .flat_map(|&face| (1..=3).map(move |quarters| Turn { face, quarters }))
            .collect();
        let mut problem = Problem::new();
        let pieces = self.add_pieces(&turns, &mut problem);
        for (index, &turn) in turns.iter().enumerate() {
            let action = problem.action(turn);
            for piece in &pieces {
                for (from, &to) in piece.tables[index].iter().enumerate() {
                    if from != to {
                        action.copies(piece.is_at[from], piece.is_at[to]);
                    }
                }
            }
        }
        let mut bounds = Vec::new();
        for (index, first) in pieces.iter().enumerate() {
            pieces[..index].iter().for_each(|second| bounds.extend(pair_bounds(first, second)));
        }
        problem.hint(order_turns);
        problem.hint(move |step| {
            for piece in &pieces {
                let places: Vec<_> = piece.is_at.iter().map(|&fact| step.after(fact)).collect();
                encode::exactly(step, &places, 1, Cardinality::Pairwise);
            }
            for PairBound { moves, place, unless } in &bounds {
                let mut clause = vec![!step.ends_within(*moves), !step.after(*place)];
                clause.extend(unless.iter().map(|&fact| step.after(fact)));
                step.add_clause(&clause);
            }
        });
        problem
    }

    fn add_pieces(&self, turns: &[Turn], problem: &mut Problem<Turn>) -> Vec<Piece> {
        let spots = self.size.spots();
        let can_move = |spot: Spot| turns.iter().any(|turn| turn.carry(spot) != spot);
        let mut pieces = Vec::new();
        let mut followed = Vec::new();
        for (&began, &now) in spots.iter().zip(&self.stickers) {
            if !can_move(now) || followed.contains(&now.piece) {
                continue;
            }
            followed.push(now.piece);
            let is_alike =
                |&spot: &Spot| can_move(spot) && sticker_count(spot) == sticker_count(now);
            let places: Vec<Spot> = spots.iter().copied().filter(is_alike).collect();
            let index = |spot: Spot| places.iter().take_while(|&&other| other != spot).count();
            let home = index(self.destination(began));
            let fluent = |(place, &spot): (usize, &Spot)| {
                let name = format!("sticker {} at {}", name(began), name(spot));
                let fact = problem.fluent(name, spot == now);
                problem.goal(if place == home { fact } else { !fact });
                fact
            };
            let table = |turn: &Turn| places.iter().map(|&spot| index(turn.carry(spot))).collect();
            pieces.push(Piece {
                is_at: places.iter().enumerate().map(fluent).collect(),
                home,
                tables: turns.iter().map(table).collect(),
            });
        }
        pieces
    }

    /// Where the sticker that began at `spot` must go: on a 2x2x2 cube, to match the anchor.
    fn destination(&self, spot: Spot) -> Spot {
        if self.size != Size::Two {
            return spot;
        }
        let stickers = self.size.spots().into_iter().zip(&self.stickers);
        let axes: Vec<_> = stickers.filter(|(_, now)| now.piece == ANCHOR).collect();
        let rotate = |vector: Vector| {
            let along = |began: &Spot| (0..3).map(|i| vector[i] * began.facing[i]).sum::<i8>();
            [0, 1, 2].map(|i| axes.iter().map(|(began, now)| along(began) * now.facing[i]).sum())
        };
        Spot { piece: rotate(spot.piece), facing: rotate(spot.facing) }
    }
}

/// The faces of its piece, its own first.
fn name(spot: Spot) -> String {
    let own = spot.face_letter();
    let others = FACES.iter().filter(|f| spot.piece[f.axis] == f.side && f.letter != own);
    [own].into_iter().chain(others.map(|face| face.letter)).collect()
}

/// No face turns twice running, and of two opposite faces U, R or F turns first.
fn order_turns(step: &mut Step<Turn>) {
    for face in FACES {
        let barred =
            step.moves(0, |turn| turn.face.axis == face.axis && turn.face.side >= face.side);
        for last in step.moves(1, |turn| turn.face == face) {
            barred.iter().for_each(|&next| step.add_clause(&[!last, !next]));
        }
    }
}

/// Spreads outward from home, a turn at a time, over the places of two pieces.
fn pair_bounds(first: &Piece, second: &Piece) -> Vec<PairBound> {
    let mut near = vec![vec![false; second.is_at.len()]; first.is_at.len()];
    near[first.home][second.home] = true;
    let mut bounds = Vec::new();
    let mut frontier = vec![(first.home, second.home)];
    let mut moves = 0;
    loop {
        let mut wider = near.clone();
        let tables = || first.tables.iter().zip(&second.tables);
        frontier = frontier
            .iter()
            .flat_map(|&(a, b)| tables().map(move |(one, other)| (one[a], other[b])))
            .filter(|&(a, b)| !std::mem::replace(&mut wider[a][b], true))
            .collect();
        if frontier.is_empty() {
            return bounds;
        }
        for (&place, near) in first.is_at.iter().zip(&near) {
            let unless = second.is_at.iter().zip(near).filter(|pair| *pair.1).map(|pair| *pair.0);
            bounds.push(PairBound { moves, place, unless: unless.collect() });
        }
        near = wider;
        moves += 1;
    }
}
