//! What makes a set of rules a valid game description. The grounder checks safety.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::Error;
use crate::graph::Components;
use crate::ground::{Bindings, Ground};
use crate::syntax::{Expr, Goal, Head, Pattern, Rule, Sign, Walk};
use crate::term::{Signature, Term, Terms};

/// Each keyword with how it is written.
pub(super) const KEYWORDS: [(&str, usize, &str); 9] = [
    ("role", 1, "role(ROLE)"),
    ("init", 1, "init(FLUENT)"),
    ("true", 1, "true(FLUENT)"),
    ("next", 1, "next(FLUENT)"),
    ("legal", 2, "legal(ROLE, MOVE)"),
    ("does", 2, "does(ROLE, MOVE)"),
    ("sees", 2, "sees(ROLE, PERCEPT)"),
    ("goal", 2, "goal(ROLE, VALUE)"),
    ("terminal", 0, "terminal"),
];

/// What may not depend on what.
const INDEPENDENT: [(&[&str], &str); 5] = [
    (&["init", "legal", "goal", "terminal"], "does"),
    (&["init"], "true"),
    (&["init"], "legal"),
    (&["init"], "goal"),
    (&["init"], "terminal"),
];

pub(super) fn check(rules: &[Rule], terms: &Terms) -> Result<(), Error> {
    let rules: Vec<(&Rule, &Pattern)> =
        rules.iter().filter_map(|rule| Some((rule, rule.head.atom()?))).collect();
    let mut relations = IndexSet::<Signature, FxBuildHasher>::default();
    let mut edges = Vec::new();
    for &(rule, head) in &rules {
        check_keywords(rule, head, terms)?;
        let from = relations.insert_full(head.signature()).0;
        edges
            .extend(atoms(rule).map(|(_, atom)| (from, relations.insert_full(atom.signature()).0)));
    }
    let components = Components::new(relations.len(), edges.iter().copied());
    let component = |pattern: &Pattern| {
        relations.get_index_of(&pattern.signature()).map_or(0, |index| components.of[index])
    };
    for &(rule, head) in &rules {
        check_recursion(rule, head, &|atom| component(atom) == component(head), terms)?;
    }
    edges.sort_by_key(|edge| components.of[edge.0]);
    for (heads, keyword) in INDEPENDENT {
        let mut reaches = vec![false; components.members.len()];
        if let Some(source) =
            relations.iter().position(|relation| terms.text(relation.name) == keyword)
        {
            reaches[components.of[source]] = true;
        }
        edges
            .iter()
            .for_each(|&(from, to)| reaches[components.of[from]] |= reaches[components.of[to]]);
        for &(rule, head) in rules.iter().filter(|(_, head)| heads.contains(&terms.text(head.name)))
        {
            let through =
                atoms(rule).find(|(_, atom)| atom.name != head.name && reaches[component(atom)]);
            if let Some((_, atom)) = through {
                let head = terms.text(head.name);
                return Err(atom.place.error(format!(
                    "`{head}` may not depend on `{keyword}`, but in this rule it does"
                )));
            }
        }
    }
    Ok(())
}

/// No ground atom may depend on its own negation. A relation may, as when one goal value is defined
/// by the absence of another.
pub(super) fn check_strata(written: &[Rule], ground: &Ground) -> Result<(), Error> {
    let edges = ground.rules.iter().flat_map(|rule| {
        // The links from one state to the next are choices.
        let head = if let Head::Atom(head) = rule.head { Some(head) } else { None };
        rule.body.iter().filter_map(move |&literal| Some((head?.index(), literal)))
    });
    let components = Components::new(
        ground.meanings.len(),
        edges.clone().map(|(head, literal)| (head, literal.atom.index())),
    );
    let mut looping = edges.filter(|(head, literal)| {
        literal.sign != Sign::Plain && components.of[*head] == components.of[literal.atom.index()]
    });
    let Some(atom) = looping.find_map(|(_, literal)| ground.symbol(literal.atom)) else {
        return Ok(());
    };
    let signature = ground.terms.get(atom).signature();
    let mut bindings = Bindings::default();
    let mut terms = ground.terms.clone();
    let mut uses = written
        .iter()
        .flat_map(|rule| atoms(rule).map(move |(sign, pattern)| (rule, sign, pattern)));
    let culprit = uses.find(|&(rule, sign, pattern)| {
        bindings.values = vec![None; rule.variables.len()];
        sign != Sign::Plain
            && pattern.signature() == signature
            && bindings.unify_args(&pattern.args, atom, &mut terms)
    });
    let place = culprit.map_or_else(Default::default, |(_, _, pattern)| pattern.place);
    Err(place.error(format!(
        "the rules are not stratified: `{}` depends on its own negation",
        terms.show(Term::Function(atom))
    )))
}

fn atoms(rule: &Rule) -> impl Iterator<Item = (Sign, &Pattern)> {
    rule.body.iter().flat_map(Goal::atoms)
}

fn check_keywords(rule: &Rule, head: &Pattern, terms: &Terms) -> Result<(), Error> {
    for pattern in atoms(rule).map(|atom| atom.1).chain([head]) {
        let keyword = KEYWORDS.iter().find(|keyword| keyword.0 == terms.text(pattern.name));
        if let Some((word, _, form)) = keyword.filter(|keyword| keyword.1 != pattern.args.len()) {
            return Err(pattern
                .place
                .error(format!("`{word}` has the wrong number of arguments"))
                .advise(format!("write {form}")));
        }
    }
    let defined = terms.text(head.name);
    match (defined, &head.args[..]) {
        ("true" | "does", _) => {
            return Err(head.place.error(format!(
                "`{defined}` may stand only in a body: is a connective missing before it?"
            )));
        }
        ("role", _) if !rule.body.is_empty() || !rule.variables.is_empty() => {
            return Err(rule.place.error("`role` is given by facts without variables"));
        }
        ("goal", [_, value])
            if !matches!(value, Expr::Variable(_) | Expr::Value(Term::Number(0..=100))) =>
        {
            return Err(head.place.error("a goal value is a number from 0 to 100"));
        }
        _ => {}
    }
    let misplaced = atoms(rule).map(|atom| atom.1).find(|atom| match terms.text(atom.name) {
        "sees" => true,
        "next" => defined != "sees",
        // Course sheets build the initial state from itself.
        "init" => defined != "init",
        _ => false,
    });
    misplaced.map_or(Ok(()), |atom| {
        Err(atom.place.error(format!("`{}` may stand only in a head", terms.text(atom.name))))
    })
}

fn check_recursion(
    rule: &Rule,
    head: &Pattern,
    is_recursive: &dyn Fn(&Pattern) -> bool,
    terms: &Terms,
) -> Result<(), Error> {
    let outside = atoms(rule).filter(|&(sign, atom)| sign == Sign::Plain && !is_recursive(atom));
    let bounded: Vec<_> = outside.flat_map(|(_, atom)| atom.args.variables()).collect();
    for (_, atom) in atoms(rule).filter(|&(sign, atom)| sign == Sign::Plain && is_recursive(atom)) {
        let name = terms.text(atom.name);
        let is_free = |arg: &Expr| {
            !head.args.contains(arg)
                && arg.variables().iter().any(|variable| !bounded.contains(variable))
        };
        if let Some(position) = atom.args.iter().position(is_free) {
            return Err(atom.place.error(format!(
                "this rule breaks the recursion restriction: argument {} of `{name}` must be free of variables, be an argument of the head, or be bound by a relation outside the recursion",
                position + 1
            )));
        }
    }
    Ok(())
}
