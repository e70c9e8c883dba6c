//! Gauss-Jordan elimination over bits.

use super::Equation;
use crate::{Interrupt, Var};

/// The largest matrix, in words.
const MAX_CELLS: usize = 1 << 22;
/// Looking at a row costs as much as this many word operations.
const WORK_PER_ROW: usize = 4;
const WORD_BITS: usize = u64::BITS as usize;

/// An equation that follows from a system.
pub(super) struct Sum {
    pub equation: Equation,
    /// The indices of the equations that add up to it, if they were asked for.
    pub terms: Vec<usize>,
}

/// The positions of the ones.
fn ones(words: &[u64]) -> Vec<usize> {
    let bits = |(index, &word): (usize, &u64)| {
        (0..WORD_BITS)
            .filter(move |bit| word >> bit & 1 == 1)
            .map(move |bit| WORD_BITS * index + bit)
    };
    words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(bits).collect()
}

/// The system in reduced row echelon form, where each equation's first variable is in no other; or
/// 0 = 1 alone. `None` if the system is too large, or the `budget` of word operations runs out.
pub(super) fn reduce(
    system: &[Equation],
    tracks_terms: bool,
    budget: &mut u64,
    interrupt: &Interrupt,
) -> Option<Vec<Sum>> {
    let mut vars: Vec<Var> =
        system.iter().flat_map(|equation| equation.vars.iter().copied()).collect();
    vars.sort_unstable();
    vars.dedup();
    // A row has a column for each variable and one for "odd", then words that name its terms.
    let words = (vars.len() + 1).div_ceil(WORD_BITS);
    let term_words = if tracks_terms { system.len().div_ceil(WORD_BITS) } else { 0 };
    if words * system.len() > MAX_CELLS || term_words * system.len() > 2 * MAX_CELLS {
        return None;
    }
    let row = |(index, equation): (usize, &Equation)| {
        let mut row = vec![0u64; words + term_words];
        let columns = equation.vars.iter().filter_map(|var| vars.binary_search(var).ok());
        let odd = equation.odd.then_some(vars.len());
        let term = tracks_terms.then_some(WORD_BITS * words + index);
        for bit in columns.chain(odd).chain(term) {
            row[bit / WORD_BITS] |= 1 << (bit % WORD_BITS);
        }
        row
    };
    let sum = |row: &Vec<u64>| {
        let mut columns = ones(&row[..words]);
        let odd = columns.pop_if(|last| *last == vars.len()).is_some();
        // Only a short sum is ever proved.
        let terms = if columns.len() <= 2 { ones(&row[words..]) } else { Vec::new() };
        let vars = columns.into_iter().map(|column| vars[column]).collect();
        Sum { equation: Equation { vars, odd }, terms }
    };
    let mut rows: Vec<Vec<u64>> = system.iter().enumerate().map(row).collect();
    for index in 0..rows.len() {
        let Some(word) = rows[index][..words].iter().position(|&word| word != 0) else { continue };
        let bit = rows[index][word].trailing_zeros() as usize;
        if WORD_BITS * word + bit == vars.len() {
            // Only the column for "odd" is set, so the row says 0 = 1.
            return Some(vec![sum(&rows[index])]);
        }
        let pivot_row = std::mem::take(&mut rows[index]);
        let mut work = WORK_PER_ROW * rows.len();
        for other in &mut rows {
            if other.get(word).is_some_and(|word| word >> bit & 1 == 1) {
                other[word..].iter_mut().zip(&pivot_row[word..]).for_each(|(to, from)| *to ^= from);
                work += words - word;
            }
        }
        rows[index] = pivot_row;
        *budget = budget.checked_sub(work as u64)?;
        interrupt.check().ok()?;
    }
    Some(rows.iter().map(sum).filter(|sum| !sum.equation.vars.is_empty()).collect())
}
