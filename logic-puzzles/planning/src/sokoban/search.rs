//! A* over pushes. The walks between them are free, or are counted by their shortest length.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use sat_core::{Interrupt, Unknown};

use super::board::{Board, Push};
use super::matching::{Matching, UNREACHABLE};
use super::{Direction, Fewest, Level, Move, Square};

const MAX_BYTES: usize = 1 << 30;
/// What a position takes beside its squares: its entry in the table, and the allocator's overhead.
const POSITION_BYTES: usize = 80;

/// The boxes in order, and then the player. When pushes are counted, the first square that the
/// player can walk to stands for all of them.
type Position = Box<[u16]>;

/// A way to a position: the push that is made in an earlier one.
#[derive(Clone, Copy)]
struct Arrival {
    /// An index into `Search::seen`.
    earlier: u32,
    from: u16,
    direction: Direction,
    /// The pushes or moves since the start.
    cost: u32,
}

/// It stopped before an answer.
pub(crate) struct Stopped {
    pub why: Unknown,
    /// No solution is shorter.
    pub at_least: usize,
}

struct Search<'a> {
    level: &'a Level,
    fewest: Fewest,
    board: Board<'a>,
    /// By square, then by storage square: the pushes that a lone box needs.
    distances: Vec<Vec<i32>>,
    matchings: [Matching; 2],
    /// With a cheapest way to each; none for the start.
    seen: IndexMap<Position, Option<Arrival>, FxBuildHasher>,
    /// By the least that a solution through them can cost.
    open: Vec<Vec<Arrival>>,
    bytes: usize,
}

impl Level {
    /// The pushes of a shortest solution; `None` if there is none. It stops once that is known to be
    /// longer than `longest`.
    pub(crate) fn search(
        &self,
        fewest: Fewest,
        longest: usize,
        interrupt: &Interrupt,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let to_each: Vec<Vec<Option<usize>>> =
            self.storage.iter().map(|&square| self.distances_to(&[square])).collect();
        let from = |square: Square| {
            to_each
                .iter()
                .map(|distances| distances[square].map_or(UNREACHABLE, |pushes| pushes as i32))
                .collect()
        };
        let distances = self.squares().map(from).collect();
        let board = Board::new(self);
        let (matchings, seen, open) = Default::default();
        let mut search =
            Search { level: self, fewest, board, distances, matchings, seen, open, bytes: 0 };
        let start = self.boxes.iter().chain([&self.player]).map(|&square| square as u16);
        let mut bound = 0;
        let mut is_solved = search.visit(start.collect(), None);
        while !is_solved && bound < search.open.len() {
            let Some(arrival) = search.open[bound].pop() else {
                search.open[bound] = Vec::new();
                bound += 1;
                continue;
            };
            search.bytes -= size_of::<Arrival>();
            let stop = |why| Stopped { why, at_least: bound };
            interrupt.check().map_err(stop)?;
            if bound > longest {
                return Err(stop(Unknown::SearchLimit));
            } else if search.bytes > MAX_BYTES {
                return Err(stop(Unknown::MemoryLimit));
            }
            is_solved = search.visit(search.position_after(arrival), Some(arrival));
        }
        Ok(is_solved.then(|| search.way_to_last()))
    }
}

impl Search<'_> {
    fn position_after(&self, Arrival { earlier, from, direction, .. }: Arrival) -> Position {
        let mut position = self
            .seen
            .get_index(earlier as usize)
            .map(|(position, _)| position.clone())
            .unwrap_or_default();
        if let [boxes @ .., player] = &mut *position
            && let (Ok(at), Some(to)) =
                (boxes.binary_search(&from), self.level.next(from.into(), direction))
        {
            boxes[at] = to as u16;
            *player = from;
            boxes.sort_unstable();
        }
        position
    }

    /// Notes a position if it is new, with the pushes from it. Returns whether it is the goal.
    fn visit(&mut self, mut position: Position, arrival: Option<Arrival>) -> bool {
        let count = position.len() - 1;
        let boxes: Vec<Square> = position[..count].iter().map(|&square| square.into()).collect();
        self.board.set_up(boxes.iter().copied(), position[count].into());
        if self.fewest == Fewest::Pushes {
            position[count] = self.board.reached.iter().min().map_or(0, |&first| first as u16);
        }
        let indexmap::map::Entry::Vacant(entry) = self.seen.entry(position) else { return false };
        let earlier = entry.index() as u32;
        entry.insert(arrival);
        self.bytes += POSITION_BYTES + size_of::<u16>() * count;

        let [own, changed] = &mut self.matchings;
        let distances = &self.distances;
        let costs = |row: usize| &distances[boxes[row]][..];
        own.solve(count, &costs);
        if own.cost(&costs) == 0 {
            return true;
        }
        for (row, &from) in boxes.iter().enumerate() {
            for direction in Direction::ALL {
                let Some((behind, to)) = self.board.ends_of(Push { from, direction }) else {
                    continue;
                };
                let costs =
                    |other: usize| &distances[if other == row { to } else { boxes[other] }][..];
                let remaining = changed.cost_after(own, row, &costs);
                if remaining < UNREACHABLE {
                    let walk =
                        if self.fewest == Fewest::Moves { self.board.walks[behind] } else { 0 };
                    let cost = arrival.map_or(0, |arrival| arrival.cost) + walk + 1;
                    let bound = cost as usize + remaining as usize;
                    self.open.resize_with(self.open.len().max(bound + 1), Vec::new);
                    self.open[bound].push(Arrival { earlier, from: from as u16, direction, cost });
                    self.bytes += size_of::<Arrival>();
                }
            }
        }
        false
    }

    fn way_to_last(&self) -> Vec<Move> {
        let last = self.seen.last().and_then(|(_, arrival)| *arrival);
        let arrivals = std::iter::successors(last, |arrival| self.seen[arrival.earlier as usize]);
        let as_move = |Arrival { from, direction, .. }| {
            let from = self.level.next(from.into(), direction.opposite())?;
            Some(Move { from, place: self.level.places[from], direction, pushes: true })
        };
        let mut moves: Vec<Move> = arrivals.filter_map(as_move).collect();
        moves.reverse();
        moves
    }
}
