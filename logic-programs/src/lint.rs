//! Warnings about likely slips.

use rustc_hash::FxHashSet;
use sat_core::{Interrupt, Unknown};

use crate::Diagnostic;
use crate::error::Place;
use crate::ground::{Bindings, Ground, Status};
use crate::limits::WARNINGS;
use crate::syntax::{Goal, Rule};
use crate::term::{FunctionId, Signature, Terms};

/// A warning for each predicate that is used, but stands in no head.
pub(crate) fn underived(
    rules: &[Rule],
    defined: &[Signature],
    shown: &[(Signature, Place)],
    terms: &Terms,
) -> Vec<Diagnostic> {
    let heads = rules.iter().filter_map(|rule| Some(rule.head.atom()?.signature()));
    let mut known: FxHashSet<Signature> = heads.chain(defined.iter().copied()).collect();
    let mut names: Vec<String> =
        known.iter().map(|&signature| terms.show_signature(signature)).collect();
    names.sort();
    let atoms = rules.iter().flat_map(|rule| rule.body.iter().flat_map(Goal::atoms));
    let uses =
        atoms.map(|(_, pattern)| (pattern.signature(), pattern.place)).chain(shown.iter().copied());
    let warnings =
        uses.filter(|(signature, _)| known.insert(*signature)).map(|(signature, place)| {
            let name = terms.show_signature(signature);
            let warning = place.say(format!("no rule derives {name}, so it is always false"));
            let bare_name = terms.text(signature.name);
            match casefile_io::nearest(&name, names.iter().map(String::as_str)).first() {
                // Any two very short names are near each other, so those must match exactly.
                Some(near) if bare_name.len() > 2 || near.starts_with(bare_name) => {
                    warning.advise(format!("did you mean {near}?"))
                }
                _ => warning,
            }
        });
    warnings.take(WARNINGS).collect()
}

/// A warning for each atom of the `watched` predicates in a body that nothing derived matches.
pub(crate) fn unmatched(
    rules: &[Rule],
    watched: &[Signature],
    ground: &mut Ground,
    interrupt: &Interrupt,
) -> Result<Vec<Diagnostic>, Unknown> {
    let derived = ground.symbols().filter(|&(atom, id)| {
        ground.status(atom) != Status::Underived
            && watched.contains(&ground.terms.get(id).signature())
    });
    let derived: Vec<FunctionId> = derived.map(|(_, id)| id).collect();
    let mut seen = FxHashSet::default();
    let mut warnings = Vec::new();
    let mut bindings = Bindings::default();
    for rule in rules {
        interrupt.check()?;
        for (_, pattern) in rule.body.iter().flat_map(Goal::atoms) {
            if warnings.len() == WARNINGS
                || !watched.contains(&pattern.signature())
                || !seen.insert(pattern.place)
            {
                continue;
            }
            let matches = |&id: &FunctionId| {
                bindings.values.clear();
                bindings.values.resize(rule.variables.len(), None);
                ground.terms.get(id).signature() == pattern.signature()
                    && bindings.unify_args(&pattern.args, id, &mut ground.terms)
            };
            if !derived.iter().any(matches) {
                warnings.push(pattern.place.say("this can never hold: is a fluent, move or role misspelt, here or where it is made?"));
            }
        }
    }
    Ok(warnings)
}
