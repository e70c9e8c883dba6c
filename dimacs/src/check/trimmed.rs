//! The steps that a backward check found to matter, and writing them as LRAT.

use std::io::Write;

use sat_core::Interrupt;

use super::{CheckError, poll};
use crate::proof::{Encoding, LratWriter};

/// Something that a step derives or uses.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    /// The clause with this number, counted from 0 through the formula and then the proof.
    Clause(u32),
    /// The value that this variable has at the root.
    Unit(u32),
    Contradiction,
    /// Among hints: the next one is a clause that a RAT step resolves with.
    Partner,
}

/// The contradiction is never a hint, so its slot is free to mark partners.
const PARTNER_MARK: u32 = 0;

impl Fact {
    fn slot(self) -> u32 {
        match self {
            Fact::Contradiction | Fact::Partner => PARTNER_MARK,
            Fact::Unit(var) => 2 * var + 1,
            Fact::Clause(number) => 2 * number + 2,
        }
    }
}

/// A step's fact, and where its literals and hints start.
struct Lemma {
    slot: u32,
    lits: usize,
    hints: usize,
}

/// Holds the last step first.
#[derive(Default)]
pub(super) struct Trimmed {
    lemmas: Vec<Lemma>,
    lits: Vec<i32>,
    hints: Vec<u32>,
}

impl Trimmed {
    pub fn prepend(
        &mut self,
        fact: Fact,
        lits: impl Iterator<Item = i32>,
        hints: impl Iterator<Item = Fact>,
    ) {
        self.lemmas.push(Lemma {
            slot: fact.slot(),
            lits: self.lits.len(),
            hints: self.hints.len(),
        });
        self.lits.extend(lits);
        self.hints.extend(hints.map(Fact::slot));
    }

    /// Writes the steps in order, and deletes each clause after its last use.
    pub fn write(
        mut self,
        out: impl Write,
        encoding: Encoding,
        originals: usize,
        has_rat: bool,
        interrupt: &Interrupt,
    ) -> Result<(), CheckError> {
        let last_original = Fact::Clause(originals as u32).slot();
        let slots = self.lemmas.iter().map(|lemma| lemma.slot).fold(last_original, u32::max);
        let (mut ids, mut uses) = (vec![0; slots as usize + 1], vec![0u32; slots as usize + 1]);
        for number in 0..originals as u32 {
            ids[Fact::Clause(number).slot() as usize] = i64::from(number) + 1;
        }
        self.hints.iter().for_each(|&slot| uses[slot as usize] += 1);
        let (mut writer, mut spent) = (LratWriter::new(out, encoding, originals), Vec::new());
        // A RAT step would have to be resolved with these too.
        if has_rat {
            let slots = (0..originals as u32).map(|number| Fact::Clause(number).slot() as usize);
            spent.extend(slots.filter(|&slot| uses[slot] == 0).map(|slot| ids[slot]));
        }
        while let Some(lemma) = self.lemmas.pop() {
            poll(self.lemmas.len(), interrupt)?;
            if !spent.is_empty() {
                writer.delete(&spent);
                spent.clear();
            }
            let mut sign = 1;
            let hints = self.hints.drain(lemma.hints..).filter_map(|slot| {
                if slot == PARTNER_MARK {
                    sign = -1;
                    return None;
                }
                uses[slot as usize] -= 1;
                spent.extend((uses[slot as usize] == 0).then_some(ids[slot as usize]));
                Some(std::mem::replace(&mut sign, 1) * ids[slot as usize])
            });
            ids[lemma.slot as usize] = writer.add(&self.lits[lemma.lits..], hints);
            self.lits.truncate(lemma.lits);
        }
        writer.finish().map(drop).map_err(CheckError::Write)
    }
}
