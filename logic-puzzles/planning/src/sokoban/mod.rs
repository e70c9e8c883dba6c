//! Sokoban: push every box onto a storage square, with the fewest pushes or the fewest moves.
//!
//! ```
//! use casefile_planning::planner::{Outcome, Search};
//! use casefile_planning::sokoban::{Fewest, Level};
//!
//! let level = Level::parse("######\n#@ $.#\n######", 1)?;
//! let Outcome::Shortest(plan) = level.problem(Fewest::Pushes).solve(Search::default()) else {
//!     panic!("it has a solution")
//! };
//! assert_eq!(level.replay(&plan.moves).map(|solution| solution.lurd), Some("rR".to_owned()));
//! # Ok::<(), casefile_planning::Diagnostic>(())
//! ```

mod board;
mod bounds;
pub mod command;
mod encoding;
mod facts;
mod matching;
mod search;
mod text;
mod xsb;

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use casefile_io::count_of;

pub(crate) use search::Stopped;

use crate::Diagnostic;
use casefile_io::read_normalised;

const MAX_SQUARES: usize = 1000;

/// An index into a level's squares.
type Square = usize;
/// Row and column, from 0.
type Place = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    const ALL: [Direction; 4] = [Direction::Left, Direction::Up, Direction::Right, Direction::Down];

    fn turned(self, quarters: usize) -> Direction {
        Direction::ALL[(self as usize + quarters) % 4]
    }

    fn opposite(self) -> Direction {
        self.turned(2)
    }

    fn letter(self) -> char {
        ['l', 'u', 'r', 'd'][self as usize]
    }

    /// The change of row and of column.
    fn offset(self) -> (isize, isize) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }
}

/// What a solution has as few of as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fewest {
    /// Walking is free.
    Pushes,
    /// Steps and pushes count alike.
    Moves,
}

/// The player steps off a square, with or without a box ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: Square,
    place: Place,
    direction: Direction,
    pushes: bool,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = if self.pushes { "push" } else { "step" };
        let way = ["left", "up", "right", "down"][self.direction as usize];
        write!(f, "{verb} {way} from {}", name(self.place))
    }
}

fn name((row, column): Place) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

/// Moves that were played out by the rules and store every box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A letter for each move: left, up, right or down, and a capital for a push.
    pub lurd: String,
    /// In XSB, the start and the board after each push.
    pub boards: Vec<String>,
}

/// A warehouse, its boxes and its player.
#[derive(Clone, Debug)]
pub struct Level {
    title: Option<String>,
    levels_in_file: usize,
    /// By square.
    places: Vec<Place>,
    /// By square, then direction.
    neighbours: Vec<[Option<Square>; 4]>,
    storage: BTreeSet<Square>,
    boxes: BTreeSet<Square>,
    player: Square,
}

impl Level {
    /// Reads level `number`, from 1, of an XSB collection, or the one level of a file of facts.
    pub fn parse(text: &str, number: usize) -> Result<Level, Diagnostic> {
        read_normalised(text, |text| Level::read(text, number))
    }

    fn read(text: &str, number: usize) -> Result<Level, Diagnostic> {
        let boards = xsb::boards(text);
        let count = if boards.is_empty() { usize::from(facts::are_in(text)) } else { boards.len() };
        let level = if count == 0 {
            Err(Diagnostic::new("there is no level here").advise(
                "draw one with # for walls, @ for the player, $ for boxes \
                 and . for storage",
            ))
        } else if !(1..=count).contains(&number) {
            Err(Diagnostic::new(format!("there is no level {number}"))
                .advise(format!("the file has {}", count_of(count, "level"))))
        } else if boards.is_empty() {
            facts::read(text)?.checked()
        } else {
            boards[number - 1].read(text)?.checked()
        };
        let place = boards.get(number.wrapping_sub(1)).map_or(&text[..0], xsb::Board::first_row);
        let level = level.map_err(|error| error.at(text, place))?;
        Ok(Level { levels_in_file: count, ..level })
    }

    fn checked(self) -> Result<Level, Diagnostic> {
        if self.places.len() > MAX_SQUARES {
            Err(Diagnostic::new(format!(
                "the level has more than {MAX_SQUARES} floor squares, which is the limit"
            )))
        } else if self.boxes.is_empty() || self.boxes.len() != self.storage.len() {
            Err(Diagnostic::new(format!(
                "the level has {} and {}",
                count_of(self.boxes.len(), "box"),
                count_of(self.storage.len(), "storage square")
            ))
            .advise("it needs as many of each, and at least one"))
        } else {
            Ok(self)
        }
    }

    /// What its file calls it.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// How many levels its file has.
    pub fn levels_in_file(&self) -> usize {
        self.levels_in_file
    }

    fn squares(&self) -> std::ops::Range<Square> {
        0..self.places.len()
    }

    fn next(&self, square: Square, direction: Direction) -> Option<Square> {
        self.neighbours.get(square)?[direction as usize]
    }

    /// Plays `moves`, walking the shortest way to each. `None` unless they solve the level.
    pub fn replay(&self, moves: &[Move]) -> Option<Solution> {
        let mut now = self.clone();
        let mut solution = Solution { lurd: String::new(), boards: vec![now.to_string()] };
        for &Move { from, direction, .. } in moves {
            solution.lurd += &now.walk_to(from)?;
            now.player = now.next(from, direction)?;
            if now.boxes.remove(&now.player) {
                now.boxes.insert(self.next(now.player, direction)?).then_some(())?;
                solution.lurd.push(direction.letter().to_ascii_uppercase());
                solution.boards.push(now.to_string());
            } else {
                solution.lurd.push(direction.letter());
            }
        }
        (now.boxes == now.storage).then_some(solution)
    }

    fn walk_to(&self, target: Square) -> Option<String> {
        let mut closed = self.boxes.clone();
        let mut pending = VecDeque::from([(self.player, String::new())]);
        while let Some((square, path)) = pending.pop_front() {
            if square == target {
                return Some(path);
            }
            for direction in Direction::ALL {
                if let Some(next) = self.next(square, direction).filter(|&next| closed.insert(next))
                {
                    pending.push_back((next, format!("{path}{}", direction.letter())));
                }
            }
        }
        None
    }
}

/// As XSB.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (rows, columns) = self
            .places
            .iter()
            .fold((0, 0), |most, place| (place.0.max(most.0), place.1.max(most.1)));
        let mut grid = vec![vec![' '; columns + 2]; rows + 2];
        for &(row, column) in &self.places {
            for line in &mut grid[row.saturating_sub(1)..=row + 1] {
                line[column.saturating_sub(1)..=column + 1].fill('#');
            }
        }
        for (square, &(row, column)) in self.places.iter().enumerate() {
            let symbols = match (square == self.player, self.boxes.contains(&square)) {
                (true, _) => ['@', '+'],
                (_, true) => ['$', '*'],
                _ => [' ', '.'],
            };
            grid[row][column] = symbols[usize::from(self.storage.contains(&square))];
        }
        grid.iter().try_for_each(|line| writeln!(f, "{}", String::from_iter(line).trim_end()))
    }
}
