//! Making a game's rules cheaper to ground, without changing the game.
//!
//! Games are written for a prover that knows the state. A grounder must allow for every state, so a
//! rule costs the product of its variables' ranges. A variable that only part of a body uses is
//! therefore moved, with that part, to a rule of its own (Morak and Woltran, 2012).

use std::collections::BTreeSet;

use crate::syntax::{Expr, Goal, Head, Pattern, Rule, Sign, Variable, Walk};
use crate::term::{Name, Terms};

/// These list the possible fluents and moves, which grounding finds by itself.
const LISTINGS: [&str; 2] = ["base", "input"];
/// The search for parts takes time cubic in the length of a body.
const MAX_BODY_LENGTH: usize = 100;

type Variables = BTreeSet<Variable>;

/// The rules in small pieces, without the listings that no rule reads.
pub(super) fn decompose(rules: &[Rule], terms: &mut Terms) -> Vec<Rule> {
    let is_read = |name: Name| {
        rules
            .iter()
            .flat_map(|rule| &rule.body)
            .flat_map(Goal::atoms)
            .any(|(_, pattern)| pattern.name == name)
    };
    let mut unread = LISTINGS.map(|word| terms.name(word)).to_vec();
    unread.retain(|&name| !is_read(name));
    let mut pieces = Vec::new();
    for rule in rules
        .iter()
        .filter(|rule| rule.head.atom().is_some_and(|head| !unread.contains(&head.name)))
    {
        let mut rule = rule.clone();
        while let Some(piece) = split_off(&mut rule, terms) {
            pieces.push(piece);
        }
        pieces.push(rule);
    }
    pieces
}

fn variables_of<'a>(goals: impl IntoIterator<Item = &'a Goal>) -> Variables {
    goals.into_iter().flat_map(Walk::variables).collect()
}

fn is_positive(goal: &&Goal) -> bool {
    matches!(goal, Goal::Atom(Sign::Plain, _))
}

/// Replaces the goals with one variable by a new relation, and returns the rule for that.
fn split_off(rule: &mut Rule, terms: &mut Terms) -> Option<Rule> {
    let in_head: Variables = rule.head.atom()?.args.variables().into_iter().collect();
    if rule.body.len() > MAX_BODY_LENGTH {
        return None;
    }
    let all = variables_of(rule.body.iter());
    let goals_with = |variable: Variable| {
        rule.body.iter().filter(move |goal| goal.variables().contains(&variable))
    };
    let gain = |&variable: &Variable| {
        let used = variables_of(goals_with(variable));
        let is_safe = used == variables_of(goals_with(variable).filter(is_positive));
        (is_safe && used.len() < all.len()).then_some((used.len(), variable))
    };
    let (_, variable) = all.difference(&in_head).filter_map(gain).min()?;
    let used = variables_of(goals_with(variable));
    // Goals over the same variables only narrow the part down.
    let fits = |goal: &mut Goal| {
        let own = goal.variables();
        !own.is_empty() && own.iter().all(|variable| used.contains(variable))
    };
    let body: Vec<Goal> = rule.body.extract_if(.., fits).collect();
    let outside = &variables_of(&rule.body) | &in_head;
    let args = used.intersection(&outside).copied().map(Expr::Variable).collect();
    let part =
        Pattern { name: terms.unused_name("_part"), negated: false, args, place: rule.place };
    rule.body.push(Goal::Atom(Sign::Plain, part.clone()));
    Some(Rule {
        head: Head::Atom(part),
        body,
        variables: rule.variables.clone(),
        place: rule.place,
    })
}
