//! Reading which of a few options an answer picks.

use super::prose::{Passage, Role, Word, is_in};
use super::{Undecided, unclear};

/// Some of the options, with a bit for each.
pub type Options = u32;

const FILLERS: &str = "it its is s are re be been can does do a an the this that these they them i think believe \
    say would answer ans my final formula sentence statement argument one must has have clearly definitely \
    obviously indeed also just logically we get know conclude means which pretty fairly sure d m hi hey leaves";
/// A passage with one of these, or with an atom, explains the answer.
const EXPLAINING: &str = "true false t f row rows table tables column premise premises conclusion case cases value \
    values assignment valuation model countermodel counterexample counter example modus syllogism ds truth \
    branch branches holds contradicts ~ & | -> =";
const PARTS_CLAUSES: &str = ", ( ) and nor /";

/// The ways to name each option.
pub struct Vocabulary<'a> {
    /// Phrases without their fillers, separated by commas, and the options that they leave.
    pub phrases: &'a [(&'a str, Options)],
    /// Words that bear on the answer, and so must not stand in a passage that is not understood.
    pub telling: &'a str,
    /// More words that say nothing, and more that show an explanation.
    pub fillers: &'a str,
    pub explaining: &'a str,
    /// What the student should have written.
    pub expected: &'a str,
}

pub struct Choice {
    pub options: Options,
    /// Whether "if" or "when" follows it.
    pub has_condition: bool,
}

impl Vocabulary<'_> {
    fn all(&self) -> Options {
        self.phrases.iter().fold(0, |all, (_, options)| all | options)
    }

    fn look_up(&self, words: &[&str]) -> Option<Options> {
        let phrase = words.join(" ");
        let entry = self
            .phrases
            .iter()
            .find(|(phrases, _)| phrases.split(',').any(|each| each.trim() == phrase));
        match (entry, words) {
            (Some((_, options)), _) => Some(*options),
            (None, ["not" | "neither", rest @ ..]) if rest.first() != Some(&"not") => {
                Some(self.all() & !self.look_up(rest)?)
            }
            _ => None,
        }
    }

    /// The parts of `passage` between commas and the like, without their fillers.
    fn clauses<'w>(
        &self,
        passage: &'w Passage,
        is_atom: &dyn Fn(&Word) -> bool,
    ) -> Vec<Vec<&'w str>> {
        let mut clauses = vec![Vec::new()];
        for (at, word) in passage.words.iter().enumerate() {
            let lower = word.lower.as_str();
            let is_leading_arrow = at == 0 && lower == "->";
            let is_filler = is_in(FILLERS, lower) || is_in(self.fillers, lower) || is_leading_arrow;
            if is_atom(word) && self.look_up(&[lower]).is_some() {
                // The atoms Y and N are not yes and no.
                clauses.last_mut().into_iter().for_each(|clause| clause.push("atom"));
            } else if is_in(PARTS_CLAUSES, lower) {
                clauses.push(if lower == "nor" { vec!["not"] } else { Vec::new() });
            } else if !is_filler || self.look_up(&[lower]).is_some() {
                clauses.last_mut().into_iter().for_each(|clause| clause.push(lower));
            }
            // "No p is false" lacks its comma, but "no row is true" does not.
            let starts_afresh =
                |next: &Word| is_atom(next) || is_in("~ it they the not", &next.lower);
            if at == 0
                && (lower == "yes"
                    || lower == "no" && passage.words.get(1).is_some_and(starts_afresh))
            {
                clauses.push(Vec::new());
            }
        }
        clauses.retain(|clause| !clause.is_empty());
        clauses
    }

    /// The options that every claim of the answer leaves.
    pub(super) fn read(
        &self,
        passages: &[Passage],
        is_atom: &dyn Fn(&Word) -> bool,
    ) -> Result<Choice, Undecided> {
        let not_understood = || unclear(format!("expected {}", self.expected));
        let mut claimed = None::<Options>;
        let mut implied = self.all();
        let mut has_condition = false;
        let mut follows_choice = false;
        for passage in passages {
            let clauses = self.clauses(passage, is_atom);
            let last = clauses.last().and_then(|clause| self.look_up(clause));
            has_condition |= passage.role == Role::Condition && follows_choice;
            follows_choice = last.is_some();
            if passage.role != Role::Claim {
                // A reason settles nothing, but one that ends in a bare verdict must agree.
                let is_set_off = clauses.len() == 1
                    || passage.words.iter().rev().nth(1).is_some_and(|word| word.lower == ",");
                if is_set_off && let Some(options) = last {
                    implied &= options;
                }
                continue;
            }
            let explains = passage.has_any(EXPLAINING)
                || passage.has_any(self.explaining)
                || passage.words.iter().any(is_atom);
            for clause in &clauses {
                let is_telling = clause.iter().any(|word| is_in(self.telling, word))
                    || clause == &["no"]
                    || clause[0] == "or";
                match self.look_up(clause) {
                    Some(options) => claimed = Some(claimed.unwrap_or(options) & options),
                    None if explains && !is_telling => {}
                    None => return not_understood(),
                }
            }
        }
        match claimed {
            None => not_understood(),
            Some(options) if options & implied == 0 => unclear("it gives answers that disagree"),
            Some(options) => Ok(Choice { options, has_condition }),
        }
    }
}
