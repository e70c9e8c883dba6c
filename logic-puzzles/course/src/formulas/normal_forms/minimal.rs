//! Minimal two-level forms: all prime implicants, then a cheapest cover.

use std::collections::BTreeSet;

use sat_core::{Formula, Interrupt, Unknown};

use super::cover::cheapest_cover;
use super::primes::prime_implicants;
use super::rows::{Cube, Rows};
use super::{Form, FormError, MAX_LITERALS};
use crate::semantics::order::sorted_atoms;

pub const MAX_ATOMS: usize = 20;
/// More than the literals of any cover, so that fewer terms always win.
const TERM_COST: u64 = 1 << 26;
/// The most entries that the table of which primes cover which rows may take to build.
const MAX_CHART_WORK: usize = 20_000_000;

/// An equivalent CNF or DNF with the fewest clauses or terms, and among those the fewest literals.
/// The formula may have up to 20 atoms.
/// It need agree with `formula` only where `dont_care` is false.
pub fn minimal(
    formula: &Formula,
    dont_care: &Formula,
    form: Form,
    interrupt: &Interrupt,
) -> Result<Formula, FormError> {
    // The terms of a DNF cover the true rows; the clauses of a CNF rule out the false ones.
    let wanted = form == Form::Dnf;
    let target = if wanted { formula.clone() } else { !formula };
    let may_cover = &target | dont_care;
    let must_cover = &target & !dont_care;
    let atoms = sorted_atoms(&may_cover);
    if form == Form::Nnf {
        return Err(FormError::NotTwoLevel);
    } else if atoms.len() > MAX_ATOMS {
        return Err(FormError::TooManyAtoms(atoms.len()));
    }
    let mut primes = prime_implicants(&Rows::of(&may_cover, &atoms, interrupt)?, interrupt)?;
    primes.sort_by_key(|cube| (!cube.fixed, cube.values));
    let chosen = choose(&primes, Rows::of(&must_cover, &atoms, interrupt)?, interrupt)?;
    let literals = |cube: Cube| -> Vec<(usize, bool)> {
        (0..atoms.len()).filter_map(|atom| Some((atom, cube.value(atom)? != wanted))).collect()
    };
    let mut groups: Vec<_> = chosen.into_iter().map(literals).collect();
    if groups.iter().map(Vec::len).sum::<usize>() > MAX_LITERALS {
        return Err(FormError::TooLarge(form));
    }
    groups.sort();
    let literal = |(atom, negated): (usize, bool)| {
        let atom = Formula::atom(atoms[atom]);
        if negated { !atom } else { atom }
    };
    Ok(form.assemble(groups.into_iter().map(|group| group.into_iter().map(literal).collect())))
}

/// The cheapest primes that cover `rows`.
fn choose(primes: &[Cube], mut rows: Rows, interrupt: &Interrupt) -> Result<Vec<Cube>, Unknown> {
    let (mut chosen, others) = split_essential(primes, &rows, interrupt)?;
    let atoms = rows.atoms();
    for (word, mask) in chosen.iter().flat_map(|cube| cube.words(atoms)) {
        rows.words_mut()[word] &= !mask;
    }
    let mut chart = Chart { primes: &others, rows: BTreeSet::new(), work: 0, interrupt };
    chart.add(&rows, (0..others.len()).collect())?;
    let cost = |cube: &Cube| TERM_COST + u64::from(cube.fixed.count_ones());
    let costs: Vec<u64> = others.iter().map(cost).collect();
    let cover = cheapest_cover(chart.rows.into_iter().collect(), &costs, interrupt)?;
    chosen.extend(cover.into_iter().map(|index| others[index]));
    Ok(chosen)
}

/// The primes that alone cover one of `rows`, and the others.
fn split_essential(
    primes: &[Cube],
    rows: &Rows,
    interrupt: &Interrupt,
) -> Result<(Vec<Cube>, Vec<Cube>), Unknown> {
    let mut once = vec![0u64; rows.words().len()];
    let mut twice = once.clone();
    for prime in primes {
        interrupt.check()?;
        for (word, mask) in prime.words(rows.atoms()) {
            twice[word] |= once[word] & mask;
            once[word] |= mask;
        }
    }
    let has_lone_row = |(word, mask): (usize, u64)| mask & rows.words()[word] & !twice[word] != 0;
    Ok(primes.iter().partition(|prime| prime.words(rows.atoms()).any(has_lone_row)))
}

/// Each different set of primes that covers some row.
struct Chart<'a> {
    primes: &'a [Cube],
    rows: BTreeSet<Vec<usize>>,
    work: usize,
    interrupt: &'a Interrupt,
}

impl Chart<'_> {
    /// Adds `rows`, a part of the table that the primes `meeting` meet. It is halved only until no
    /// prime tells its rows apart.
    fn add(&mut self, rows: &Rows, meeting: Vec<usize>) -> Result<(), Unknown> {
        if rows.is_empty() {
            return Ok(());
        }
        self.interrupt.check()?;
        self.work += meeting.len();
        if self.work > MAX_CHART_WORK {
            return Err(Unknown::SearchLimit);
        }
        let remaining_atoms = (1 << rows.atoms()) - 1;
        if meeting.iter().all(|&index| self.primes[index].fixed & remaining_atoms == 0) {
            self.rows.insert(meeting);
            return Ok(());
        }
        for (half, value) in rows.halves().iter().zip([false, true]) {
            let meets = |&index: &usize| self.primes[index].value(rows.atoms() - 1) != Some(!value);
            let meeting_half = meeting.iter().copied().filter(meets).collect();
            self.add(half, meeting_half)?;
        }
        Ok(())
    }
}
