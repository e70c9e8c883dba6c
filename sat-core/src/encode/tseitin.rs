//! Tseitin's encoding: a variable for each subformula, defined by a few clauses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::gates::{Circuit, FALSE, Signal};
use super::weighted;
use crate::formula::dag::Dag;
use crate::formula::{Atoms, Connective, Kind};
use crate::{ClauseSink, Cnf, Formula, Lit};

/// Encodes formulas as clauses of linear size, with one model for each model of the formulas.
///
/// It remembers its atoms and gates, so use one encoder with one sink.
///
/// ```
/// use sat_core::encode::Tseitin;
/// use sat_core::{Cdcl, Solver};
///
/// let (mut encoder, mut solver) = (Tseitin::new(), Cdcl::new());
/// encoder.assert(&mut solver, &"(p xor q) & ~q".parse()?);
/// let model = solver.solve().into_model()?.expect("it is satisfiable");
/// assert!(encoder.atoms().var("p").is_some_and(|p| model.value(p)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tseitin {
    atoms: Atoms,
    gates: FxHashMap<(Connective, Vec<Signal>), Signal>,
    definitions: Vec<(Lit, Formula)>,
}

impl Tseitin {
    /// An encoder that knows no atoms yet.
    pub fn new() -> Tseitin {
        Tseitin::default()
    }

    /// The atoms met so far.
    pub fn atoms(&self) -> &Atoms {
        &self.atoms
    }

    /// The literals made for subformulas, each with the subformula it equals, operands first.
    pub fn definitions(&self) -> &[(Lit, Formula)] {
        &self.definitions
    }

    /// A literal that is true exactly when `formula` is. The clauses added rule nothing out.
    pub fn define(&mut self, sink: &mut (impl ClauseSink + ?Sized), formula: &Formula) -> Lit {
        let dag = Dag::new(formula);
        let values = self.encode(sink, &dag, &dag.chain_links(), [dag.root()]);
        Circuit(sink).lit(values[dag.root()])
    }

    /// Adds clauses that make `formula` true. What is a clause already stays one.
    pub fn assert(&mut self, sink: &mut (impl ClauseSink + ?Sized), formula: &Formula) {
        let dag = Dag::new(formula);
        let links = dag.chain_links();
        let clauses = top_clauses(&dag, &links);
        let values =
            self.encode(sink, &dag, &links, clauses.iter().flatten().map(|&(node, _)| node));
        for clause in clauses {
            let signal =
                |(node, wanted): (usize, bool)| if wanted { values[node] } else { !values[node] };
            Circuit(sink).clause(clause.into_iter().map(signal));
        }
    }

    /// The signal of each of `roots` and of the nodes under them.
    fn encode<S: ClauseSink + ?Sized>(
        &mut self,
        sink: &mut S,
        dag: &Dag,
        links: &[bool],
        roots: impl IntoIterator<Item = usize>,
    ) -> Vec<Signal> {
        let mut values = vec![FALSE; dag.formulas.len()];
        for (node, formula) in dag.formulas.iter().enumerate() {
            if let Some(name) = formula.as_atom() {
                values[node] = Signal::Lit(self.atoms.intern(name, sink).positive());
            }
        }
        let mut inputs: Vec<Option<Vec<usize>>> = vec![None; values.len()];
        let mut pending: Vec<usize> = roots.into_iter().collect();
        while let Some(node) = pending.pop() {
            if inputs[node].is_none() {
                let operands = dag.chain_operands(node, |operand| links[operand]);
                pending.extend(&operands);
                inputs[node] = Some(operands);
            }
        }
        for (node, operands) in inputs.into_iter().enumerate() {
            let (Some(operands), formula) = (operands, dag.formulas[node]) else { continue };
            let operands: Vec<Signal> =
                operands.into_iter().map(|operand| values[operand]).collect();
            let vars_before = sink.var_count();
            values[node] = match formula.kind() {
                Kind::Atom(_) => continue,
                Kind::Constant(value) => Signal::Constant(*value),
                Kind::Not(_) => !operands[0],
                Kind::Binary(connective, _) => self.gate(&mut Circuit(sink), *connective, operands),
                Kind::Count(bound, k, _) => {
                    let terms: Vec<_> = operands.into_iter().map(|operand| (1, operand)).collect();
                    weighted::compare(&mut Circuit(sink), &terms, *bound, *k as i128)
                }
            };
            if let Signal::Lit(lit) = values[node]
                && lit.var().index() >= vars_before
            {
                self.definitions.push((lit, formula.clone()));
            }
        }
        values
    }

    fn gate<S: ClauseSink + ?Sized>(
        &mut self,
        circuit: &mut Circuit<S>,
        connective: Connective,
        inputs: Vec<Signal>,
    ) -> Signal {
        *self.gates.entry((connective, inputs)).or_insert_with_key(|(_, inputs)| match connective {
            Connective::And => circuit.and(inputs.iter().copied()),
            Connective::Or => circuit.or(inputs.iter().copied()),
            Connective::Implies => circuit.or([!inputs[0], inputs[1]]),
            Connective::Xor => circuit.xor(inputs[0], inputs[1]),
            Connective::Iff => circuit.xor(!inputs[0], inputs[1]),
        })
    }
}

/// Splits the top of a formula into clauses of (node, wanted value), which need no new variable.
fn top_clauses(dag: &Dag, links: &[bool]) -> Vec<Vec<(usize, bool)>> {
    let mut clauses = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = vec![(dag.root(), true)];
    while let Some((node, wanted)) = pending.pop() {
        if !seen.insert((node, wanted)) {
            continue;
        }
        let operands = dag.operands(node);
        let connective = match dag.formulas[node].kind() {
            Kind::Binary(connective, _) => *connective,
            Kind::Not(_) => {
                pending.push((operands[0], !wanted));
                continue;
            }
            _ => {
                clauses.push(vec![(node, wanted)]);
                continue;
            }
        };
        let left = operands[0];
        let right = operands[1];
        match (connective, wanted) {
            (Connective::And, true) | (Connective::Or, false) => {
                pending.extend([(right, wanted), (left, wanted)]);
            }
            (Connective::And | Connective::Or, _) => {
                let chain = dag.chain_operands(node, |operand| links[operand]);
                clauses.push(chain.into_iter().map(|operand| (operand, wanted)).collect());
            }
            (Connective::Implies, true) => clauses.push(vec![(left, false), (right, true)]),
            (Connective::Implies, false) => pending.extend([(right, false), (left, true)]),
            (Connective::Iff | Connective::Xor, _) => {
                let same = wanted == (connective == Connective::Iff);
                clauses.push(vec![(left, false), (right, same)]);
                clauses.push(vec![(left, true), (right, !same)]);
            }
        }
    }
    clauses
}

impl Formula {
    /// Clauses of linear size with exactly one model for each model of this formula. The atoms
    /// are the first variables.
    pub fn tseitin(&self) -> (Cnf, Atoms) {
        let mut encoder = Tseitin::new();
        let mut cnf = Cnf::new();
        encoder.assert(&mut cnf, self);
        (cnf, encoder.atoms)
    }
}
