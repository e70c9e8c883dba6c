//! Telling a file without a header from MaxSAT's newer format, whose clauses start with a weight.
//! If all of those are soft, nothing but the look of the numbers sets the two apart.

use rustc_hash::FxHashSet;
use sat_core::{Lit, Var};

const TELLING_WORDS: [&str; 4] = ["maxsat", "max-sat", "wcnf", "nsofts"];

#[derive(Default)]
pub struct WeightsFirst {
    /// Some clause does not start with a positive number and go on.
    is_ruled_out: bool,
    is_named_in_comment: bool,
    /// The first number of some clause comes again as a variable in it.
    is_repeated: bool,
    firsts: FxHashSet<Var>,
    highest_other: Option<Var>,
}

impl WeightsFirst {
    pub fn see_comment(&mut self, text: &str) {
        let text = text.to_lowercase();
        self.is_named_in_comment |= TELLING_WORDS.iter().any(|word| text.contains(word));
    }

    pub fn see_clause(&mut self, clause: &[Lit]) {
        match clause {
            [first, others @ ..]
                if first.is_positive() && !others.is_empty() && !self.is_ruled_out =>
            {
                let vars = others.iter().map(|lit| lit.var());
                self.is_repeated |= vars.clone().any(|var| var == first.var());
                self.highest_other = self.highest_other.max(vars.max());
                self.firsts.insert(first.var());
            }
            _ => self.is_ruled_out = true,
        }
    }

    pub fn is_possible(&self) -> bool {
        !self.is_ruled_out
    }

    pub fn is_likely(&self) -> bool {
        self.is_possible() && (self.is_named_in_comment || self.is_repeated || self.leaves_gaps())
    }

    /// Whether, read as variables, the first numbers would skip some above all the others.
    fn leaves_gaps(&self) -> bool {
        let Some(other) = self.highest_other else { return false };
        let above = self.firsts.iter().filter(|&&first| first > other);
        above.clone().max().is_some_and(|highest| highest.index() - other.index() > above.count())
    }
}
