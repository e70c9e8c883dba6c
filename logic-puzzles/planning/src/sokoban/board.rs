//! One position of the search: where the player can walk, and which pushes are worth making.

use super::{Direction, Level, Square};

const UNREACHED: u32 = u32::MAX;

/// The box on `from` goes one square in `direction`.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub from: Square,
    pub direction: Direction,
}

/// Each list is by square.
pub(super) struct Board<'a> {
    level: &'a Level,
    is_storage: Vec<bool>,
    /// A box there can never be stored.
    is_dead: Vec<bool>,
    has_box: Vec<bool>,
    /// The steps that the player needs to get there.
    pub walks: Vec<u32>,
    /// The squares that the player can reach.
    pub reached: Vec<Square>,
    cluster: Vec<Square>,
}

impl<'a> Board<'a> {
    pub fn new(level: &'a Level) -> Board<'a> {
        Board {
            level,
            is_storage: level.squares().map(|square| level.storage.contains(&square)).collect(),
            is_dead: level.distances().iter().map(Option::is_none).collect(),
            has_box: vec![false; level.places.len()],
            walks: vec![UNREACHED; level.places.len()],
            reached: Vec::new(),
            cluster: Vec::new(),
        }
    }

    pub fn set_up(&mut self, boxes: impl Iterator<Item = Square>, player: Square) {
        self.has_box.fill(false);
        boxes.for_each(|square| self.has_box[square] = true);
        self.walks.fill(UNREACHED);
        self.walks[player] = 0;
        self.reached.clear();
        self.reached.push(player);
        let mut done = 0;
        while let Some(&square) = self.reached.get(done) {
            done += 1;
            for next in self.level.neighbours[square].into_iter().flatten() {
                if self.walks[next] == UNREACHED && !self.has_box[next] {
                    self.walks[next] = self.walks[square] + 1;
                    self.reached.push(next);
                }
            }
        }
    }

    /// Where the player stands and where the box goes, if the push is possible and not plainly fatal.
    pub fn ends_of(&mut self, Push { from, direction }: Push) -> Option<(Square, Square)> {
        let behind = self
            .level
            .next(from, direction.opposite())
            .filter(|&behind| self.walks[behind] != UNREACHED)?;
        let to = self
            .level
            .next(from, direction)
            .filter(|&to| !self.has_box[to] && !self.is_dead[to])?;
        self.has_box.swap(from, to);
        let is_fatal = self.freezes_a_loose_box(to);
        self.has_box.swap(from, to);
        (!is_fatal).then_some((behind, to))
    }

    /// Whether some boxes that touch the one on `square` hold each other fast, not all of them stored.
    fn freezes_a_loose_box(&mut self, square: Square) -> bool {
        if self.can_move(square, |other| self.has_box[other]) {
            return false;
        }
        let mut cluster = std::mem::take(&mut self.cluster);
        cluster.clear();
        cluster.push(square);
        let mut done = 0;
        while let Some(&member) = cluster.get(done) {
            done += 1;
            for next in self.level.neighbours[member].into_iter().flatten() {
                if self.has_box[next] && !cluster.contains(&next) {
                    cluster.push(next);
                }
            }
        }
        while let Some(free) = cluster
            .iter()
            .position(|&square| self.can_move(square, |other| cluster.contains(&other)))
        {
            cluster.swap_remove(free);
        }
        self.cluster = cluster;
        self.cluster.iter().any(|&frozen| !self.is_storage[frozen])
    }

    /// Whether a box could go some way, if only the squares that `is_taken` and the walls hindered it.
    fn can_move(&self, square: Square, is_taken: impl Fn(Square) -> bool) -> bool {
        [Direction::Left, Direction::Up].into_iter().any(|way| {
            let sides = self.level.next(square, way).zip(self.level.next(square, way.opposite()));
            sides.is_some_and(|(a, b)| {
                !(is_taken(a) || is_taken(b) || self.is_dead[a] && self.is_dead[b])
            })
        })
    }
}
