//! Whether a game is well formed.

use super::{Model, StateId, WIN};

/// One property that a sound game has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check<'g> {
    /// `playable`, `ends`, `goals` or `winnable`.
    pub property: &'static str,
    /// Whether the game has it.
    pub holds: bool,
    /// What was found, as a sentence.
    pub finding: String,
    /// Joint moves from the start that show a failure.
    pub witness: Vec<Vec<&'g str>>,
}

/// What is wrong, and the moves that show it.
type Failure<'g> = Option<(String, Vec<Vec<&'g str>>)>;

impl<'g> Model<'g> {
    /// Checks that there is always a move, that every play ends with one goal value for each role,
    /// and that each role can win if the others help.
    pub fn checks(&self) -> Vec<Check<'g>> {
        let checks = [
            ("playable", "Every role has a legal move until the game ends.", self.stuck()),
            ("ends", "Every play ends.", self.endless()),
            ("goals", "Every ending gives each role one goal value.", self.unscored()),
            ("winnable", "Each role gets 100 in some play.", self.unwinnable()),
        ];
        let checks = checks.into_iter().map(|(property, success, failure)| {
            let holds = failure.is_none();
            let (finding, witness) = failure.unwrap_or_else(|| (success.to_owned(), Vec::new()));
            Check { property, holds, finding, witness }
        });
        checks.collect()
    }

    fn stuck(&self) -> Failure<'g> {
        let state = self.states().find(|&state| {
            self.nodes[state.index()].goals.is_none() && self.edges(state).is_empty()
        })?;
        let role = self.view(state).legal.iter().position(Vec::is_empty)?;
        let name = &self.game.players[role].name;
        Some((
            format!("{name} has no legal move, though the game is not over."),
            self.way_to(state),
        ))
    }

    fn endless(&self) -> Failure<'g> {
        let mut after_cycle = vec![true; self.nodes.len()];
        self.acyclic_order().iter().for_each(|state| after_cycle[state.index()] = false);
        let mut state = self.states().find(|state| after_cycle[state.index()])?;
        // Going backward among these states must come round.
        let predecessors = self.predecessors();
        let mut visited_at = vec![None; self.nodes.len()];
        let mut back = Vec::new();
        let cycle_start = loop {
            if let Some(position) = visited_at[state.index()].replace(back.len()) {
                break position;
            }
            let edge =
                *predecessors[state.index()].iter().find(|edge| after_cycle[edge.state.index()])?;
            back.push(edge);
            state = edge.state;
        };
        let mut witness = self.way_to(state);
        witness.extend(back[cycle_start..].iter().rev().map(|&edge| self.texts(edge)));
        let repeated = match back.len() - cycle_start {
            1 => "the last move".to_owned(),
            length => format!("the last {length} moves"),
        };
        Some((format!("A play can go on for ever, by repeating {repeated}."), witness))
    }

    fn unscored(&self) -> Failure<'g> {
        self.states().find_map(|state| {
            let goals = self.nodes[state.index()].goals.as_ref()?.iter().zip(&self.game.players);
            let (values, player) = goals
                .filter(|(_, player)| !player.is_chance())
                .find(|(values, _)| values.len() != 1)?;
            let has = match &values[..] {
                [] => "no goal value".to_owned(),
                _ => format!("the goal values {}", casefile_io::list(values, "and")),
            };
            Some((format!("An ending gives {} {has}.", player.name), self.way_to(state)))
        })
    }

    fn unwinnable(&self) -> Failure<'g> {
        let can_win = |role| self.states().any(|state: StateId| self.is_win(state, role));
        let losers = self
            .game
            .roles()
            .filter(|&(role, _)| !self.game.players[role.0].is_chance() && !can_win(role));
        let names: Vec<&str> = losers.map(|(_, name)| name).collect();
        (!names.is_empty()).then(|| {
            (format!("No play gives {WIN} to {}.", casefile_io::list(&names, "or")), Vec::new())
        })
    }
}
