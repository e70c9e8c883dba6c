//! A count of true literals in unary, built only as far as it is asked about (Martins, Joshi,
//! Manquinho and Lynce, 2014).

use crate::{Lit, Solver};

pub struct Totalizer {
    /// The one at index k is true if more than k inputs are. It may be true otherwise.
    outputs: Vec<Lit>,
    inputs: usize,
    halves: Option<Box<[Totalizer; 2]>>,
}

impl Totalizer {
    pub fn new(inputs: &[Lit]) -> Totalizer {
        if inputs.len() <= 1 {
            return Totalizer { outputs: inputs.to_vec(), inputs: inputs.len(), halves: None };
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let halves = Box::new([Totalizer::new(left), Totalizer::new(right)]);
        Totalizer { outputs: Vec::new(), inputs: inputs.len(), halves: Some(halves) }
    }

    /// A literal that keeps the count to `bound`; `None` if it cannot be more.
    pub fn at_most(&mut self, solver: &mut dyn Solver, bound: usize) -> Option<Lit> {
        self.grow(solver, bound + 1);
        self.outputs.get(bound).map(|&more| !more)
    }

    fn grow(&mut self, solver: &mut dyn Solver, outputs: usize) {
        let Some([left, right]) = self.halves.as_deref_mut() else { return };
        let wanted = outputs.min(self.inputs);
        if self.outputs.len() >= wanted {
            return;
        }
        left.grow(solver, wanted);
        right.grow(solver, wanted);
        for sum in self.outputs.len() + 1..=wanted {
            let output = solver.new_lit();
            self.outputs.push(output);
            for from_left in sum.saturating_sub(right.inputs)..=sum.min(left.inputs) {
                let premises = [left.reaches(from_left), right.reaches(sum - from_left)];
                let clause: Vec<Lit> =
                    premises.into_iter().flatten().map(|lit| !lit).chain([output]).collect();
                solver.add_clause(&clause);
            }
        }
    }

    /// `None` for a count of 0, which is always reached.
    fn reaches(&self, count: usize) -> Option<Lit> {
        Some(self.outputs[count.checked_sub(1)?])
    }
}
