//! Answers that are a formula, perhaps at the end of some working.

use casefile_io::{Diagnostic, Engine};
use itertools::Itertools;
use sat_core::Formula;
use sat_core::formula::Syntax;

use super::prose::{is_in, require_no_hedge, words};
use super::{Judgement, Marked, Undecided, right_unless, unclear, wrong};
use crate::exercises::Symbolisation;
use crate::exercises::variants::with_atoms_renamed;
use crate::formulas::normal_forms::Form;
use crate::input::argument::outside_brackets;
use crate::input::margin;
use crate::input::notation::Dialect;
use crate::semantics::questions::true_when;
use crate::semantics::wording::{atom, short};

const SEVERAL: &str = "it has several formulas, and does not say which is the answer";
const MAX_LINES: usize = 100;
const MAX_ENDS_TRIED: usize = 20;
const LEAD_INS: &str = "the answer ans is my final so cnf dnf nnf in i get got think we have gives then becomes formula \
                        result it it's its this equivalent to therefore thus hence finally form would be say ∴ * • >";
const MARKS_RESULT: &str = "answer ans final finally so cnf dnf nnf result therefore thus hence ∴";
const STARTS_REMARK: &[&str] =
    &[" (", " [", ", ", ". ", "; ", " - ", " – ", " — ", " -- ", " //", "\t", "  ", " is ", "! "];
const STARTS_REASON: &[&str] = &[
    " because ",
    " since ",
    " by ",
    " using ",
    " which ",
    " where ",
    " as ",
    " i think",
    " I think",
    " <- ",
];
/// A normal form has no biconditional, so in its working these separate the steps.
const EQUIVALENCE_SIGNS: &[&str] = &["<=>", "⇔", "⟺", "≡", "\\equiv", "==", "="];

/// A formula in an answer.
struct Piece {
    /// Or why it cannot be read.
    formula: Result<Formula, String>,
    /// It continues a chain of equations, or is called the result.
    is_marked: bool,
}

struct Reading<'a> {
    atoms: &'a [&'a str],
    dialect: Dialect,
    /// The signs that separate the steps.
    equals: &'a [&'a str],
    /// Whether the question calls for steps, so that only the last of a chain is the answer.
    has_working: bool,
}

impl Reading<'_> {
    fn pieces(&self, answer: &str) -> Result<Vec<Piece>, Undecided> {
        let whole = answer.trim().trim_end_matches('.');
        let is_chain = self.steps(whole).len() > 1;
        let has_bullet = answer.lines().any(|line| line.trim_start().starts_with("- "));
        if let Some(formula) = self.dialect.parse(whole)
            && !is_chain
            && !has_bullet
        {
            return Ok(vec![Piece { formula: Ok(formula), is_marked: true }]);
        }
        require_no_hedge(answer)?;
        if answer.lines().count() > MAX_LINES {
            return unclear(format!("it has over {MAX_LINES} lines"));
        }
        let mut pieces = Vec::new();
        let mut follows_label = false;
        for line in answer.lines().map(str::trim).filter(|line| !line.is_empty()) {
            // Without its full stop or bracket, a number may be a constant.
            let is_numbered =
                line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['.', ')']);
            let whole_line =
                if is_numbered { margin::split_number(line).rest.trim_start() } else { line };
            let line = STARTS_REASON.iter().fold(whole_line, |line, word| before_outer(line, word));
            if names_another_result(&whole_line[line.len()..]) {
                return unclear(SEVERAL);
            }
            let (label, line) = match line.rsplit_once(':') {
                // A programmer's colon belongs to `c ? a : b`.
                Some(halves) if self.dialect.syntax() != Syntax::Programmer => halves,
                _ => ("", line),
            };
            let is_denial = |text: &str| {
                words(text).iter().any(|word| is_in("not no nope nah never", &word.lower))
            };
            let marks =
                |text: &str| words(text).iter().any(|word| is_in(MARKS_RESULT, &word.lower));
            if is_denial(label) || !has_sign(line) && !pieces.is_empty() && is_denial(line) {
                return unclear("the words beside the formula may change their meaning");
            }
            follows_label |= marks(label);
            for (index, step) in self.steps(line).into_iter().enumerate() {
                if let Some(formula) = self.formula_in(step) {
                    pieces.push(Piece {
                        formula,
                        is_marked: index > 0 && self.has_working || follows_label || marks(step),
                    });
                    follows_label = false;
                }
            }
        }
        Ok(pieces)
    }

    fn steps<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let mut steps = Vec::new();
        let mut start = 0;
        for (at, _) in outside_brackets(line) {
            let sign = self.equals.iter().find(|&sign| at >= start && line[at..].starts_with(sign));
            let is_arrow = |sign: &str| {
                line[at + sign.len()..].starts_with(['>', '='])
                    || line[..at].ends_with(['<', '=', '!'])
            };
            if let Some(sign) = sign.filter(|sign| !is_arrow(sign)) {
                steps.push(&line[start..at]);
                start = at + sign.len();
            }
        }
        steps.push(&line[start..]);
        steps
    }

    /// The formula of `step`, without words before it or a remark after. `None` if it has only words.
    fn formula_in(&self, step: &str) -> Option<Result<Formula, String>> {
        let mut step = step.trim().trim_end_matches(['.', ',', ';']);
        if step.starts_with("- ") {
            return Some(Err("`-` may be a bullet or a negation".to_owned()));
        }
        while let Some((word, rest)) = step.split_once(' ')
            && is_in(LEAD_INS, word.trim_end_matches(',').to_lowercase().as_str())
            && !self.atoms.contains(&word)
        {
            step = rest.trim_start();
        }
        let mut ends: Vec<usize> = STARTS_REMARK
            .iter()
            .flat_map(|sign| step.match_indices(sign))
            .map(|(at, _)| at)
            .collect();
        ends.sort_unstable_by(|a, b| b.cmp(a));
        let is_remark = |text: &str| {
            let words = words(text);
            let first = words.iter().find(|word| !is_in("( , . ;", &word.lower));
            first.is_some_and(|word| {
                word.is_alphabetic()
                    && word.lower.len() > 1
                    && !self.atoms.contains(&word.written.as_str())
            }) && !words.iter().any(|word| is_in("not no nope nah or but and", &word.lower))
                && !names_another_result(text)
        };
        let ends = ends.into_iter().take(MAX_ENDS_TRIED).filter(|&end| is_remark(&step[end..]));
        let formula =
            [step.len()].into_iter().chain(ends).find_map(|end| self.dialect.parse(&step[..end]));
        let is_a_word = |formula: &Formula| {
            formula.as_atom().is_some_and(|name| !self.atoms.contains(&name) || name != step)
        };
        match formula {
            Some(formula) if !is_a_word(&formula) => Some(Ok(formula)),
            _ => has_sign(step)
                .then(|| self.dialect.read(step, step).map_err(|error| error.message())),
        }
    }

    /// The formulas that `answer` puts forward. They all mean the same, and the last is its result.
    fn results(&self, answer: &str, engine: &Engine) -> Result<Vec<Formula>, Undecided> {
        let mut pieces = self.pieces(answer)?;
        let Some(last) = pieces.pop() else { return unclear("expected a formula") };
        let result = last.formula.or_else(|why| unclear(format!("not a formula: {why}")))?;
        let result = self.in_known_case(&result);
        if last.is_marked {
            return Ok(vec![result]);
        }
        let mut results = Vec::new();
        for earlier in pieces {
            match earlier.formula {
                Ok(formula) if true_when(&(&formula ^ &result), engine)?.is_none() => {
                    results.push(formula)
                }
                _ => {
                    return unclear(SEVERAL);
                }
            }
        }
        results.push(result);
        Ok(results)
    }

    /// `formula` with `P` made `p`, where the question has the one and not the other.
    fn in_known_case(&self, formula: &Formula) -> Formula {
        with_atoms_renamed(formula, |name| {
            let alike = self.atoms.iter().filter(|known| known.eq_ignore_ascii_case(name));
            // `T` and `F` may be meant as constants.
            let may_be_constant = ["T", "F"].contains(&name);
            match alike.exactly_one() {
                Ok(&known) if !may_be_constant => known.to_owned(),
                _ => name.to_owned(),
            }
        })
    }

    /// An atom that the question lacks may be a slip of the pen.
    fn require_known_atoms(&self, formula: &Formula) -> Result<(), Undecided> {
        match formula.atoms().into_iter().find(|name| !self.atoms.contains(name)) {
            Some(name) => unclear(format!("the question has no atom {}", atom(name))),
            None => Ok(()),
        }
    }
}

fn has_sign(text: &str) -> bool {
    text.contains('\\')
        || words(text).iter().any(|word| {
            is_in("& | -> + ·", &word.lower) || word.lower == "~" && word.written != "-"
        })
}

/// Whether `remark`, which follows a formula, puts another in its place.
fn names_another_result(remark: &str) -> bool {
    has_sign(remark.trim_start_matches([' ', '<', '-']))
        && words(remark).iter().any(|word| {
            is_in("so answer final result therefore thus hence get instead", &word.lower)
        })
}

/// `line` up to the first `word` that is in no bracket.
fn before_outer<'t>(line: &'t str, word: &str) -> &'t str {
    outside_brackets(line)
        .find(|&(at, _)| line[at..].starts_with(word))
        .map_or(line, |(at, _)| &line[..at])
}

/// A case in which `answer` differs from `expected`, which is called `name`.
fn difference(
    expected: &Formula,
    name: &str,
    answer: &Formula,
    engine: &Engine,
) -> Result<Option<String>, Diagnostic> {
    for (case, yours) in [(answer & !expected, true), (!answer & expected, false)] {
        if let Some(case) = true_when(&case, engine)? {
            let when = if case.is_empty() { String::new() } else { format!("when {case}, ") };
            return Ok(Some(format!("{when}your formula is {yours} but {name} is {}", !yours)));
        }
    }
    Ok(None)
}

/// What is wrong with `answer` as a rewriting of `expected`, in `form` if one is given; `None` if
/// it is right. A formula that means something else gets an assignment that shows it.
pub fn rewriting_fault(
    expected: &Formula,
    answer: &Formula,
    form: Option<Form>,
    engine: &Engine,
) -> Result<Option<String>, Diagnostic> {
    let difference = difference(expected, "the given one", answer, engine)?;
    let out_of_form = form
        .filter(|form| !form.admits(answer))
        .map(|form| format!("equivalent, but not in {form}"));
    Ok(difference.map(|case| format!("not equivalent: {case}")).or(out_of_form))
}

pub(super) fn rewriting(given: &Formula, form: Form, answer: &str, engine: &Engine) -> Marked {
    let reading = Reading {
        atoms: &given.atoms(),
        dialect: Dialect::for_answer(engine.conventions(), given.atoms()),
        equals: EQUIVALENCE_SIGNS,
        has_working: true,
    };
    let results = reading.results(answer, engine)?;
    let faults = results.iter().map(|result| rewriting_fault(given, result, Some(form), engine));
    let mut faults: Vec<Option<String>> = faults.collect::<Result<_, _>>()?;
    let fault = faults.pop().flatten();
    if fault.is_some() {
        results.iter().try_for_each(|result| reading.require_known_atoms(result))?;
        if faults.contains(&None) {
            return unclear("a formula in it is right, but not the last one");
        }
    }
    right_unless(fault)
}

/// The first false step in a chain of equivalences that `answer` starts from one of `given`.
pub(super) fn false_step(
    given: &[&Formula],
    answer: &str,
    engine: &Engine,
) -> Result<Option<String>, Diagnostic> {
    let atoms: Vec<&str> = given.iter().flat_map(|formula| formula.atoms()).collect();
    let dialect = Dialect::for_answer(engine.conventions(), atoms.iter().copied());
    let reading = Reading { atoms: &atoms, dialect, equals: EQUIVALENCE_SIGNS, has_working: true };
    // The chain's latest formula. Any other use of these signs, as in `p = T`, starts no chain.
    let mut latest: Option<Formula> = None;
    for line in answer.lines().filter(|line| !line.trim().is_empty()).take(MAX_LINES) {
        let line = STARTS_REASON.iter().fold(line, |line, word| before_outer(line, word));
        let line = line.rsplit_once(':').map_or(line, |(_, after_label)| after_label);
        let read = |step| {
            reading
                .formula_in(step)?
                .ok()
                .filter(|formula| reading.require_known_atoms(formula).is_ok())
        };
        let steps = reading.steps(line);
        if !steps[0].trim().is_empty() {
            latest = read(steps[0]).filter(|start| start.as_atom().is_none());
            if let Some(start) = &latest
                && !is_equivalent_to_any(start, given, engine)?
            {
                latest = None;
            }
        }
        for step in &steps[1..] {
            let before = latest;
            let after = read(step);
            if let (Some(before), Some(after)) = (&before, &after)
                && let Some(case) = true_when(&(before ^ after), engine)?
            {
                let before = short(before);
                let after = short(after);
                return Ok(Some(format!(
                    "the step from {before} to {after} is false: they differ when {case}"
                )));
            }
            latest = before.and(after);
        }
    }
    Ok(None)
}

fn is_equivalent_to_any(
    formula: &Formula,
    others: &[&Formula],
    engine: &Engine,
) -> Result<bool, Diagnostic> {
    for &other in others {
        if true_when(&(formula ^ other), engine)?.is_none() {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn symbolisation(task: &Symbolisation, answer: &str, engine: &Engine) -> Marked {
    let atoms: Vec<&str> = task.key.iter().map(|(atom, _)| atom.as_str()).collect();
    let dialect = Dialect::for_answer(engine.conventions(), atoms.iter().copied());
    let reading = Reading { atoms: &atoms, dialect, equals: &["="], has_working: false };
    let Some(result) = reading.results(answer, engine)?.pop() else {
        return unclear("expected a formula");
    };
    let differences =
        task.answers.iter().map(|expected| difference(expected, "the sentence", &result, engine));
    let differences: Option<Vec<String>> =
        differences.collect::<Result<Vec<_>, _>>()?.into_iter().collect();
    let Some(differences) = differences else { return Ok(Judgement::Right) };
    reading.require_known_atoms(&result)?;
    wrong(differences.first().map_or("", String::as_str))
}
