//! Lights Out: a press switches a lamp and those beside it, and all must go dark.

mod chase;
pub mod command;
mod fewest;
mod text;

use std::fmt;
use std::str::FromStr;

use sat_core::{ClauseSink, Cnf, Interrupt, Lit, Solver, Unknown, Var};

use crate::grid::read_rows;
use crate::{Diagnostic, Size, Square};
use casefile_io::read_normalised;

/// A board of lamps, read from rows of `0` and `1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    lit: Vec<bool>,
}

/// How it is known that no fewer presses will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fewest {
    /// The solver refuted every smaller number.
    Solver,
    /// All solutions were compared.
    Compared,
    /// It is not known: there are too many solutions to compare.
    Unproved,
}

/// The answer for a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The board goes dark.
    Solved {
        /// The lamps to press, in any order.
        presses: Vec<Square>,
        /// Whether fewer would do.
        fewest: Fewest,
    },
    /// Every press switches an even number of these lamps, and an odd number of them are lit.
    Impossible(Vec<Square>),
}

impl FromStr for Board {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Board, Diagnostic> {
        read_normalised(text, read_board)
    }
}

fn read_board(text: &str) -> Result<Board, Diagnostic> {
    let (size, rows) = read_rows(text, |line| {
        let marks = line.matches(|c: char| !c.is_whitespace() && c != ',');
        let lamp = |mark| match mark {
            "0" | "1" => Ok(mark == "1"),
            _ => Err(Diagnostic::new("write 1 for a lit lamp and 0 for a dark one").at(text, mark)),
        };
        marks.map(lamp).collect()
    })?;
    if size.rows().min(size.columns()) > chase::WIDEST {
        return Err(Diagnostic::new(format!("the board is {size}"))
            .advise(format!("one side must be at most {}", chase::WIDEST))
            .spanning(text, 0..0));
    }
    Ok(Board { size, lit: rows.concat() })
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lit.chunks(self.size.columns()).try_for_each(|row| {
            writeln!(
                f,
                "{}",
                row.iter().map(|&lit| if lit { '1' } else { '0' }).collect::<String>()
            )
        })
    }
}

impl Board {
    /// Its shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether there is a lit lamp at `square`.
    pub fn is_lit(&self, square: Square) -> bool {
        self.size.contains(square) && self.lit[self.size.index(square)]
    }

    /// Presses a lamp. Off the board, nothing happens.
    pub fn press(&mut self, square: Square) {
        if self.size.contains(square) {
            self.cross(square).for_each(|index| self.lit[index] ^= true);
        }
    }

    /// The rules as clauses. Variable `i` says that lamp `i`, counted along the rows, is pressed.
    pub fn to_cnf(&self) -> Cnf {
        let mut cnf = Cnf::new();
        for (square, &lit) in self.size.squares().zip(&self.lit) {
            let presses: Vec<Var> = self.cross(square).map(Var::new).collect();
            for wrong in (0..1u32 << presses.len()).filter(|set| (set.count_ones() % 2 == 1) != lit)
            {
                let differs = |(bit, press): (usize, &Var)| press.lit(wrong >> bit & 1 == 0);
                cnf.add_clause(&presses.iter().enumerate().map(differs).collect::<Vec<Lit>>());
            }
        }
        cnf
    }

    /// The fewest presses, or a proof that none will do. Either is checked by the plain rules.
    pub fn solve(
        &self,
        solver: &mut dyn Solver,
        interrupt: &Interrupt,
    ) -> Result<Outcome, Unknown> {
        let chosen = |set: Vec<bool>| {
            self.size.squares().zip(set).filter_map(|(square, on)| on.then_some(square)).collect()
        };
        let outcome = match chase::solutions(self) {
            Ok(solutions) => {
                let (presses, fewest) = fewest::find(&solutions, solver, interrupt)?;
                Outcome::Solved { presses: chosen(presses), fewest }
            }
            Err(witness) => Outcome::Impossible(chosen(witness)),
        };
        let fault = || Unknown::Failed("its answer breaks the rules of Lights Out".to_owned());
        self.bears_out(&outcome).then_some(outcome).ok_or_else(fault)
    }

    fn bears_out(&self, outcome: &Outcome) -> bool {
        match outcome {
            Outcome::Solved { presses, .. } => {
                let mut board = self.clone();
                presses.iter().for_each(|&square| board.press(square));
                !board.lit.contains(&true)
            }
            Outcome::Impossible(lamps) => {
                let mut marked = vec![false; self.size.area()];
                lamps.iter().for_each(|&lamp| marked[self.size.index(lamp)] = true);
                let even = |press| self.cross(press).filter(|&lamp| marked[lamp]).count() % 2 == 0;
                self.size.squares().all(even)
                    && lamps.iter().filter(|&&lamp| self.is_lit(lamp)).count() % 2 == 1
            }
        }
    }

    /// The lamps that a press at `square` switches.
    fn cross(&self, square: Square) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        size.beside(square).chain([square]).map(move |lamp| size.index(lamp))
    }
}
