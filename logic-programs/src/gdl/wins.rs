//! The wins of a one-player game, from its states.

use std::collections::VecDeque;

use super::{Model, Role, StateId};
use crate::Error;

impl<'g> Model<'g> {
    /// Every play that ends with 100, shortest first. If states repeat there may be no end to them.
    pub fn wins(&self) -> Result<impl Iterator<Item = Result<Vec<&'g str>, Error>>, Error> {
        self.game.only_player()?;
        let distances = self.distances_to_win();
        // Depth-first search for the wins of one length, then of the next length that can have one.
        let mut length = 0;
        let mut next_length = distances[0];
        let mut stack: Vec<(StateId, usize)> = Vec::new();
        Ok(std::iter::from_fn(move || {
            loop {
                let Some(&(state, tried)) = stack.last() else {
                    length = next_length.take()?;
                    stack.push((StateId::START, 0));
                    continue;
                };
                let depth = stack.len() - 1;
                let Some(edge) = self.edges(state).get(tried) else {
                    stack.pop();
                    if depth == length && self.is_win(state, Role(0)) {
                        let moves = stack
                            .iter()
                            .map(|&(state, tried)| self.texts(self.edges(state)[tried - 1])[0]);
                        return Some(Ok(moves.collect()));
                    } else if let Err(why) = self.game.limits.interrupt.check() {
                        stack = Vec::new();
                        next_length = None;
                        return Some(Err(why.into()));
                    }
                    continue;
                };
                stack[depth].1 += 1;
                match distances[edge.state.index()].map(|distance| depth + 1 + distance) {
                    Some(least) if least <= length => stack.push((edge.state, 0)),
                    Some(least) => {
                        next_length = Some(next_length.map_or(least, |next| next.min(least)))
                    }
                    None => {}
                }
            }
        }))
    }

    fn distances_to_win(&self) -> Vec<Option<usize>> {
        let predecessors = self.predecessors();
        let mut distances = vec![None; self.nodes.len()];
        let mut queue: VecDeque<_> = self
            .states()
            .filter(|&state| self.is_win(state, Role(0)))
            .map(|state| (state, 0))
            .collect();
        while let Some((state, distance)) = queue.pop_front() {
            if distances[state.index()].is_none() {
                distances[state.index()] = Some(distance);
                queue.extend(
                    predecessors[state.index()].iter().map(|edge| (edge.state, distance + 1)),
                );
            }
        }
        distances
    }
}
