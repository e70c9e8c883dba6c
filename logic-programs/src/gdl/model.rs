//! Every state that can be reached, with the moves between them.

use std::ops::Range;

use casefile_io::Advice;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sat_core::{BigUint, Interrupt};

use super::position::{Position, State};
use super::{Game, Move, Role, WIN, typed};
use crate::{Diagnostic, Error};

/// The most transitions, for each state that the limits allow.
const TRANSITIONS_PER_STATE: usize = 30;

/// A state of a [`Model`]. States are numbered breadth first, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId(pub(super) u32);

impl StateId {
    /// The initial state.
    pub const START: StateId = StateId(0);

    /// Its number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A transition, seen from one of its ends.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The joint move, as an index into [`Model::joints`].
    pub joint: u32,
    /// The state at the other end.
    pub state: StateId,
}

pub(super) struct Node {
    /// Where the transitions that leave the state are in [`Model::edges`].
    pub edges: Range<usize>,
    /// In a terminal state, each role's goal values.
    pub goals: Option<Box<[Vec<i32>]>>,
}

/// A game's state machine.
pub struct Model<'g> {
    pub(super) game: &'g Game,
    states: IndexSet<State, FxBuildHasher>,
    pub(super) nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// By state: where it was first reached from.
    parents: Vec<Edge>,
    pub(super) joints: IndexSet<Box<[Move]>, FxBuildHasher>,
}

/// How large a game is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The states that can be reached.
    pub states: usize,
    /// How many of them are terminal.
    pub terminal: usize,
    /// The ways from the start to a terminal state; `None` if a state can repeat.
    pub plays: Option<BigUint>,
    /// By role, the plays that give it 100; empty if a state can repeat.
    pub wins: Vec<BigUint>,
}

/// One state, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateView<'g> {
    /// The fluents that hold.
    pub fluents: Vec<&'g str>,
    /// Whether the game is over.
    pub is_terminal: bool,
    /// By role. In a terminal state of a sound game each has one.
    pub goals: Vec<Vec<i32>>,
    /// By role.
    pub legal: Vec<Vec<&'g str>>,
    /// Each joint move, with where it leads.
    pub transitions: Vec<(Vec<&'g str>, StateId)>,
}

impl<'g> StateView<'g> {
    /// The legal move that a person means by `text`: brackets, commas and letter case are free.
    pub fn find_move(&self, role: Role, text: &str) -> Option<&'g str> {
        let legal = self.legal.get(role.0)?;
        typed::find(text, legal.iter().copied()).map(|position| legal[position])
    }
}

impl Game {
    /// A state in words, without its transitions.
    pub(crate) fn view(&self, state: &State) -> StateView<'_> {
        let position = Position::new(self, state);
        let legal = self.players.iter().zip(position.legal_moves());
        StateView {
            fluents: self.fluent_texts(state),
            is_terminal: position.is_terminal(),
            goals: self.players.iter().map(|player| position.goals(player)).collect(),
            legal: legal
                .map(|(player, moves)| moves.iter().map(|&chosen| player.text(chosen)).collect())
                .collect(),
            transitions: Vec::new(),
        }
    }

    /// Lists the states, or gives [`Error::Limit`] if there are too many.
    pub fn explore(&self) -> Result<Model<'_>, Error> {
        self.explore_until(&self.limits.interrupt)
    }

    pub(crate) fn explore_until(&self, interrupt: &Interrupt) -> Result<Model<'_>, Error> {
        let mut states = IndexSet::<_, FxBuildHasher>::from_iter([self.start()]);
        let mut joints = IndexSet::<Box<[Move]>, FxBuildHasher>::default();
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        let mut parents = vec![Edge { joint: 0, state: StateId::START }];
        // Transitions are counted in 32 bits too.
        let max_states = self.limits.states.min(u32::MAX as usize / TRANSITIONS_PER_STATE);
        let max_transitions = max_states * TRANSITIONS_PER_STATE;
        // Breadth-first search: the states that have no node yet are the queue.
        while let Some(state) = states.get_index(nodes.len()) {
            let source = StateId(nodes.len() as u32);
            let mut position = Position::new(self, state);
            let first_edge = edges.len();
            position.each_move(|joint, next, _| {
                interrupt.check()?;
                let known = joints.get_index_of(joint);
                let joint = known.unwrap_or_else(|| joints.insert_full(joint.into()).0) as u32;
                let (target, is_new) = states.insert_full(next);
                edges.push(Edge { joint, state: StateId(target as u32) });
                if is_new {
                    parents.push(Edge { joint, state: source });
                }
                check_size(states.len(), max_states, "states")?;
                check_size(joints.len(), max_states, "joint moves")?;
                check_size(edges.len(), max_transitions, "transitions")
            })?;
            let goals = position
                .is_terminal()
                .then(|| self.players.iter().map(|player| position.goals(player)).collect());
            nodes.push(Node { edges: first_edge..edges.len(), goals });
        }
        Ok(Model { game: self, states, nodes, edges, parents, joints })
    }
}

fn check_size(size: usize, limit: usize, things: &str) -> Result<(), Error> {
    if size <= limit {
        return Ok(());
    }
    let too_large = Diagnostic::new(format!("the game has more than {limit} {things}"));
    Err(Error::Limit(too_large.advise(Advice::Raise("max-states"))))
}

impl<'g> Model<'g> {
    /// All states, nearest to the start first.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = StateId> + use<> {
        (0..self.nodes.len() as u32).map(StateId)
    }

    /// What holds and what can be played in `state`.
    ///
    /// # Panics
    /// If `state` comes from a larger model.
    pub fn view(&self, state: StateId) -> StateView<'g> {
        let transitions = self.edges(state).iter().map(|&edge| (self.texts(edge), edge.state));
        StateView {
            transitions: transitions.collect(),
            ..self.game.view(&self.states[state.index()])
        }
    }

    pub(crate) fn find(&self, state: &State) -> Option<StateId> {
        self.states.get_index_of(state).map(|index| StateId(index as u32))
    }

    /// Counts states and plays.
    pub fn counts(&self) -> Counts {
        let terminal = self.nodes.iter().filter(|node| node.goals.is_some()).count();
        let mut counts =
            Counts { states: self.nodes.len(), terminal, plays: None, wins: Vec::new() };
        let order = self.acyclic_order();
        if order.len() < self.nodes.len() {
            return counts;
        }
        // By state, the number of paths to it from the start.
        let mut ways = vec![BigUint::ZERO; order.len()];
        let mut plays = BigUint::ZERO;
        ways[0] = 1u8.into();
        counts.wins = vec![BigUint::ZERO; self.game.players.len()];
        for state in order {
            let here = std::mem::take(&mut ways[state.index()]);
            for edge in self.edges(state) {
                ways[edge.state.index()] += &here;
            }
            if let Some(goals) = &self.nodes[state.index()].goals {
                for (wins, own_goals) in counts.wins.iter_mut().zip(goals) {
                    if own_goals.contains(&WIN) {
                        *wins += &here;
                    }
                }
                plays += here;
            }
        }
        Counts { plays: Some(plays), ..counts }
    }

    pub(super) fn edges(&self, state: StateId) -> &[Edge] {
        &self.edges[self.nodes[state.index()].edges.clone()]
    }

    pub(super) fn texts(&self, edge: Edge) -> Vec<&'g str> {
        self.game.move_texts(&self.joints[edge.joint as usize])
    }

    pub(super) fn is_win(&self, state: StateId, role: Role) -> bool {
        self.nodes[state.index()].goals.as_ref().is_some_and(|goals| goals[role.0].contains(&WIN))
    }

    /// The fewest joint moves that lead to `state`.
    pub(super) fn way_to(&self, mut state: StateId) -> Vec<Vec<&'g str>> {
        let mut way = Vec::new();
        while state != StateId::START {
            way.push(self.texts(self.parents[state.index()]));
            state = self.parents[state.index()].state;
        }
        way.reverse();
        way
    }

    /// By state: the moves that lead to it, each with the state that it is made in.
    pub(super) fn predecessors(&self) -> Vec<Vec<Edge>> {
        let mut predecessors = vec![Vec::new(); self.nodes.len()];
        for state in self.states() {
            for edge in self.edges(state) {
                predecessors[edge.state.index()].push(Edge { state, ..*edge });
            }
        }
        predecessors
    }

    /// The states that no cycle leads to, each before those it leads to.
    pub(super) fn acyclic_order(&self) -> Vec<StateId> {
        // Kahn's algorithm.
        let mut in_degree = vec![0u32; self.nodes.len()];
        for edge in &self.edges {
            in_degree[edge.state.index()] += 1;
        }
        let mut order = Vec::new();
        if in_degree[StateId::START.index()] == 0 {
            order.push(StateId::START);
        }
        let mut done = 0;
        while let Some(&state) = order.get(done) {
            done += 1;
            for edge in self.edges(state) {
                in_degree[edge.state.index()] -= 1;
                if in_degree[edge.state.index()] == 0 {
                    order.push(edge.state);
                }
            }
        }
        order
    }
}
