//! What a role can force, whatever the others play.

use std::collections::VecDeque;

use super::{Model, Move, Role, StateId};
use crate::Error;

/// For one role, the goal value that it can force from each state, and a move that does so.
/// A play that never ends, or ends without a goal value, counts as 0.
pub struct Strategy<'m, 'g> {
    model: &'m Model<'g>,
    role: Role,
    values: Vec<i32>,
    /// The move that last raised the value, so following these cannot go round for ever.
    choices: Vec<Option<Move>>,
}

impl<'g> Model<'g> {
    /// Solves the game for `role`. In a zero-sum game of turns this is minimax.
    pub fn strategy(&self, role: Role) -> Result<Strategy<'_, 'g>, Error> {
        self.game.require_open_and_certain()?;
        if role.0 >= self.game.players.len() {
            return Err(Error::request("that role belongs to another game"));
        }
        let at_end = self
            .nodes
            .iter()
            .map(|node| node.goals.as_ref().and_then(|goals| goals[role.0].iter().min().copied()));
        let values = at_end.map(|value| value.unwrap_or(0)).collect();
        let mut strategy =
            Strategy { model: self, role, values, choices: vec![None; self.nodes.len()] };
        let predecessors = self.predecessors();
        let mut is_queued = vec![true; self.nodes.len()];
        let mut queue: VecDeque<StateId> = self.states().rev().collect();
        while let Some(state) = queue.pop_front() {
            self.game.limits.interrupt.check()?;
            is_queued[state.index()] = false;
            let best = strategy.outcomes(state).into_iter().rev().max_by_key(|outcome| outcome.1);
            if let Some((action, value)) =
                best.filter(|best| best.1 > strategy.values[state.index()])
            {
                strategy.values[state.index()] = value;
                strategy.choices[state.index()] = Some(action);
                let earlier = predecessors[state.index()].iter().map(|edge| edge.state);
                queue.extend(
                    earlier.filter(|state| !std::mem::replace(&mut is_queued[state.index()], true)),
                );
            }
        }
        Ok(strategy)
    }
}

impl<'g> Strategy<'_, 'g> {
    /// The goal value that the role can force from the start.
    pub fn value(&self) -> i32 {
        self.values[0]
    }

    /// Each legal move in `state`, with the value that the role can force by it.
    ///
    /// # Panics
    /// If `state` comes from a larger model.
    pub fn options(&self, state: StateId) -> Vec<(&'g str, i32)> {
        self.outcomes(state).into_iter().map(|(action, value)| (self.text(action), value)).collect()
    }

    /// A best move in `state`; `None` if no move can be made.
    ///
    /// # Panics
    /// If `state` comes from a larger model.
    pub fn choice(&self, state: StateId) -> Option<&'g str> {
        let any = || self.outcomes(state).first().map(|outcome| outcome.0);
        self.choices[state.index()].or_else(any).map(|action| self.text(action))
    }

    fn text(&self, action: Move) -> &'g str {
        self.model.game.players[self.role.0].text(action)
    }

    fn outcomes(&self, state: StateId) -> Vec<(Move, i32)> {
        let own = |joint: u32| self.model.joints[joint as usize][self.role.0];
        let mut outcomes: Vec<_> = self
            .model
            .edges(state)
            .iter()
            .map(|edge| (own(edge.joint), self.values[edge.state.index()]))
            .collect();
        outcomes.sort_by_key(|&(action, value)| (action.0, value));
        outcomes.dedup_by_key(|outcome| outcome.0);
        outcomes
    }
}
