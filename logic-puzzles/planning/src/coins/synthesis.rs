//! Finding a scheme by SAT.
//!
//! A coin's pattern says where it lies in each weighing: left, off or right. The solver chooses a
//! set of patterns, not one for each coin, so the coins' symmetry never arises. Two coins cannot
//! share a pattern nor, if the fault is unknown, have mirrored ones.

use sat_core::encode::{self, Cardinality};
use sat_core::{ClauseSink, Cnf, Lit, Solver, Unknown};

use super::{Coin, Puzzle, Weighing};

/// Base-3 digits, one for each weighing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern(usize);

const OFF: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;

impl Pattern {
    fn pan(self, weighing: usize) -> usize {
        self.0 / 3usize.pow(weighing as u32) % 3
    }

    fn map(self, weighings: usize, change: impl Fn(usize) -> usize) -> Pattern {
        Pattern(
            (0..weighings)
                .rev()
                .fold(0, |code, weighing| 3 * code + change(self.pan(weighing)) % 3),
        )
    }
}

/// Patterns that are taken or left together.
struct Block {
    patterns: Vec<Pattern>,
    taken: Lit,
}

/// Moving a pattern's coin one pan on, in every weighing, twice, gives three patterns that balance
/// each other. With `in_threes` most patterns come only so, which leaves the solver little to
/// balance but may miss a scheme.
fn encode(puzzle: &Puzzle, in_threes: bool, sink: &mut dyn ClauseSink) -> Vec<Block> {
    let weighings = puzzle.weighings;
    let all = || (0..3usize.pow(weighings as u32)).map(Pattern);
    let mut blocks = Vec::new();
    for pattern in all() {
        let is_plain = (3..weighings).all(|weighing| pattern.pan(weighing) == pattern.pan(2));
        if is_plain || !in_threes {
            blocks.push(Block { patterns: vec![pattern], taken: sink.new_lit() });
        } else if pattern.pan(0) == OFF {
            let patterns = (0..3).map(|shift| pattern.map(weighings, |pan| pan + shift)).collect();
            blocks.push(Block { patterns, taken: sink.new_lit() });
        }
    }
    let mut taken: Vec<(Pattern, Lit)> = blocks
        .iter()
        .flat_map(|block| block.patterns.iter().map(|&pattern| (pattern, block.taken)))
        .collect();
    taken.sort_unstable();

    // Each class of patterns that the outcomes cannot tell apart holds at most one coin.
    let mut used: Vec<(Pattern, Lit)> = Vec::new();
    for &(pattern, lit) in &taken {
        let (mirror, mirror_lit) = taken[pattern.map(weighings, |pan| 2 * pan).0];
        if puzzle.known.is_some() {
            used.push((pattern, lit));
        } else if pattern <= mirror {
            sink.add_clause(&[!lit, !mirror_lit]);
            used.push((pattern, encode::or(sink, &[lit, mirror_lit])));
        }
    }
    let lits: Vec<Lit> = used.iter().map(|entry| entry.1).collect();
    encode::exactly(sink, &lits, puzzle.coins, Cardinality::Totalizer);

    for weighing in 0..weighings {
        let on = |pan: usize| -> Vec<Lit> {
            blocks
                .iter()
                .filter(|block| matches!(block.patterns[..], [only] if only.pan(weighing) == pan))
                .map(|block| block.taken)
                .collect()
        };
        // As many on the left as on the right: those taken on the left and those not taken on the
        // right add up to all the patterns of the right.
        let left = on(LEFT);
        let right = on(RIGHT);
        let terms: Vec<Lit> = left.into_iter().chain(right.iter().map(|&lit| !lit)).collect();
        if puzzle.spare {
            encode::at_least(sink, &terms, right.len() - 1, Cardinality::Totalizer);
            encode::at_most(sink, &terms, right.len() + 1, Cardinality::Totalizer);
        } else {
            encode::exactly(sink, &terms, right.len(), Cardinality::Totalizer);
            // So an even number of coins is weighed, which is hard for a solver to see by itself.
            let weighed: Vec<Lit> = used
                .iter()
                .filter(|entry| entry.0.pan(weighing) != OFF)
                .map(|entry| entry.1)
                .collect();
            let is_odd = encode::xor(sink, &weighed);
            sink.add_clause(&[!is_odd]);
        }
    }
    blocks
}

pub(super) fn clauses(puzzle: &Puzzle) -> Cnf {
    let mut cnf = Cnf::new();
    encode(puzzle, false, &mut cnf);
    cnf
}

/// A scheme with the puzzle's number of weighings; `None` if there is none.
pub(super) fn find(
    puzzle: &Puzzle,
    new_solver: &dyn Fn() -> Box<dyn Solver>,
) -> Result<Option<Vec<Weighing>>, Unknown> {
    for in_threes in [true, false].into_iter().skip(usize::from(puzzle.weighings <= 3)) {
        let mut solver = new_solver();
        let blocks = encode(puzzle, in_threes, &mut solver);
        let Some(model) = solver.solve().into_model()? else { continue };
        let patterns: Vec<Pattern> = blocks
            .into_iter()
            .filter(|block| model.holds(block.taken))
            .flat_map(|block| block.patterns)
            .collect();
        let weighing = |weighing: usize| {
            let on = |pan: usize| -> Vec<Coin> {
                patterns
                    .iter()
                    .zip(1..)
                    .filter(|(pattern, _)| pattern.pan(weighing) == pan)
                    .map(|(_, number)| Coin(number))
                    .collect()
            };
            let mut left = on(LEFT);
            let mut right = on(RIGHT);
            if puzzle.spare && left.len() != right.len() {
                if left.len() < right.len() { &mut left } else { &mut right }.push(Coin::SPARE);
            }
            Weighing { left, right }
        };
        return Ok(Some((0..puzzle.weighings).map(weighing).collect()));
    }
    Ok(None)
}
