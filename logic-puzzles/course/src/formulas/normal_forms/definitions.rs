//! Tseitin's encoding as a course writes it.

use rustc_hash::FxHashMap;
use sat_core::encode::Tseitin;
use sat_core::formula::Kind;
use sat_core::{ClauseSink, Cnf, Formula, Lit, Var};

/// Clauses with one model for each model of a formula, and what their new atoms stand for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definitions {
    /// The name of each variable: the formula's atoms, then new names that clash with none.
    pub names: Vec<String>,
    /// Each new atom that names a subformula, and that subformula in terms of earlier atoms.
    /// The inner variables of counting constraints are not listed.
    pub definitions: Vec<(Var, Formula)>,
    /// The formula in terms of the new atoms.
    pub top: Formula,
    /// The clauses of the definitions, then those of `top`.
    pub cnf: Cnf,
}

impl Definitions {
    /// Encodes `formula`.
    pub fn new(formula: &Formula) -> Definitions {
        let mut encoder = Tseitin::new();
        let mut raw = Cnf::new();
        encoder.assert(&mut raw, formula);
        let mut names: Vec<String> = encoder.atoms().iter().map(|(name, _)| name.into()).collect();
        let mut prefix = "t".to_owned();
        let is_number = |text: &str| text.parse::<usize>().is_ok();
        while names.iter().any(|name| name.strip_prefix(&prefix).is_some_and(is_number)) {
            prefix.push('t');
        }
        names.extend((1..=raw.var_count() - names.len()).map(|number| format!("{prefix}{number}")));

        // The encoder may name a subformula by a negative literal; a reader expects an atom.
        let mut flipped = vec![false; names.len()];
        let mut named: FxHashMap<&Formula, Var> = FxHashMap::default();
        for (lit, part) in encoder.definitions() {
            flipped[lit.var().index()] = !lit.is_positive();
            named.insert(part, lit.var());
        }
        let mut cnf = Cnf::new();
        cnf.ensure_vars(names.len());
        for clause in raw.clauses() {
            let flip = |lit: &Lit| lit.negated_if(flipped[lit.var().index()]);
            cnf.add_clause(&clause.iter().map(flip).collect::<Vec<Lit>>());
        }

        let mut definitions = Vec::new();
        let top = formula.fold(|part, operands: &[Formula]| {
            let short = match part.kind() {
                Kind::Constant(_) | Kind::Atom(_) => part.clone(),
                Kind::Not(_) => !&operands[0],
                Kind::Binary(connective, _) => {
                    Formula::binary(*connective, operands[0].clone(), operands[1].clone())
                }
                Kind::Count(bound, k, _) => Kind::Count(*bound, *k, operands.to_vec()).into(),
            };
            let Some(&var) = named.get(part) else { return short };
            definitions.push((var, short));
            Formula::atom(&names[var.index()])
        });
        Definitions { names, definitions, top, cnf }
    }
}
