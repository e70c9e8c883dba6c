//! A game's model as text, DOT or JSON, written a state at a time.

use std::cell::RefCell;
use std::io::{self, Write};

use casefile_io::{CommandError, Engine};
use sat_core::{Interrupt, Unknown};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::play::Play;
use crate::commands::lists::{Named, Streamed};
use crate::gdl::{Game, Model, StateView};

use super::opponents::Judge;

/// A game's states and transitions.
pub struct StateMachine<'g> {
    game: &'g Game,
    roles: Vec<&'g str>,
    model: Model<'g>,
    interrupt: Interrupt,
    stopped: RefCell<Option<Unknown>>,
}

#[derive(Serialize)]
struct State<'g> {
    fluents: Vec<&'g str>,
    terminal: bool,
    goals: Named<'g, Vec<i32>>,
    legal: Named<'g, Vec<&'g str>>,
    transitions: Vec<Transition<'g>>,
}

#[derive(Serialize)]
struct Transition<'g> {
    moves: Vec<&'g str>,
    to: usize,
}

impl<'g> StateMachine<'g> {
    pub(super) fn new(game: &'g Game, model: Model<'g>, engine: &Engine) -> StateMachine<'g> {
        let roles = game.roles().map(|(_, name)| name).collect();
        let interrupt = engine.interrupt().clone();
        StateMachine { game, roles, model, interrupt, stopped: RefCell::default() }
    }

    /// Solves the game, and starts a play in which a person is `role`, or else the first role.
    pub fn play(&self, role: Option<&str>) -> Result<Play<'_>, CommandError> {
        Ok(Play::start(self.game, Judge::perfect(self.game, &self.model)?, role)?)
    }

    /// The states in the order of their numbers, until the interrupt fires.
    fn states(&self) -> impl Iterator<Item = State<'g>> {
        self.model.states().map_while(|state| {
            let stopped = self.interrupt.check().err();
            let goes_on = stopped.is_none();
            self.stopped.replace(stopped);
            goes_on.then(|| self.describe(self.model.view(state)))
        })
    }

    fn describe(&self, view: StateView<'g>) -> State<'g> {
        let roles = || self.roles.iter().copied();
        let transitions = view.transitions.into_iter();
        State {
            fluents: view.fluents,
            terminal: view.is_terminal,
            goals: roles().zip(view.goals).collect(),
            legal: roles().zip(view.legal).collect(),
            transitions: transitions
                .map(|(moves, target)| Transition { moves, to: target.index() })
                .collect(),
        }
    }

    pub(super) fn stopped(&self) -> Option<CommandError> {
        self.stopped.borrow().clone().map(Into::into)
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Roles: {}. The game starts in s0.", self.roles.join(", "))?;
        for (number, state) in self.states().enumerate() {
            writeln!(out, "s{number} = {{{}}}", state.fluents.join(", "))?;
            if state.terminal {
                writeln!(out, "  terminal; goals: {}", or_else(&state.show_goals(), "none"))?;
                continue;
            }
            for (role, moves) in &state.legal.0 {
                writeln!(out, "  legal for {role}: {}", or_else(&moves.join(", "), "nothing"))?;
            }
            for Transition { moves, to } in &state.transitions {
                writeln!(out, "  {} -> s{to}", moves.join(", "))?;
            }
        }
        Ok(())
    }

    /// Writes a Graphviz graph.
    pub fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "digraph game {{\n  node [shape=box];")?;
        for (number, state) in self.states().enumerate() {
            let goals = state.show_goals();
            let mut lines = state.fluents.clone();
            if state.terminal {
                lines.push(&goals);
            }
            let label = quoted(&format!("s{number}\n{}", lines.join("\n")));
            let border = if state.terminal { ", peripheries=2" } else { "" };
            writeln!(out, "  s{number} [label={label}{border}];")?;
            for Transition { moves, to } in &state.transitions {
                writeln!(out, "  s{number} -> s{to} [label={}];", quoted(&moves.join(", ")))?;
            }
        }
        // A graph that is cut short stays open, so that nobody draws it as the whole game.
        if self.stopped.borrow().is_none() {
            writeln!(out, "}}")?;
        }
        Ok(())
    }
}

impl State<'_> {
    fn show_goals(&self) -> String {
        let mut goals = Vec::new();
        for (role, values) in &self.goals.0 {
            goals.extend(values.iter().map(|value| format!("{role} {value}")));
        }
        goals.join(", ")
    }
}

fn or_else<'a>(text: &'a str, if_empty: &'a str) -> &'a str {
    if text.is_empty() { if_empty } else { text }
}

fn quoted(label: &str) -> String {
    let escaped =
        label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n");
    format!("\"{escaped}\"")
}

impl Serialize for StateMachine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("roles", &self.roles)?;
        map.serialize_entry("states", &Streamed::new(self.states()))?;
        if self.stopped.borrow().is_some() {
            map.serialize_entry("exhausted", &false)?;
        }
        map.end()
    }
}
