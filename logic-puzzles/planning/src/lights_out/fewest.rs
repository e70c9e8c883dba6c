//! Chooses the solution with the fewest presses.

use sat_core::optimize::{SoftClauses, minimize};
use sat_core::{Interrupt, Lit, Solver, Unknown, encode};

use super::Fewest;
use super::chase::Solutions;

/// Parity is hard for clause learning: past these, comparing all solutions is far quicker.
const SOLVER_CHOICES: usize = 8;
const SOLVER_LAMPS: usize = 400;
const COMPARED_CHOICES: usize = 24;
const CHOICES_PER_BLOCK: usize = 16;

/// A bit for each quiet set that is used.
type Choices = usize;

/// A lamp is pressed if `base`, switched once for each of its `choices` that is made.
struct Press {
    base: bool,
    choices: Choices,
}

impl Press {
    fn is_made(&self, made: Choices) -> bool {
        self.base ^ ((self.choices & made).count_ones() % 2 == 1)
    }
}

pub fn find(
    Solutions { one, quiet }: &Solutions,
    solver: &mut dyn Solver,
    interrupt: &Interrupt,
) -> Result<(Vec<bool>, Fewest), Unknown> {
    let count = quiet.len().min(COMPARED_CHOICES);
    let choices = |lamp: usize| (0..count).map(|set| usize::from(quiet[set][lamp]) << set).sum();
    let presses: Vec<Press> = one
        .iter()
        .enumerate()
        .map(|(lamp, &base)| Press { base, choices: choices(lamp) })
        .collect();
    let (made, fewest) = if count <= SOLVER_CHOICES && presses.len() <= SOLVER_LAMPS {
        (by_solver(&presses, count, solver)?, Fewest::Solver)
    } else {
        let fewest = if count == quiet.len() { Fewest::Compared } else { Fewest::Unproved };
        (by_comparing(&presses, count, interrupt)?, fewest)
    };
    Ok((presses.iter().map(|press| press.is_made(made)).collect(), fewest))
}

/// Each press is a soft clause that asks for it not to be made.
fn by_solver(presses: &[Press], count: usize, solver: &mut dyn Solver) -> Result<Choices, Unknown> {
    let choices: Vec<Lit> = (0..count).map(|_| solver.new_lit()).collect();
    let mut spared = SoftClauses::new();
    for press in presses.iter().filter(|press| press.choices != 0) {
        let inputs: Vec<Lit> = (0..count)
            .filter(|set| press.choices >> set & 1 == 1)
            .map(|set| choices[set])
            .collect();
        let pressed = encode::xor(solver, &inputs).negated_if(press.base);
        spared.add(1, &[!pressed]).map_err(|error| Unknown::Failed(error.to_string()))?;
    }
    let best = minimize(solver, &spared, |_, _| {})?;
    let best = best.ok_or_else(|| Unknown::Failed("it refuted a solvable board".to_owned()))?;
    Ok((0..count).map(|set| usize::from(best.holds(choices[set])) << set).sum())
}

/// A Walsh-Hadamard transform gives presses made minus presses spared for a whole block at once.
fn by_comparing(
    presses: &[Press],
    count: usize,
    interrupt: &Interrupt,
) -> Result<Choices, Unknown> {
    let bits = count.min(CHOICES_PER_BLOCK);
    let mut best = (i32::MAX, 0);
    for block in (0..1 << count).step_by(1 << bits) {
        interrupt.check()?;
        let mut balance = vec![0; 1 << bits];
        for press in presses {
            balance[press.choices % (1 << bits)] += if press.is_made(block) { 1 } else { -1 };
        }
        for half in (0..bits).map(|bit| 1 << bit) {
            for pair in balance.chunks_mut(2 * half) {
                let (without, with) = pair.split_at_mut(half);
                without.iter_mut().zip(with).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        best = balance.into_iter().zip(block..).fold(best, Ord::min);
    }
    Ok(best.1)
}
