//! What `#external`, `#project` and `#edge` come to.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::{Atom, Ground, GroundRule, Status};
use crate::syntax::Head;
use crate::term::{Name, Signature, Term};

/// The predicate that `#edge` derives.
pub(super) const EDGE: &str = "__casefile_edge";
/// A graph has no cycle if each node can be ranked after those with an edge to it.
pub(super) const NO_CYCLE: &str = "
    __casefile_node(U; V) :- __casefile_edge((U,V)).
    __casefile_ranked(V) :- __casefile_node(V); __casefile_ranked(U) : __casefile_edge((U,V)).
    :- __casefile_node(V), not __casefile_ranked(V).";
pub(super) const NO_CYCLE_NAMES: [&str; 3] = [EDGE, "__casefile_node", "__casefile_ranked"];

/// Takes the atoms called `name` out of the program. Gives the atom that is the first argument of
/// each, and its last argument.
fn take_marks(ground: &mut Ground, name: Name) -> Vec<(Atom, Term)> {
    let is_mark = |&(atom, id): &(Atom, _)| {
        ground.terms.get(id).name == name && ground.status(atom) != Status::Underived
    };
    let marks: Vec<_> = ground.symbols().filter(is_mark).collect();
    if marks.is_empty() {
        return Vec::new();
    }
    marks.iter().for_each(|(mark, _)| ground.statuses[mark.index()] = Status::Underived);
    let atoms: FxHashMap<Term, Atom> =
        ground.symbols().map(|(atom, id)| (Term::Function(id), atom)).collect();
    let arguments = marks.iter().map(|&(_, id)| &ground.terms.get(id).args);
    arguments.filter_map(|args| Some((*atoms.get(args.first()?)?, *args.last()?))).collect()
}

/// An external atom that no rule derives is false, unless its directive says `[true]` or `[free]`.
pub(super) fn settle_externals(ground: &mut Ground) {
    let values: IndexMap<Atom, Term> = take_marks(ground, Name::EXTERNAL).into_iter().collect();
    if values.is_empty() {
        return;
    }
    let mut derived = FxHashSet::<Atom>::default();
    for rule in &ground.rules {
        let in_disjunction =
            ground.disjunction(rule).into_iter().flat_map(|disjunction| disjunction.heads(ground));
        let heads = in_disjunction.map(|(atom, _)| atom).chain(rule.head.atom().copied());
        // A rule that needs an atom does not derive it.
        derived.extend(
            heads.filter(|&atom| {
                rule.body.iter().all(|literal| literal.positive_atom() != Some(atom))
            }),
        );
    }
    for (atom, value) in values {
        let head = match ground.terms.show(value).to_string().as_str() {
            _ if derived.contains(&atom) || ground.status(atom) == Status::Fact => continue,
            "true" => Head::Atom(atom),
            "free" => Head::Choice(atom),
            _ => continue,
        };
        ground.rules.push(GroundRule { head, body: [].into() });
    }
}

/// The atoms of the `predicates`, and those that `#project` names one by one.
pub(super) fn projected_atoms(ground: &mut Ground, predicates: &[Signature]) -> Vec<Atom> {
    let named = take_marks(ground, Name::PROJECT).into_iter().map(|(atom, _)| atom);
    let listed =
        ground.symbols().filter(|&(_, id)| predicates.contains(&ground.terms.get(id).signature()));
    named
        .chain(listed.map(|(atom, _)| atom))
        .filter(|&atom| ground.status(atom) != Status::Underived)
        .collect()
}
