//! What holds in one state, and where the moves lead.

use super::{FLUENT_DEPTH, Game, Move, Player};
use crate::Error;
use crate::ground::Atom;

/// The fluents that hold, as bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State(Box<[u64]>);

impl State {
    fn new(holds: impl ExactSizeIterator<Item = bool>) -> State {
        let mut words = vec![0; holds.len().div_ceil(64)];
        holds
            .enumerate()
            .for_each(|(fluent, holds)| words[fluent / 64] |= u64::from(holds) << (fluent % 64));
        State(words.into())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self) + size_of_val(&*self.0)
    }

    pub fn has(&self, fluent: usize) -> bool {
        self.0[fluent / 64] >> (fluent % 64) & 1 == 1
    }
}

impl Game {
    /// Where a `joint` move from the [view](Game::view) of `state` leads.
    pub(crate) fn after(&self, state: &State, joint: &[&str]) -> Result<State, Error> {
        let find = |(player, &text): (&Player, &&str)| {
            (0..).zip(&player.moves).find(|(_, option)| option.text == text).map(|(at, _)| Move(at))
        };
        let joint: Vec<Move> = self.players.iter().zip(joint).filter_map(find).collect();
        Position::new(self, state).after(&joint)
    }

    pub(crate) fn start(&self) -> State {
        State::new(self.fluents.iter().map(|fluent| fluent.is_initial))
    }

    pub(super) fn fluent_texts(&self, state: &State) -> Vec<&str> {
        let held = self.fluents.iter().enumerate().filter(|&(position, _)| state.has(position));
        held.map(|(_, fluent)| fluent.text.as_str()).collect()
    }
}

pub(super) fn too_deep() -> Error {
    Error::request(format!("a fluent is nested more than {FLUENT_DEPTH} deep"))
        .advise("count with a successor relation instead")
}

pub(super) struct Position<'g> {
    game: &'g Game,
    /// By atom.
    values: Vec<bool>,
}

impl<'g> Position<'g> {
    pub fn new(game: &'g Game, state: &State) -> Position<'g> {
        let mut values = game.network.facts.clone();
        for (position, fluent) in game.fluents.iter().enumerate() {
            values[fluent.now.index()] = state.has(position);
        }
        game.network.of_state.evaluate(&mut values);
        Position { game, values }
    }

    pub fn holds(&self, atom: Atom) -> bool {
        self.values[atom.index()]
    }

    pub fn is_terminal(&self) -> bool {
        self.game.terminal.is_some_and(|atom| self.holds(atom))
    }

    pub fn goals(&self, player: &Player) -> Vec<i32> {
        player.goals.iter().filter(|goal| self.holds(goal.1)).map(|goal| goal.0).collect()
    }

    /// By role. A terminal state has none.
    pub fn legal_moves(&self) -> Vec<Vec<Move>> {
        let of = |player: &Player| {
            let legal = player
                .moves
                .iter()
                .zip(0..)
                .filter(|(option, _)| !self.is_terminal() && self.holds(option.legal));
            legal.map(|(_, number)| Move(number)).collect()
        };
        self.game.players.iter().map(of).collect()
    }

    /// Calls `visit` with each joint move, the state after it, and the position with that move made.
    pub fn each_move(
        &mut self,
        mut visit: impl FnMut(&[Move], State, &Position) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let game = self.game;
        let legal = self.legal_moves();
        let count = legal.iter().fold(1usize, |count, moves| count.saturating_mul(moves.len()));
        let mut joint = vec![Move(0); legal.len()];
        for mut number in 0..count {
            if number % 256 == 0 {
                game.limits.interrupt.check()?;
            }
            for (action, moves) in joint.iter_mut().zip(&legal).rev() {
                *action = moves[number % moves.len()];
                number /= moves.len();
            }
            let next = self.after(&joint)?;
            visit(&joint, next, self)?;
            self.set_moves(&joint, false);
        }
        Ok(())
    }

    /// Makes a joint move, and gives the next state.
    pub fn after(&mut self, joint: &[Move]) -> Result<State, Error> {
        let game = self.game;
        self.set_moves(joint, true);
        game.network.of_moves.evaluate(&mut self.values);
        if game.too_deep.iter().any(|&atom| self.holds(atom)) {
            return Err(too_deep());
        }
        Ok(State::new(
            game.fluents.iter().map(|fluent| fluent.next.is_some_and(|atom| self.holds(atom))),
        ))
    }

    fn set_moves(&mut self, joint: &[Move], value: bool) {
        for (player, action) in self.game.players.iter().zip(joint) {
            self.values[player.moves[action.0 as usize].does.index()] = value;
        }
    }
}
