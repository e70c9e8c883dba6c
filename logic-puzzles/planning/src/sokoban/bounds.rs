//! Lower bounds on what remains to be done, from an easier game with only one or two boxes. When
//! pushes are counted, its player may also jump to any free square.

use std::collections::{BTreeMap, VecDeque};

use super::{Direction, Level, Square};

/// Above this many squares that a box can use, a clause for each pair costs more than it saves.
const MAX_PAIRED: usize = 100;

/// The same for the clauses that a step gets about the player with one or two boxes.
const MAX_WALK_BOUNDS: usize = 8000;

/// Wherever boxes stand on all of `squares`, at least `steps` remain; `None` is a deadlock.
pub(super) struct Bound {
    pub squares: Vec<Square>,
    pub steps: Option<usize>,
}

impl Level {
    /// The pushes from each sorted set of boxes to the nearest of `ends`, found by pulling.
    fn pushes_to(&self, ends: Vec<Vec<Square>>) -> BTreeMap<Vec<Square>, usize> {
        distances_from(ends, |boxes| {
            let pull = |from: Square, way| {
                let free = |square| self.next(square, way).filter(|next| !boxes.contains(next));
                free(from).filter(|&to| free(to).is_some()).map(|to| moved(boxes, from, to))
            };
            boxes
                .iter()
                .flat_map(|&from| Direction::ALL.map(|way| pull(from, way)))
                .flatten()
                .collect()
        })
    }

    /// By square: the pushes that store a lone box, or `None` on a dead square.
    pub(super) fn distances(&self) -> Vec<Option<usize>> {
        self.distances_to(&Vec::from_iter(self.storage.iter().copied()))
    }

    /// By square: the pushes that take a lone box to the nearest of `ends`.
    pub(super) fn distances_to(&self, ends: &[Square]) -> Vec<Option<usize>> {
        let pushes = self.pushes_to(ends.iter().map(|&square| vec![square]).collect());
        self.squares().map(|square| pushes.get(&vec![square]).copied()).collect()
    }

    pub(super) fn bounds(&self, distances: &[Option<usize>]) -> Vec<Bound> {
        let alone = |square| Bound { squares: vec![square], steps: distances[square] };
        let mut bounds: Vec<Bound> = self.squares().map(alone).collect();
        let live: Vec<Square> = self.squares().filter(|&s| distances[s].is_some()).collect();
        if self.boxes.len() > 1 && live.len() <= MAX_PAIRED {
            let pushes = self.pushes_to(pairs(&Vec::from_iter(self.storage.iter().copied())));
            let bound = |squares| Bound { steps: pushes.get(&squares).copied(), squares };
            bounds.extend(pairs(&live).into_iter().map(bound));
        }
        let blocks = live.iter().flat_map(|&square| {
            Direction::ALL.into_iter().filter_map(move |way| self.block(square, way))
        });
        let frozen = blocks.filter(|block| block.iter().any(|s| !self.storage.contains(s)));
        bounds.extend(frozen.map(|squares| Bound { squares, steps: None }));
        bounds
    }

    /// For the player on a square, bounds whose `steps` count every move.
    pub(super) fn walk_bounds(&self, distances: &[Option<usize>]) -> Vec<(Square, Bound)> {
        let live: Vec<Square> = self.squares().filter(|&s| distances[s].is_some()).collect();
        let sets = self.boxes.len().min(2);
        let fits =
            |size: usize| self.places.len() * live.len().pow(size as u32) / size <= MAX_WALK_BOUNDS;
        let Some(size) = (1..=sets).rfind(|&size| fits(size)) else { return Vec::new() };
        let positions = |squares: &[Square]| -> Vec<(Square, Vec<Square>)> {
            let sets =
                if size == 2 { pairs(squares) } else { squares.iter().map(|&s| vec![s]).collect() };
            let all = self.squares().flat_map(|player| sets.iter().map(move |set| (player, set)));
            all.filter(|(player, set)| !set.contains(player))
                .map(|(p, set)| (p, set.clone()))
                .collect()
        };
        let ends = positions(&Vec::from_iter(self.storage.iter().copied()));
        let moves = distances_from(ends, |(player, boxes)| {
            let mut earlier = Vec::new();
            for way in Direction::ALL {
                let Some(back) = self.next(*player, way).filter(|s| !boxes.contains(s)) else {
                    continue;
                };
                let ahead = self.next(*player, way.opposite());
                earlier.push((back, boxes.clone()));
                earlier.extend(ahead.map(|ahead| (back, moved(boxes, ahead, *player))));
            }
            earlier
        });
        let bound = |position: (Square, Vec<Square>)| {
            (position.0, Bound { steps: moves.get(&position).copied(), squares: position.1 })
        };
        positions(&live).into_iter().map(bound).collect()
    }

    /// The floor of a two-by-two block with one wall at most. Boxes that fill it never move again.
    fn block(&self, corner: Square, way: Direction) -> Option<Vec<Square>> {
        let ahead = self.next(corner, way)?;
        let aside = self.next(corner, way.turned(1))?;
        let across = self.next(ahead, way.turned(1));
        (across == self.next(aside, way))
            .then(|| [corner, ahead, aside].into_iter().chain(across).collect())
    }
}

/// Breadth-first search from all of `starts` at once.
fn distances_from<T: Clone + Ord>(
    starts: Vec<T>,
    next: impl Fn(&T) -> Vec<T>,
) -> BTreeMap<T, usize> {
    let mut distances: BTreeMap<T, usize> = starts.iter().map(|start| (start.clone(), 0)).collect();
    let mut pending = VecDeque::from(starts);
    while let Some(position) = pending.pop_front() {
        let further = distances[&position] + 1;
        for next in next(&position) {
            distances.entry(next).or_insert_with_key(|next| {
                pending.push_back(next.clone());
                further
            });
        }
    }
    distances
}

/// `boxes`, sorted, with any box on `from` put on `to`.
fn moved(boxes: &[Square], from: Square, to: Square) -> Vec<Square> {
    let mut boxes: Vec<Square> = boxes.iter().map(|&s| if s == from { to } else { s }).collect();
    boxes.sort_unstable();
    boxes
}

fn pairs(sorted: &[Square]) -> Vec<Vec<Square>> {
    let ending_at =
        |last: usize| sorted[..last].iter().map(move |&first| vec![first, sorted[last]]);
    (0..sorted.len()).flat_map(ending_at).collect()
}
