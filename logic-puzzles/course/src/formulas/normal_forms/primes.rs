//! Prime implicants, by splitting a truth table on one atom at a time (Coudert and Madre).
//!
//! A prime that leaves the atom free is a prime of the rows that both halves share. Any other is a
//! prime of one half that is not among those.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use sat_core::{Interrupt, Unknown};

use super::rows::{Cube, Rows};

/// The search gives up once the tables and cubes that it remembers fill this many words.
const MAX_WORDS: usize = 8_000_000;
/// What an entry of the memo takes besides its table and cubes.
const WORDS_PER_ENTRY: usize = 8;

struct Search<'a> {
    known: FxHashMap<Rows, Rc<[Cube]>>,
    words: usize,
    interrupt: &'a Interrupt,
}

/// The cubes within `rows` that lie in no larger such cube.
pub fn prime_implicants(rows: &Rows, interrupt: &Interrupt) -> Result<Vec<Cube>, Unknown> {
    let mut search = Search { known: FxHashMap::default(), words: 0, interrupt };
    Ok(search.primes(rows.clone())?.to_vec())
}

impl Search<'_> {
    fn primes(&mut self, rows: Rows) -> Result<Rc<[Cube]>, Unknown> {
        if rows.is_empty() {
            return Ok(Rc::new([]));
        } else if rows.is_full() {
            return Ok(Rc::new([Cube::default()]));
        } else if let Some(primes) = self.known.get(&rows) {
            return Ok(Rc::clone(primes));
        }
        self.interrupt.check()?;
        let [low, high] = rows.halves();
        let mut primes = self.primes(low.intersection(&high))?.to_vec();
        let shared: FxHashSet<Cube> = primes.iter().copied().collect();
        for (half, value) in [(low, false), (high, true)] {
            let of_half = self.primes(half)?;
            let own = of_half.iter().filter(|cube| !shared.contains(cube));
            primes.extend(own.map(|cube| cube.with(rows.atoms() - 1, value)));
        }
        self.words += WORDS_PER_ENTRY + rows.words().len() + 2 * primes.len();
        if self.words > MAX_WORDS {
            return Err(Unknown::SearchLimit);
        }
        let primes: Rc<[Cube]> = primes.into();
        self.known.insert(rows, Rc::clone(&primes));
        Ok(primes)
    }
}
