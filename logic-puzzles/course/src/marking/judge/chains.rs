//! Working that is shown as a chain of equivalences.

use casefile_io::{Diagnostic, Engine};
use sat_core::Formula;
use sat_core::formula::{Connective, Kind};

use super::formula::{EQUIVALENCE_SIGNS, MAX_LINES, read_step, steps};
use super::prose::{is_in, words};
use crate::input::notation::Dialect;
use crate::semantics::questions::{find_model, true_when};
use crate::semantics::wording::short;

/// Connectives that students also put between steps.
const BICONDITIONALS: [&str; 2] = ["↔", "<->"];
const DOUBLE_ARROWS: [&str; 3] = ["⇒", "⟹", "=>"];
/// A line with one of these argues about one case, or denies an equivalence.
const CASE_WORDS: &str = "if when case suppose assume ≢ ≠";
/// A line of LaTeX that is aligned has this before its sign.
const ALIGNED_SIGNS: [&str; 2] = ["&\\equiv", "&="];
const MAX_WORDS_BEFORE_A_CHAIN: usize = 20;

/// What the chains of an answer are about.
pub struct Chains<'a> {
    /// The formulas of the question.
    given: &'a [&'a Formula],
    atoms: Vec<&'a str>,
    dialect: Dialect,
    engine: &'a Engine,
}

impl<'a> Chains<'a> {
    pub fn about(given: &'a [&'a Formula], engine: &'a Engine) -> Chains<'a> {
        let atoms: Vec<&str> = given.iter().flat_map(|formula| formula.atoms()).collect();
        let dialect = Dialect::for_answer(engine.conventions(), atoms.iter().copied());
        Chains { given, atoms, dialect, engine }
    }

    /// Whether `answer` is sound steps with arrows between them, which read as one wrong formula.
    pub fn is_joined_by_connectives(&self, answer: &str) -> Result<bool, Diagnostic> {
        let signs = [EQUIVALENCE_SIGNS, &BICONDITIONALS, &DOUBLE_ARROWS].concat();
        let steps = steps(answer, &signs);
        for step in &steps {
            match self.dialect.parse(step) {
                Some(formula) if self.is_given(&formula)? => {}
                _ => return Ok(false),
            }
        }
        Ok(steps.len() > 1)
    }

    /// What is wrong with the first step of `answer` that does not hold. If the answer `gives_values`
    /// to the atoms, its signs may also stand between a formula and its value there.
    pub fn false_step(
        &self,
        answer: &str,
        gives_values: bool,
    ) -> Result<Option<String>, Diagnostic> {
        let has_biconditional =
            self.given.iter().any(|formula| has_part(formula, is_biconditional));
        let mut signs = EQUIVALENCE_SIGNS.to_vec();
        if !has_biconditional {
            signs.extend(BICONDITIONALS);
        }
        // Where the signs have another use, only what goes on from a given formula is a chain.
        let must_start_from_given = has_biconditional || gives_values;
        let mut latest = self.given.first().copied().cloned();
        for line in answer.lines().take(MAX_LINES) {
            if words(line).iter().any(|word| is_in(CASE_WORDS, &word.lower)) {
                latest = None;
                continue;
            }
            let unalign = |line: String, sign: &&str| line.replace(sign, &sign[1..]);
            let line = ALIGNED_SIGNS
                .iter()
                .fold(line.trim_end().trim_end_matches('\\').to_owned(), unalign);
            let steps = steps(&line, &signs);
            if let Some(start) = self.start(steps[0]) {
                let is_chain = !must_start_from_given || self.is_given(&start)?;
                latest = is_chain.then_some(start);
            }
            for step in &steps[1..] {
                let Some(before) = latest.take() else { break };
                match read_step(step, &self.atoms, &self.dialect) {
                    Some(Ok(after)) if is_value(&before, &after, gives_values) => {}
                    Some(Ok(after)) => match self.objection(&before, &after)? {
                        Some(objection) => return Ok(Some(objection)),
                        None => latest = Some(after),
                    },
                    Some(Err(why)) if !gives_values => {
                        return Ok(Some(format!(
                            "the step after {} cannot be read: {why}",
                            short(&before)
                        )));
                    }
                    // `RHS` stands for a given formula.
                    None if is_label(step) && !gives_values && !self.is_given(&before)? => {
                        return Ok(Some(format!(
                            "the step from {} to {} is false",
                            short(&before),
                            step.trim()
                        )));
                    }
                    Some(Err(_)) | None => {}
                }
            }
        }
        Ok(None)
    }

    /// The formula with which `text`, which stands before the first sign of a line, ends.
    fn start(&self, text: &str) -> Option<Formula> {
        let text = text.trim();
        if is_label(text) && !self.atoms.contains(&text) {
            return self.given.first().copied().cloned();
        }
        let word_starts = text.match_indices(' ').map(|(at, _)| at + 1);
        let starts = [0].into_iter().chain(word_starts).take(MAX_WORDS_BEFORE_A_CHAIN);
        let is_about_question =
            |formula: &Formula| formula.atoms().iter().any(|atom| self.atoms.contains(atom));
        starts.filter_map(|at| self.dialect.parse(&text[at..])).find(is_about_question)
    }

    fn is_given(&self, formula: &Formula) -> Result<bool, Diagnostic> {
        for &given in self.given {
            if find_model(&(formula ^ given), self.engine)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn objection(&self, before: &Formula, after: &Formula) -> Result<Option<String>, Diagnostic> {
        let case = true_when(&(before ^ after), self.engine)?;
        Ok(case.map(|case| {
            format!(
                "the step from {} to {} is false: they differ when {case}",
                short(before),
                short(after)
            )
        }))
    }
}

/// A name for a whole formula, such as `F` or `LHS`.
fn is_label(text: &str) -> bool {
    let text = text.trim();
    ["F", "G", "f", "LHS", "RHS"].contains(&text)
}

/// Whether `before = after` gives a value, as `p = T` does, and is no step.
fn is_value(before: &Formula, after: &Formula, gives_values: bool) -> bool {
    let are_both_bare = before.operands().is_empty() && after.operands().is_empty();
    are_both_bare || gives_values && has_part(after, |kind| matches!(kind, Kind::Constant(_)))
}

fn is_biconditional(kind: &Kind) -> bool {
    matches!(kind, Kind::Binary(Connective::Iff, _))
}

fn has_part(formula: &Formula, is_wanted: impl Fn(&Kind) -> bool) -> bool {
    formula.subformulas().iter().any(|part| is_wanted(part.kind()))
}
