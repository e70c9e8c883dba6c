//! Sets of rows of a truth table, with a bit for each row.

use rustc_hash::FxHashMap;
use sat_core::formula::{Connective, Kind};
use sat_core::{Formula, Interrupt, Unknown};

/// The atoms that vary within one word.
const ATOMS_IN_WORD: usize = u64::BITS.ilog2() as usize;

/// Some rows of a truth table. In row `r`, atom `i` has the value of bit `i` of `r`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rows {
    atoms: usize,
    words: Vec<u64>,
}

/// A conjunction of literals: the rows that have `values` in the bits `fixed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cube {
    pub fixed: usize,
    pub values: usize,
}

impl Cube {
    pub fn with(self, atom: usize, value: bool) -> Cube {
        Cube { fixed: self.fixed | 1 << atom, values: self.values | usize::from(value) << atom }
    }

    /// The value that it gives `atom`, if any.
    pub fn value(self, atom: usize) -> Option<bool> {
        (self.fixed >> atom & 1 == 1).then_some(self.values >> atom & 1 == 1)
    }

    /// Each word of a table of `atoms` that it meets, and its rows there.
    pub fn words(self, atoms: usize) -> impl Iterator<Item = (usize, u64)> {
        let holds =
            |row: &usize| (row ^ self.values) & self.fixed & ((1 << ATOMS_IN_WORD) - 1) == 0;
        let rows = (0..1 << atoms.min(ATOMS_IN_WORD)).filter(holds);
        let mask = rows.fold(0u64, |mask, row| mask | 1 << row);
        let free = (!self.fixed & ((1 << atoms) - 1)) >> ATOMS_IN_WORD;
        let subsets = std::iter::successors(Some(free), move |subset: &usize| {
            subset.checked_sub(1).map(|lower| lower & free)
        });
        subsets.map(move |subset| (self.values >> ATOMS_IN_WORD | subset, mask))
    }
}

impl Rows {
    /// The rows in which `formula` is true. All its atoms must be among `atoms`.
    pub fn of(formula: &Formula, atoms: &[&str], interrupt: &Interrupt) -> Result<Rows, Unknown> {
        let parts = formula.subformulas();
        let places: FxHashMap<&Formula, usize> = parts.iter().copied().zip(0..).collect();
        let operands_of =
            |part: &&Formula| part.operands().iter().map(|each| places[each]).collect();
        let operands: Vec<Vec<usize>> = parts.iter().map(operands_of).collect();
        let bit_of = |part: &&Formula| atoms.iter().position(|&name| part.as_atom() == Some(name));
        let bits: Vec<Option<usize>> = parts.iter().map(bit_of).collect();
        let true_in_word = |atom| Cube::default().with(atom, true).words(ATOMS_IN_WORD).next();
        let patterns: Vec<u64> =
            (0..ATOMS_IN_WORD).filter_map(true_in_word).map(|(_, mask)| mask).collect();

        let mut rows = Rows::none(atoms.len());
        let mut values = vec![0u64; parts.len()];
        let used = rows.used_bits();
        for (index, word) in rows.words.iter_mut().enumerate() {
            interrupt.check()?;
            for (place, part) in parts.iter().enumerate() {
                values[place] = match bits[place] {
                    Some(bit) if bit < ATOMS_IN_WORD => patterns[bit],
                    Some(bit) => everywhere(index >> (bit - ATOMS_IN_WORD) & 1 == 1),
                    None => evaluate(part.kind(), &operands[place], &values),
                };
            }
            *word = values[places[formula]] & used;
        }
        Ok(rows)
    }

    pub fn none(atoms: usize) -> Rows {
        Rows { atoms, words: vec![0; 1 << atoms.saturating_sub(ATOMS_IN_WORD)] }
    }

    /// The bits of each word that stand for rows.
    fn used_bits(&self) -> u64 {
        u64::MAX >> (u64::BITS - (1 << self.atoms.min(ATOMS_IN_WORD)))
    }

    pub fn atoms(&self) -> usize {
        self.atoms
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn is_full(&self) -> bool {
        self.words.iter().all(|&word| word == self.used_bits())
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let has =
            |row: &usize| self.words[row >> ATOMS_IN_WORD] >> (row % u64::BITS as usize) & 1 == 1;
        (0..1 << self.atoms).filter(has)
    }

    pub fn intersection(&self, other: &Rows) -> Rows {
        let words = self.words.iter().zip(&other.words).map(|(a, b)| a & b).collect();
        Rows { atoms: self.atoms, words }
    }

    /// The halves in which the last atom is false and true, as tables without that atom.
    pub fn halves(&self) -> [Rows; 2] {
        let atoms = self.atoms - 1;
        if let [word] = self.words[..] {
            let half = 1 << atoms;
            let halves = [word & ((1 << half) - 1), word >> half];
            return halves.map(|word| Rows { atoms, words: vec![word] });
        }
        let (low, high) = self.words.split_at(self.words.len() / 2);
        [low, high].map(|words| Rows { atoms, words: words.to_vec() })
    }
}

fn everywhere(value: bool) -> u64 {
    if value { u64::MAX } else { 0 }
}

/// The values of a connective in 64 rows at once.
fn evaluate(kind: &Kind, operands: &[usize], values: &[u64]) -> u64 {
    let operand = |index: usize| values[operands[index]];
    match kind {
        Kind::Atom(_) => 0,
        Kind::Constant(value) => everywhere(*value),
        Kind::Not(_) => !operand(0),
        Kind::Binary(Connective::And, _) => operand(0) & operand(1),
        Kind::Binary(Connective::Or, _) => operand(0) | operand(1),
        Kind::Binary(Connective::Xor, _) => operand(0) ^ operand(1),
        Kind::Binary(Connective::Implies, _) => !operand(0) | operand(1),
        Kind::Binary(Connective::Iff, _) => !(operand(0) ^ operand(1)),
        Kind::Count(bound, k, _) => {
            let count =
                |row: u32| operands.iter().filter(|&&at| values[at] >> row & 1 == 1).count();
            let rows = (0..u64::BITS).filter(|&row| bound.admits(count(row), *k));
            rows.fold(0, |word, row| word | 1 << row)
        }
    }
}
