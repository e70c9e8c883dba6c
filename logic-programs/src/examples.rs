//! Programs and games to start from.

/// A built-in program or game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// A file name: `.lp` for an answer-set program, `.gdl` or `.kif` for a game.
    pub name: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// Its text.
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal $summary:literal,)*) => {
        &[$(Example { name: $name, summary: $summary, text: include_str!(concat!("../programs/", $name)) }),*]
    };
}

/// Every built-in example.
pub const EXAMPLES: &[Example] = examples! {
    "queens.lp" "n queens",
    "lights-out.lp" "Lights Out in the fewest presses",
    "knapsack.lp" "The most value within a weight",
    "colouring.lp" "Colouring the graph of a queen's moves",
    "round-trip.lp" "A Hamiltonian cycle, with a positive loop",
    "tic-tac-toe.kif" "Noughts and crosses, in KIF",
    "nim.gdl" "Nim, where taking the last loses",
    "switches.gdl" "A one-player game with millions of states",
    "peek.gdl" "Who knows what about a coin, in GDL-II",
};
