//! Logic gates as clauses, with constants folded away.

use std::ops::Not;

use rustc_hash::FxHashMap;

use crate::lit::{normalize, vars_needed};
use crate::{ClauseSink, Lit, Solver};

/// A wire of a circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Signal {
    Constant(bool),
    Lit(Lit),
}

pub(super) const TRUE: Signal = Signal::Constant(true);
pub(super) const FALSE: Signal = Signal::Constant(false);

impl Not for Signal {
    type Output = Signal;

    fn not(self) -> Signal {
        match self {
            Signal::Constant(value) => Signal::Constant(!value),
            Signal::Lit(lit) => Signal::Lit(!lit),
        }
    }
}

pub(super) fn signals(lits: &[Lit]) -> Vec<Signal> {
    lits.iter().copied().map(Signal::Lit).collect()
}

/// The literals of the disjunction of `signals`; `None` if it is always true.
fn disjuncts(signals: impl IntoIterator<Item = Signal>) -> Option<Vec<Lit>> {
    let mut lits = Vec::new();
    for signal in signals {
        match signal {
            TRUE => return None,
            FALSE => {}
            Signal::Lit(lit) => lits.push(lit),
        }
    }
    normalize(&mut lits).then_some(lits)
}

/// Builds gates in a sink.
pub(super) struct Circuit<'a, S: ?Sized>(pub &'a mut S);

impl<'a, S: ClauseSink + ?Sized> Circuit<'a, S> {
    /// Declares `inputs` first, so that no helper variable is one of them.
    pub fn over(sink: &'a mut S, inputs: &[Lit]) -> Self {
        sink.ensure_vars(vars_needed(inputs));
        Circuit(sink)
    }

    pub fn fresh(&mut self) -> Signal {
        Signal::Lit(self.0.new_lit())
    }

    pub fn clause(&mut self, signals: impl IntoIterator<Item = Signal>) {
        if let Some(lits) = disjuncts(signals) {
            self.0.add_clause(&lits);
        }
    }

    /// A literal with the value of `signal`.
    pub fn lit(&mut self, signal: Signal) -> Lit {
        match signal {
            Signal::Lit(lit) => lit,
            Signal::Constant(value) => {
                let lit = self.0.new_lit();
                self.0.add_clause(&[lit.negated_if(!value)]);
                lit
            }
        }
    }

    pub fn or(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        self.disjunction(inputs, false)
    }

    pub fn and(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        !self.disjunction(inputs.into_iter().map(Not::not), true)
    }

    /// With `negative`, a new output is a negative literal, so that its negation reads naturally.
    fn disjunction(&mut self, inputs: impl IntoIterator<Item = Signal>, negative: bool) -> Signal {
        let Some(mut lits) = disjuncts(inputs) else { return TRUE };
        match lits[..] {
            [] => FALSE,
            [only] => Signal::Lit(only),
            _ => {
                let output = self.0.new_lit().negated_if(negative);
                for &lit in &lits {
                    self.0.add_clause(&[!lit, output]);
                }
                lits.push(!output);
                self.0.add_clause(&lits);
                Signal::Lit(output)
            }
        }
    }

    pub fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        match (a, b) {
            (FALSE, other) | (other, FALSE) => other,
            (TRUE, other) | (other, TRUE) => !other,
            _ if a == b || a == !b => Signal::Constant(a != b),
            _ => {
                let out = self.fresh();
                for clause in [[a, b, !out], [!a, !b, !out], [a, !b, out], [!a, b, out]] {
                    self.clause(clause);
                }
                out
            }
        }
    }

    /// `without | (input & with)`, where `without` is known to imply `with`: one step of a
    /// counter, which says whether a sum is reached without this input or with it.
    pub fn threshold_step(&mut self, input: Signal, with: Signal, without: Signal) -> Signal {
        if with == without {
            with
        } else if without == FALSE {
            self.and([input, with])
        } else if with == TRUE {
            self.or([input, without])
        } else {
            let out = self.fresh();
            self.clause([!without, out]);
            self.clause([!input, !with, out]);
            self.clause([!out, with]);
            self.clause([!out, input, without]);
            out
        }
    }

    pub fn majority(&mut self, a: Signal, b: Signal, c: Signal) -> Signal {
        if c == FALSE {
            return self.and([a, b]);
        }
        let out = self.fresh();
        for (x, y) in [(a, b), (a, c), (b, c)] {
            self.clause([!x, !y, out]);
            self.clause([x, y, !out]);
        }
        out
    }
}

/// A literal that is true exactly when all of `inputs` are.
pub fn and(sink: &mut (impl ClauseSink + ?Sized), inputs: &[Lit]) -> Lit {
    let mut circuit = Circuit::over(sink, inputs);
    let output = circuit.and(signals(inputs));
    circuit.lit(output)
}

/// A literal that is true exactly when one or more of `inputs` are.
pub fn or(sink: &mut (impl ClauseSink + ?Sized), inputs: &[Lit]) -> Lit {
    let mut circuit = Circuit::over(sink, inputs);
    let output = circuit.or(signals(inputs));
    circuit.lit(output)
}

/// A literal that is true exactly when an odd number of `inputs` are.
pub fn xor(sink: &mut (impl ClauseSink + ?Sized), inputs: &[Lit]) -> Lit {
    let mut circuit = Circuit::over(sink, inputs);
    let output = signals(inputs).into_iter().fold(FALSE, |sum, input| circuit.xor(sum, input));
    circuit.lit(output)
}

/// A solver in which a large circuit is built. One literal stands for the constants, which are
/// folded away, and equal gates are built once.
///
/// A `&mut Gates<S>` coerces to `&mut Gates`, whatever its solver.
#[derive(Debug)]
pub struct Gates<S: ?Sized = dyn Solver> {
    /// Always true.
    pub truth: Lit,
    /// The output of each "and", by its negated inputs.
    conjunctions: FxHashMap<Box<[Lit]>, Lit>,
    /// It has the clauses of every gate.
    pub solver: S,
}

impl<S: ClauseSink> Gates<S> {
    /// No gates yet.
    pub fn new(mut solver: S) -> Gates<S> {
        let truth = Circuit(&mut solver).lit(TRUE);
        Gates { solver, truth, conjunctions: FxHashMap::default() }
    }
}

impl<S: ClauseSink + ?Sized> Gates<S> {
    /// The literal that always has `value`.
    pub fn constant(&self, value: bool) -> Lit {
        self.truth.negated_if(!value)
    }

    /// A literal that is true exactly when all of `inputs` are.
    pub fn and(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        let negated = inputs.into_iter().map(|lit| signal(!lit, self.truth));
        let Some(negated) = disjuncts(negated) else { return !self.truth };
        match negated[..] {
            [] => self.truth,
            [only] => !only,
            _ => *self.conjunctions.entry(negated.into()).or_insert_with_key(|negated| {
                and(&mut self.solver, &Vec::from_iter(negated.iter().map(|&lit| !lit)))
            }),
        }
    }

    /// A literal that is true exactly when one or more of `inputs` are.
    pub fn or(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        !self.and(inputs.into_iter().map(Not::not))
    }

    /// Makes `output` equal to the conjunction of `inputs`.
    pub fn define(&mut self, output: Lit, inputs: &[Lit]) {
        inputs.iter().for_each(|&lit| self.clause([!output, lit]));
        self.clause(inputs.iter().map(|&lit| !lit).chain([output]));
    }

    /// Adds a clause, unless it is always true.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        Circuit(&mut self.solver).clause(lits.into_iter().map(|lit| signal(lit, self.truth)));
    }
}

fn signal(lit: Lit, truth: Lit) -> Signal {
    if lit.var() == truth.var() { Signal::Constant(lit == truth) } else { Signal::Lit(lit) }
}
