//! Judging each line of a written proof, and saying what is wrong in a student's words.

use casefile_io::{Diagnostic, Engine, count_of, list};
use sat_core::Formula;
use serde::Serialize;

use super::inference::{Cited, Subproof};
use super::read::{Justification, Proof};
use super::rule::{Rule, Rules};
use super::scopes::MAIN;
use super::step::{Citation, LineNumber, quoted};
use crate::input::argument::Argument;
use crate::input::notation::Dialect;
use crate::semantics::assignment::Assignment;
use crate::semantics::questions::find_model;
use crate::semantics::wording::values;

/// Later faults are reported without a search for a countermodel.
const MAX_COUNTERMODELS: usize = 20;

/// What is wrong with one line.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    /// The number by which it is cited.
    pub line: LineNumber,
    /// In whole sentences.
    pub reason: String,
    /// Values that make what it cites true, and it false.
    pub countermodel: Option<Assignment>,
    #[serde(skip)]
    pub(crate) kind: FaultKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// What the line means is not known.
    Unreadable,
    /// A mistake that many students share, in a few words.
    Common(&'static str),
    Misused(Rule),
}

/// The verdict on a proof.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) proof: Proof,
    /// Each line that does not hold.
    pub faults: Vec<Fault>,
    /// What is missing, if the conclusion is not reached outside every subproof.
    pub unfinished: Option<String>,
}

impl Review {
    /// Whether every line holds and the conclusion is reached.
    pub fn is_correct(&self) -> bool {
        self.faults.is_empty() && self.unfinished.is_none()
    }

    pub(crate) fn step_count(&self) -> usize {
        self.proof.lines.iter().filter(|line| line.claim.is_some()).count()
    }
}

/// Judges every line of `text`. Only a proof that is too long is an error.
pub fn review(
    argument: &Argument,
    rules: Rules,
    text: &str,
    engine: &Engine,
) -> Result<Review, Diagnostic> {
    let review = |proof: Proof| {
        let checker = Checker { argument, rules, proof: &proof, engine };
        let faults = checker.faults();
        let unfinished = checker.unfinished();
        Review { proof, faults, unfinished }
    };
    let dialect = Dialect::for_answer(engine.conventions(), argument.denial().atoms());
    let first = review(Proof::read(text, &dialect)?);
    if first.faults.is_empty() {
        return Ok(first);
    }
    // Some count blank lines. A proof that is right by either count is right.
    let second = first.proof.numbered_as_in_file().map(review);
    Ok(second.filter(|second| second.faults.is_empty()).unwrap_or(first))
}

struct Checker<'a> {
    argument: &'a Argument,
    rules: Rules,
    proof: &'a Proof,
    engine: &'a Engine,
}

/// Why a line does not hold.
struct Objection {
    kind: FaultKind,
    reason: String,
    /// Is true where what the line cites is true and the line is false.
    denial: Option<Formula>,
}

fn object<T>(mistake: &'static str, reason: impl Into<String>) -> Result<T, Objection> {
    Err(Objection { kind: FaultKind::Common(mistake), reason: reason.into(), denial: None })
}

fn unreadable(reason: impl Into<String>) -> Objection {
    Objection { kind: FaultKind::Unreadable, reason: reason.into(), denial: None }
}

const CITES_LATER: &str = "citing a line that does not come before";
const CITES_CLOSED: &str = "citing from a closed subproof";
const NO_SUBPROOF: &str = "citing lines that are not a whole, closed subproof";

impl<'a> Checker<'a> {
    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (index, line) in self.proof.lines.iter().enumerate() {
            let Err(Objection { kind, mut reason, denial }) = self.judge(index) else { continue };
            let countermodel = match denial {
                Some(denial) if faults.len() < MAX_COUNTERMODELS => {
                    find_model(&denial, self.engine).ok().flatten()
                }
                _ => None,
            };
            if let Some(model) = &countermodel {
                let when = values(model);
                reason += &format!(
                    " It does not even follow: with {when}, what it cites is true and it is false."
                );
            }
            faults.push(Fault { line: line.number, reason, countermodel, kind });
        }
        faults
    }

    fn unfinished(&self) -> Option<String> {
        let Proof { lines, outline } = self.proof;
        let conclusion = &self.argument.conclusion;
        let reaches = |index: usize| {
            outline.scope_of[index] == MAIN && lines[index].formula() == Some(conclusion)
        };
        if (0..lines.len()).any(reaches) {
            return None;
        }
        let goal = quoted(conclusion);
        Some(match outline.scope_of.get(outline.scopes[MAIN].last) {
            None => format!("It has no lines yet. It must reach {goal}."),
            Some(&MAIN) => format!("It has not reached the conclusion, {goal}."),
            Some(&open) => {
                let start = lines[outline.scopes[open].first].number;
                format!(
                    "The subproof from line {start} is still open. {goal} must stand outside every subproof."
                )
            }
        })
    }

    fn judge(&self, index: usize) -> Result<(), Objection> {
        let Some(claim) = &self.proof.lines[index].claim else { return Ok(()) };
        let formula = claim.formula.as_ref().map_err(unreadable)?;
        let justification = claim.justification.as_ref().map_err(unreadable)?;
        if let Some(fault) = self.proof.outline.faults[index] {
            return Err(unreadable(fault));
        }
        let rule = justification.rule;
        if !self.rules.allows(rule) {
            let reason =
                format!("{rule} may not be used here. The rules allowed are: {}.", self.rules);
            return object("using a rule that is not allowed", reason);
        }
        let cited = self.gather(index, &justification.citations)?;
        match rule {
            Rule::Premise | Rule::Assumption if !justification.citations.is_empty() => {
                object("citing too many lines", format!("{rule} cites no line."))
            }
            Rule::Premise if !self.argument.premises.contains(formula) => {
                let reason = format!("{} is not a premise of the argument.", quoted(formula));
                object("using a premise that was not given", reason)
            }
            Rule::Premise | Rule::Assumption => Ok(()),
            _ if cited.results(rule, formula).contains(formula) => Ok(()),
            _ => Err(self.explain(formula, justification, &cited)),
        }
    }

    /// What `citations` stand for, if the line at `index` may cite them.
    fn gather(&self, index: usize, citations: &[Citation]) -> Result<Cited<'a>, Objection> {
        let mut cited = Cited::default();
        for &citation in citations {
            match citation {
                Citation::Line(number) => cited.lines.push(self.cited_line(index, number)?),
                Citation::Subproof(first, last) => {
                    cited.subproofs.push(self.cited_subproof(index, first, last)?);
                }
            }
        }
        Ok(cited)
    }

    /// The index and the formula of the line `number`, which must come before the one at `index`.
    fn earlier(&self, index: usize, number: LineNumber) -> Result<(usize, &'a Formula), Objection> {
        let at = match self.proof.index_of(number) {
            Some(at) if at < index => at,
            Some(at) if at == index => {
                return object(CITES_LATER, "It cites itself. Cite only earlier lines.");
            }
            Some(_) => {
                return object(
                    CITES_LATER,
                    format!("It cites line {number}, which comes later. Cite only earlier lines."),
                );
            }
            None => {
                return object(
                    CITES_LATER,
                    format!("It cites line {number}, and no formula has that number."),
                );
            }
        };
        let line = &self.proof.lines[at];
        match (line.formula(), &line.claim) {
            (Some(formula), _) => Ok((at, formula)),
            (None, Some(_)) => {
                Err(unreadable(format!("It cites line {number}, which cannot be read.")))
            }
            (None, None) => object(
                "leaving separators out of the count",
                format!(
                    "It cites line {number}, which is only a `--`. Such lines are counted too."
                ),
            ),
        }
    }

    fn cited_line(&self, index: usize, number: LineNumber) -> Result<&'a Formula, Objection> {
        let (at, formula) = self.earlier(index, number)?;
        let outline = &self.proof.outline;
        let scope = outline.scope_of[at];
        if outline.is_open_at(scope, outline.scope_of[index]) {
            return Ok(formula);
        }
        let subproof = self.extent(scope);
        object(
            CITES_CLOSED,
            format!(
                "It cites line {number}, which is inside the closed subproof {subproof}. \
             That line rests on an assumption that no longer holds."
            ),
        )
    }

    fn cited_subproof(
        &self,
        index: usize,
        first: LineNumber,
        last: LineNumber,
    ) -> Result<Subproof<'a>, Objection> {
        let ((start, from), (end, to)) = (self.earlier(index, first)?, self.earlier(index, last)?);
        let outline = &self.proof.outline;
        let scope = outline.scope_of[start];
        let here = outline.scope_of[index];
        let subproof = &outline.scopes[scope];
        let cites = format!("It cites {first}-{last}");
        if scope == MAIN || subproof.first != start {
            object(
                NO_SUBPROOF,
                format!(
                    "{cites} as a subproof, but none starts at line {first}. Single lines are separated by commas."
                ),
            )
        } else if outline.is_open_at(scope, here) {
            object(
                NO_SUBPROOF,
                format!("{cites} from inside that subproof. Indent this line less, to close it."),
            )
        } else if !outline.is_open_at(subproof.parent, here) {
            let outer = self.extent(subproof.parent);
            object(CITES_CLOSED, format!("{cites}, which is inside the closed subproof {outer}."))
        } else if subproof.last != end {
            object(
                NO_SUBPROOF,
                format!("{cites}, but that subproof is {}. Cite it whole.", self.extent(scope)),
            )
        } else if outline.scope_of[end] != scope {
            object(
                NO_SUBPROOF,
                format!("{cites}, but line {last} is in a further subproof. Close that one first."),
            )
        } else {
            Ok(Subproof { from, to })
        }
    }

    fn extent(&self, scope: usize) -> Citation {
        let scope = &self.proof.outline.scopes[scope];
        let lines = &self.proof.lines;
        Citation::Subproof(lines[scope.first].number, lines[scope.last].number)
    }

    /// Says what the rule needs, and what the cited lines give.
    fn explain(
        &self,
        formula: &Formula,
        justification: &Justification,
        cited: &Cited,
    ) -> Objection {
        let rule = justification.rule;
        let description = rule.description();
        let mut sentences = vec![format!("{rule} needs {}.", description.needs)];
        let counts = [cited.lines.len(), cited.subproofs.len()];
        if counts != [description.lines, description.subproofs] {
            let wanted = amounts([description.lines, description.subproofs]);
            sentences.push(format!("That is {wanted}, but this line cites {}.", amounts(counts)));
        }
        sentences.extend(contents(&justification.citations, cited));
        let mut results: Vec<String> = cited.results(rule, formula).iter().map(quoted).collect();
        results.dedup();
        if !results.is_empty() {
            sentences.push(format!(
                "So it gives {}, not {}.",
                list(results, "or"),
                quoted(formula)
            ));
        }
        let fits = |other: &Rule| cited.results(*other, formula).contains(formula);
        sentences
            .extend(self.rules.iter().find(fits).map(|other| format!("This step is {other}.")));
        let fallacy = cited.fallacy(formula);
        sentences.extend(fallacy.map(|name| format!("This mistake is called {name}.")));
        Objection {
            kind: fallacy.map_or(FaultKind::Misused(rule), FaultKind::Common),
            reason: sentences.join(" "),
            denial: (!justification.citations.is_empty()).then(|| cited.content() & !formula),
        }
    }
}

/// "1 line and 2 subproofs"
fn amounts([lines, subproofs]: [usize; 2]) -> String {
    let parts =
        [(lines, "line"), (subproofs, "subproof")].into_iter().filter(|(count, _)| *count > 0);
    let listed = list(parts.map(|(count, noun)| count_of(count, noun)), "and");
    if listed.is_empty() { "nothing".to_owned() } else { listed }
}

/// A sentence on each thing cited, up to as many as any rule takes.
fn contents(citations: &[Citation], cited: &Cited) -> Vec<String> {
    const MAX_CITATIONS: usize = 3;
    let mut lines = cited.lines.iter();
    let mut subproofs = cited.subproofs.iter();
    let describe = |citation: &Citation| match citation {
        Citation::Line(_) => Some(format!("Line {citation} is {}.", quoted(lines.next()?))),
        Citation::Subproof(..) => {
            let Subproof { from, to } = subproofs.next()?;
            Some(format!("Subproof {citation} goes from {} to {}.", quoted(from), quoted(to)))
        }
    };
    citations.iter().take(MAX_CITATIONS).filter_map(describe).collect()
}
