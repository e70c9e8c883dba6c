//! Lower bounds on the pushes still needed, from an easier game: there are only one or two boxes,
//! and the player may jump to any free square.

use std::collections::{BTreeMap, VecDeque};

use super::{Direction, Level, Square};

/// Above this many squares that a box can use, a clause for each pair costs more than it saves.
const MAX_PAIRED: usize = 100;

/// Wherever boxes stand on all of `squares`, at least `pushes` remain; `None` is a deadlock.
pub(super) struct Bound {
    pub squares: Vec<Square>,
    pub pushes: Option<usize>,
}

impl Level {
    /// The pushes from each sorted set of boxes to the nearest of `ends`, found by pulling.
    fn pushes_to(&self, ends: Vec<Vec<Square>>) -> BTreeMap<Vec<Square>, usize> {
        let mut pushes: BTreeMap<_, _> = ends.iter().map(|end| (end.clone(), 0)).collect();
        let mut pending = VecDeque::from(ends);
        while let Some(boxes) = pending.pop_front() {
            let further = pushes[&boxes] + 1;
            for (index, way) in (0..boxes.len()).flat_map(|i| Direction::ALL.map(|way| (i, way))) {
                let free = |square| self.next(square, way).filter(|next| !boxes.contains(next));
                let Some(to) = free(boxes[index]).filter(|&to| free(to).is_some()) else {
                    continue;
                };
                let mut pulled = boxes.clone();
                pulled[index] = to;
                pulled.sort_unstable();
                pushes.entry(pulled).or_insert_with_key(|pulled| {
                    pending.push_back(pulled.clone());
                    further
                });
            }
        }
        pushes
    }

    /// By square: the pushes that store a lone box, or `None` on a dead square.
    pub(super) fn distances(&self) -> Vec<Option<usize>> {
        let pushes = self.pushes_to(self.storage.iter().map(|&square| vec![square]).collect());
        self.squares().map(|square| pushes.get(&vec![square]).copied()).collect()
    }

    pub(super) fn bounds(&self, distances: &[Option<usize>]) -> Vec<Bound> {
        let alone = |square| Bound { squares: vec![square], pushes: distances[square] };
        let mut bounds: Vec<Bound> = self.squares().map(alone).collect();
        let live: Vec<Square> = self.squares().filter(|&s| distances[s].is_some()).collect();
        if self.boxes.len() > 1 && live.len() <= MAX_PAIRED {
            let pushes = self.pushes_to(pairs(&Vec::from_iter(self.storage.iter().copied())));
            let bound = |squares| Bound { pushes: pushes.get(&squares).copied(), squares };
            bounds.extend(pairs(&live).into_iter().map(bound));
        }
        let blocks = live.iter().flat_map(|&square| {
            Direction::ALL.into_iter().filter_map(move |way| self.block(square, way))
        });
        let frozen = blocks.filter(|block| block.iter().any(|s| !self.storage.contains(s)));
        bounds.extend(frozen.map(|squares| Bound { squares, pushes: None }));
        bounds
    }

    /// The floor of a two-by-two block with one wall at most. Boxes that fill it never move again.
    fn block(&self, corner: Square, way: Direction) -> Option<Vec<Square>> {
        let (ahead, aside) = (self.next(corner, way)?, self.next(corner, way.turned(1))?);
        let across = self.next(ahead, way.turned(1));
        (across == self.next(aside, way))
            .then(|| [corner, ahead, aside].into_iter().chain(across).collect())
    }
}

fn pairs(sorted: &[Square]) -> Vec<Vec<Square>> {
    let ending_at =
        |last: usize| sorted[..last].iter().map(move |&first| vec![first, sorted[last]]);
    (0..sorted.len()).flat_map(ending_at).collect()
}
