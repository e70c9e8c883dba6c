//! The wins of a one-player game by SAT: one copy of its rules for each step.

use sat_core::encode::{self, Cardinality};
use sat_core::{Lit, Solver};

use super::network::Phase;
use super::position::too_deep;
use super::{Game, Player, WIN};
use crate::Error;
use crate::gates::Gates;
use crate::syntax::Sign;

impl Game {
    /// Every play that ends with 100, shortest first, without listing states. `solver` must be
    /// empty. The iterator ends when no longer play exists, or with an error after `max_steps`.
    pub fn wins_by_sat(
        &self,
        mut solver: Box<dyn Solver>,
        max_steps: usize,
    ) -> Result<impl Iterator<Item = Result<Vec<&str>, Error>>, Error> {
        solver.set_interrupt(self.limits.interrupt.clone());
        let gates = Gates::new(solver);
        let mut unrolling = Some(Unrolling {
            game: self,
            player: self.only_player()?,
            gates,
            values: Vec::new(),
            steps: Vec::new(),
        });
        if let Some(unrolling) = &mut unrolling {
            let start =
                self.fluents.iter().map(|fluent| unrolling.gates.constant(fluent.is_initial));
            unrolling.enter(&Vec::from_iter(start));
        }
        Ok(std::iter::from_fn(move || {
            let win = unrolling.as_mut()?.next_win(max_steps).transpose();
            unrolling.take_if(|_| !matches!(win, Some(Ok(_))));
            win
        }))
    }
}

struct Unrolling<'g> {
    game: &'g Game,
    player: &'g Player,
    gates: Gates<Box<dyn Solver>>,
    /// By atom, in the last state.
    values: Vec<Lit>,
    /// By step and move: whether it is played.
    steps: Vec<Vec<Lit>>,
}

impl<'g> Unrolling<'g> {
    fn next_win(&mut self, max_steps: usize) -> Result<Option<Vec<&'g str>>, Error> {
        loop {
            self.game.limits.interrupt.check()?;
            let is_over =
                self.game.terminal.map_or(!self.gates.truth, |atom| self.values[atom.index()]);
            let full_marks = self.player.goals.iter().filter(|goal| goal.0 == WIN);
            let has_won = self.gates.or(full_marks.map(|goal| self.values[goal.1.index()]));
            if let Some(model) =
                self.gates.solver.solve_assuming(&[is_over, has_won]).into_model()?
            {
                let played = self.steps.iter().flat_map(|step| step.iter().zip(&self.player.moves));
                let (lits, moves): (Vec<Lit>, _) = played
                    .filter(|it| model.holds(*it.0))
                    .map(|(&lit, it)| (!lit, it.text.as_str()))
                    .unzip();
                self.gates.clause(lits);
                return Ok(Some(moves));
            }
            self.gates.clause([!is_over]);
            self.step()?;
            if self.gates.solver.solve().into_model()?.is_none() {
                return Ok(None);
            } else if self.steps.len() > max_steps {
                return Err(Error::Limit(format!(
                    "plays of more than {max_steps} moves were not searched"
                )));
            }
        }
    }

    fn step(&mut self) -> Result<(), Error> {
        let mut played = Vec::new();
        for action in &self.player.moves {
            let legal = self.values[action.legal.index()];
            let does = if legal == !self.gates.truth { legal } else { self.gates.solver.new_lit() };
            self.gates.clause([!does, legal]);
            self.values[action.does.index()] = does;
            played.push(does);
        }
        let open: Vec<Lit> =
            played.iter().copied().filter(|&lit| lit != !self.gates.truth).collect();
        encode::exactly(&mut self.gates.solver, &open, 1, Cardinality::default());
        self.steps.push(played);
        self.evaluate(&self.game.network.of_moves);
        let overflows =
            self.gates.or(self.game.too_deep.iter().map(|atom| self.values[atom.index()]));
        if overflows != !self.gates.truth
            && self.gates.solver.solve_assuming(&[overflows]).into_model()?.is_some()
        {
            return Err(too_deep());
        }
        let next = self
            .game
            .fluents
            .iter()
            .map(|it| it.next.map_or(!self.gates.truth, |atom| self.values[atom.index()]));
        self.enter(&Vec::from_iter(next));
        Ok(())
    }

    fn enter(&mut self, fluents: &[Lit]) {
        self.values =
            self.game.network.facts.iter().map(|&holds| self.gates.constant(holds)).collect();
        for (fluent, &lit) in self.game.fluents.iter().zip(fluents) {
            self.values[fluent.now.index()] = lit;
        }
        self.evaluate(&self.game.network.of_state);
    }

    fn evaluate(&mut self, phase: &Phase) {
        let Unrolling { gates, values, .. } = self;
        for stratum in &phase.0 {
            for _ in 0..stratum.rounds {
                let mut changed = false;
                for rules in stratum.rules.chunk_by(|a, b| a.0 == b.0) {
                    let bodies = rules.iter().map(|(_, body)| {
                        gates.and(
                            body.iter()
                                .map(|it| values[it.atom.index()].negated_if(it.sign == Sign::Not)),
                        )
                    });
                    let bodies: Vec<Lit> = bodies.collect();
                    let value = gates.or(bodies);
                    changed |= std::mem::replace(&mut values[rules[0].0.index()], value) != value;
                }
                if !changed {
                    break;
                }
            }
        }
    }
}
