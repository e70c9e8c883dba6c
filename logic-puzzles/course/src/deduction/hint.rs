//! Hints for an unfinished proof.
//!
//! A student does not write down what a subproof is for. So for each one that is open, the goals
//! that its assumption could serve are tried, and the one that gives the shortest proof is taken.

use casefile_io::Engine;
use sat_core::formula::{Connective, Kind};
use sat_core::{Formula, Unknown};

use super::read::Proof;
use super::rule::{Rule, Rules};
use super::scopes::{MAIN, ScopeId};
use super::search::{self, Start, WrittenSubproof};
use super::step::{Citation, LineNumber, Step, quoted};
use crate::input::argument::Argument;
use crate::semantics::assignment::Assignment;
use crate::semantics::questions::find_model;

/// Several searches make one hint, so each gets a part of the usual effort.
const EFFORT: usize = search::FULL_EFFORT / 10;
const MAX_GOALS_TRIED: usize = 12;

pub enum Outlook {
    /// These steps reach the goal of the innermost subproof that is not finished.
    Reachable { steps: Vec<Step> },
    /// The subproof that starts at this line cannot reach what it seems to be for.
    Unreachable { start: LineNumber, goal: Formula, countermodel: Assignment },
    /// The goal follows, but not by the rules allowed.
    NeedsOtherRules { goal: Formula },
}

struct Advisor<'a> {
    argument: &'a Argument,
    rules: Rules,
    proof: &'a Proof,
    engine: &'a Engine,
}

/// How to go on with `proof`, whose lines all hold, of an argument that is valid.
pub fn outlook(
    argument: &Argument,
    rules: Rules,
    proof: &Proof,
    engine: &Engine,
) -> Result<Outlook, Unknown> {
    let advisor = Advisor { argument, rules, proof, engine };
    let innermost = proof.outline.scope_of.last().copied().unwrap_or(MAIN);
    let mut open: Vec<ScopeId> =
        proof.outline.around(innermost).filter(|&scope| scope != MAIN).collect();
    let mut scope = MAIN;
    let mut goal = argument.conclusion.clone();
    while let Some(inner) = open.pop() {
        let subgoal = match advisor.subgoal(inner, &goal)? {
            Ok(subgoal) => subgoal,
            Err(unreachable) => return Ok(unreachable),
        };
        if advisor.last_formula(inner) == Some(&subgoal) {
            break;
        }
        (scope, goal) = (inner, subgoal);
    }
    let depth = proof.outline.scopes[scope].depth;
    Ok(match advisor.plan(&advisor.start(scope), &goal)? {
        Some(steps) => {
            let indented = steps.into_iter().map(|step| Step { depth: step.depth + depth, ..step });
            Outlook::Reachable { steps: indented.collect() }
        }
        None => Outlook::NeedsOtherRules { goal },
    })
}

impl Advisor<'_> {
    /// The last line of `scope`, unless that is in a further subproof.
    fn last_formula(&self, scope: ScopeId) -> Option<&Formula> {
        let last = self.proof.outline.scopes[scope].last;
        if self.proof.outline.scope_of[last] != scope {
            return None;
        }
        self.proof.lines[last].formula()
    }

    /// What a new last line of `scope` could cite, were every subproof within it closed.
    fn start(&self, scope: ScopeId) -> Start {
        let Proof { lines, outline } = self.proof;
        let mut start = Start { premises: self.argument.premises.clone(), ..Start::default() };
        for (line, &line_scope) in lines.iter().zip(&outline.scope_of) {
            if let Some(formula) = line.formula()
                && outline.is_open_at(line_scope, scope)
            {
                start.lines.push((formula.clone(), line.number));
            }
        }
        for (id, other) in outline.scopes.iter().enumerate() {
            if outline.is_open_at(other.parent, scope)
                && !outline.is_open_at(id, scope)
                && let (Some(from), Some(to)) =
                    (lines[other.first].formula(), self.last_formula(id))
            {
                let citation =
                    Citation::Subproof(lines[other.first].number, lines[other.last].number);
                start.subproofs.push(WrittenSubproof {
                    from: from.clone(),
                    to: to.clone(),
                    citation,
                });
            }
        }
        start
    }

    fn plan(&self, start: &Start, goal: &Formula) -> Result<Option<Vec<Step>>, Unknown> {
        let next = self.proof.lines.last().map_or(0, |line| line.number) + 1;
        search::find(start, goal, next, self.rules, EFFORT, self.engine.interrupt())
    }

    /// What the subproof `scope` should end with, on the way to `goal`.
    fn subgoal(&self, scope: ScopeId, goal: &Formula) -> Result<Result<Formula, Outlook>, Unknown> {
        let subproof = &self.proof.outline.scopes[scope];
        let first = &self.proof.lines[subproof.first];
        let assumption = first.formula().cloned().unwrap_or_else(|| Formula::constant(true));
        let inside = self.start(scope);
        let mut outside = self.start(subproof.parent);
        outside.subproofs.retain(
            |each| !matches!(each.citation, Citation::Subproof(at, _) if at == first.number),
        );
        let at_hand = |start: &Start| -> Vec<Formula> {
            start
                .premises
                .iter()
                .chain(start.lines.iter().map(|(formula, _)| formula))
                .cloned()
                .collect()
        };
        let given = Formula::all(at_hand(&inside));
        // It stands for the subproof as it will be, so any last line will do.
        let citation = Citation::Subproof(first.number, first.number);

        let mut ranked = Vec::new();
        let mut unreachable = None;
        for Candidate { end, is_plain } in candidates(&assumption, goal, &at_hand(&outside)) {
            if let Some(countermodel) = find_model(&(&given & !&end), self.engine)? {
                let outlook = Outlook::Unreachable { start: first.number, goal: end, countermodel };
                if is_plain && unreachable.is_none() {
                    unreachable = Some(outlook);
                }
                continue;
            }
            let mut with_subproof = outside.clone();
            with_subproof.subproofs.push(WrittenSubproof {
                from: assumption.clone(),
                to: end.clone(),
                citation,
            });
            let Some(after) = self.plan(&with_subproof, goal)? else { continue };
            let is_used = after.iter().any(|step| step.citations.contains(&citation));
            let within = match self.last_formula(scope) == Some(&end) {
                true => Some(0),
                false => self.plan(&inside, &end)?.map(|steps| steps.len()),
            };
            if let Some(within) = within
                && (is_used || is_plain)
            {
                ranked.push((!is_used, within + after.len(), end));
            }
        }
        let best = ranked.into_iter().min_by_key(|&(is_unused, length, _)| (is_unused, length));
        let without_plan =
            || unreachable.unwrap_or(Outlook::NeedsOtherRules { goal: goal.clone() });
        Ok(best.map(|(.., end)| end).ok_or_else(without_plan))
    }
}

/// A formula that a subproof may be meant to end with.
struct Candidate {
    end: Formula,
    /// A rule plainly calls for a subproof from the assumption to it.
    is_plain: bool,
}

/// The likeliest first.
fn candidates(assumption: &Formula, goal: &Formula, at_hand: &[Formula]) -> Vec<Candidate> {
    let whole = Formula::at_least(0, [goal].into_iter().chain(at_hand).cloned());
    let mut goal_parts = goal.subformulas();
    goal_parts.reverse();
    let mut all_parts = whole.subformulas();
    all_parts.pop();
    let mut plain = Vec::new();
    for part in goal_parts.iter().chain(&all_parts) {
        match part.kind() {
            Kind::Binary(Connective::Implies | Connective::Iff, [a, b]) if a == assumption => {
                plain.push(b)
            }
            Kind::Binary(Connective::Iff, [a, b]) if b == assumption => plain.push(a),
            Kind::Binary(Connective::Or, sides)
                if sides.contains(assumption) && at_hand.contains(part) =>
            {
                plain.push(goal);
            }
            _ => {}
        }
    }
    let falsum = Formula::constant(false);
    plain.push(&falsum);
    let others = goal_parts.iter().chain(all_parts.iter().rev()).map(|&end| (end, false));
    let mut candidates: Vec<Candidate> = Vec::new();
    for (end, is_plain) in plain.into_iter().map(|end| (end, true)).chain(others) {
        if candidates.len() < MAX_GOALS_TRIED && candidates.iter().all(|other| other.end != *end) {
            candidates.push(Candidate { end: end.clone(), is_plain });
        }
    }
    candidates
}

/// How `steps` reach their last formula, without the details.
pub fn strategy(steps: &[Step]) -> String {
    let Some(last) = steps.last() else { return String::new() };
    if steps[0].rule == Rule::Premise {
        return "Start by writing down the premises.".to_owned();
    }
    let goal = quoted(&last.formula);
    let is_closing = last.citations.iter().any(|each| matches!(each, Citation::Subproof(..)));
    let plan = match last.rule {
        _ if is_closing && steps.len() == 1 => {
            "The subproofs that it needs are there, so draw the conclusion from them."
        }
        Rule::Premise | Rule::Assumption | Rule::Reiteration => {
            "You have it already, but it must be the last line of this subproof."
        }
        Rule::AndIntro => "It is a conjunction, so get each side by itself.",
        Rule::OrIntro => "It is a disjunction, and here one side of it can be reached by itself.",
        Rule::ImpliesIntro => {
            "It is a conditional, so assume its antecedent and aim for its consequent."
        }
        Rule::IffIntro => "It is a biconditional, so show that each side leads to the other.",
        Rule::NotIntro => "It is a negation, so assume what it denies and aim for a contradiction.",
        Rule::IndirectProof => {
            "It is best reached indirectly: assume that it is false, and aim for a contradiction."
        }
        Rule::NotElim => {
            "Look for a negation that you have or can get, and then get what it denies."
        }
        Rule::Explosion => {
            "What you have here contradicts itself, and from a contradiction anything follows."
        }
        Rule::OrElim => {
            "Argue by cases: take a disjunction, and reach the goal from each of its sides."
        }
        Rule::ExcludedMiddle => {
            "Argue by cases: reach the goal from some sentence, and then from its negation."
        }
        Rule::DeMorgan => "It is another way of writing something that you have or can get.",
        Rule::ModusTollens => {
            "It denies the antecedent of a conditional, so get the negation of the consequent."
        }
        Rule::AndElim
        | Rule::ImpliesElim
        | Rule::IffElim
        | Rule::DisjunctiveSyllogism
        | Rule::DoubleNegation => {
            "It is a part of something that you have, so work forward and take that apart."
        }
    };
    format!("The goal here is {goal}. {plan}")
}

/// The rule of `next`, which follows a line of `previous_depth`.
pub fn next_rule(next: &Step, previous_depth: usize) -> String {
    let is_assumption = next.rule == Rule::Assumption;
    let closes = next.depth - usize::from(is_assumption) < previous_depth;
    let start = if closes { "Close the subproof, then" } else { "Next," };
    match is_assumption {
        true => format!("{start} open a subproof with an assumption (AS)."),
        false => format!("{start} use {} ({}).", next.rule.description().name, next.rule),
    }
}
