//! What each role knows after some moves.
//!
//! A role knows the rules and how many moves were made, and remembers its own moves and percepts.
//! In a game without `sees`, every role sees every move.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::position::{Position, State};
use super::question::{self, Claim};
use super::{Game, Move, Role, typed};
use crate::Error;

/// Stands for all that a role has seen; equal numbers cannot be told apart.
type View = usize;

/// Plays that no role can tell apart and that end in one state are one world.
#[derive(Clone, PartialEq, Eq, Hash)]
struct World {
    state: State,
    views: Box<[View]>,
}

/// Every play of a given length, and which of them really happened.
pub struct Knowledge<'g> {
    game: &'g Game,
    /// Each with one play that leads to it, as its joint moves in a row.
    worlds: IndexMap<World, Vec<Move>, FxBuildHasher>,
    actual: usize,
    /// By role and move.
    percepts: Vec<Vec<Vec<&'g str>>>,
}

/// A state that a role holds possible.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Possibility<'g> {
    /// Its fluents.
    pub fluents: Vec<&'g str>,
    /// Joint moves that lead to it and fit all that the role has seen.
    pub play: Vec<Vec<&'g str>>,
}

/// The answer to a question.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply<'g> {
    /// The question as it was understood, with brackets.
    pub reading: String,
    /// Yes or no.
    pub holds: bool,
    /// Where a role fails to know something: plays that it holds possible, each with whether
    /// that thing is so after it.
    pub doubts: Vec<(Vec<Vec<&'g str>>, bool)>,
}

impl Game {
    /// What is known at the start: everything.
    pub fn knowledge(&self) -> Knowledge<'_> {
        let start = World { state: self.start(), views: vec![0; self.players.len()].into() };
        let percepts = vec![Vec::new(); self.players.len()];
        Knowledge {
            game: self,
            worlds: IndexMap::from_iter([(start, Vec::new())]),
            actual: 0,
            percepts,
        }
    }
}

impl<'g> Knowledge<'g> {
    /// Plays a joint move: a move for each role in order, or only for those that have a choice.
    pub fn play(&mut self, joint_move: &str) -> Result<(), Error> {
        let game = self.game;
        let played = self.read_joint_move(joint_move)?;
        let mut views = IndexSet::<(View, Move, Vec<u32>), FxBuildHasher>::default();
        let mut worlds = IndexMap::default();
        let mut actual = 0;
        let mut percepts = Vec::new();
        for (number, (world, play)) in self.worlds.iter().enumerate() {
            Position::new(game, &world.state).each_move(|joint, state, position| {
                let own_views = game.players.iter().zip(joint).zip(&world.views).map(
                    |((player, &own), &view)| {
                        if player.is_chance() {
                            return 0;
                        }
                        let seen = player
                            .percepts
                            .iter()
                            .zip(0..)
                            .filter(|(percept, _)| position.holds(percept.1))
                            .map(|(_, index)| index);
                        let seen = if game.has_percepts {
                            seen.collect()
                        } else {
                            joint.iter().map(|chosen| chosen.0).collect()
                        };
                        views.insert_full((view, own, seen)).0
                    },
                );
                let entry = worlds.entry(World { state, views: own_views.collect() });
                let index = entry.index();
                let example = entry.or_insert_with(|| [play, joint].concat());
                if number == self.actual && joint == played {
                    actual = index;
                    *example = [play, joint].concat();
                    let seen = game.players.iter().map(|player| {
                        Vec::from_iter(
                            player
                                .percepts
                                .iter()
                                .filter(|percept| position.holds(percept.1))
                                .map(|percept| percept.0.as_str()),
                        )
                    });
                    percepts = seen.collect();
                }
                match game.limits.states {
                    most if worlds.len() > most => Err(Error::limit(format!(
                        "more than {most} plays of this length must be told apart"
                    ))),
                    _ => Ok(()),
                }
            })?;
        }
        self.percepts.iter_mut().zip(percepts).for_each(|(own, seen)| own.push(seen));
        self.worlds = worlds;
        self.actual = actual;
        Ok(())
    }

    fn read_joint_move(&self, text: &str) -> Result<Vec<Move>, Error> {
        let position = Position::new(self.game, &self.world(self.actual).state);
        let legal = position.legal_moves();
        let players = &self.game.players;
        if legal.iter().any(Vec::is_empty) {
            return Err(Error::request(format!(
                "`{text}` cannot be played: the game is over, or a role has no move"
            )));
        }
        let choosers: Vec<usize> = (0..legal.len()).filter(|&role| legal[role].len() > 1).collect();
        let is_move_of = |role: usize| {
            typed::find(text, legal[role].iter().map(|&option| players[role].text(option)))
                .is_some()
        };
        let mut parts = typed::split_moves(text.trim());
        // A joint move in brackets, as it is printed.
        if let ([only], 2..) = (&parts[..], legal.len()) {
            parts = typed::split_moves(
                only.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(only),
            );
        }
        let pairs: Vec<(usize, &str)> = match choosers[..] {
            [only] if is_move_of(only) => vec![(only, text)],
            [] if (0..legal.len()).any(is_move_of) => Vec::new(),
            _ if parts.len() == legal.len() => parts.into_iter().enumerate().collect(),
            _ if parts.len() == choosers.len() => choosers.into_iter().zip(parts).collect(),
            _ => {
                let names = casefile_io::list(players.iter().map(|player| &player.name), "and");
                let example = self
                    .game
                    .move_texts(&Vec::from_iter(legal.iter().map(|moves| moves[0])))
                    .join(", ");
                return Err(Error::request(format!("`{text}` is not one turn")).advise(format!(
                    "give each turn by itself, with a move for {names}, as in `{example}`"
                )));
            }
        };
        let mut joint: Vec<Move> = legal.iter().map(|moves| moves[0]).collect();
        for (role, part) in pairs {
            let options = || legal[role].iter().map(|&action| players[role].text(action));
            let found = typed::find(part, options()).ok_or_else(|| {
                let name = &players[role].name;
                let options = casefile_io::list(options(), "or");
                Error::request(format!(
                    "{name} cannot play `{}` in `{text}`, only {options}",
                    part.trim()
                ))
            })?;
            joint[role] = legal[role][found];
        }
        Ok(joint)
    }

    fn world(&self, number: usize) -> &World {
        self.worlds.get_index(number).expect("only listed worlds have numbers").0
    }

    fn play_to(&self, world: usize) -> Vec<Vec<&'g str>> {
        self.worlds[world]
            .chunks(self.game.players.len())
            .map(|joint| self.game.move_texts(joint))
            .collect()
    }

    /// The worlds that `role` cannot tell from the actual one, that one first.
    fn possible(&self, role: Role) -> impl Iterator<Item = usize> {
        let view = move |world: usize| self.world(world).views.get(role.0);
        let others = (0..self.worlds.len())
            .filter(move |&world| world != self.actual && view(world) == view(self.actual));
        std::iter::once(self.actual).chain(others)
    }

    /// The fluents that really hold.
    pub fn fluents(&self) -> Vec<&'g str> {
        self.game.fluent_texts(&self.world(self.actual).state)
    }

    /// What `role` saw at each move.
    pub fn percepts(&self, role: Role) -> &[Vec<&'g str>] {
        self.percepts.get(role.0).map_or(&[], Vec::as_slice)
    }

    /// The information set of `role`: the states that it holds possible, the real one first.
    pub fn information_set(&self, role: Role) -> Vec<Possibility<'g>> {
        let mut states = rustc_hash::FxHashSet::default();
        let distinct = self.possible(role).filter(|&world| states.insert(&self.world(world).state));
        distinct
            .map(|world| Possibility {
                fluents: self.game.fluent_texts(&self.world(world).state),
                play: self.play_to(world),
            })
            .collect()
    }

    /// Answers a question such as "does Bob know whether Alice knows p?".
    pub fn ask(&self, question: &str) -> Result<Reply<'g>, Error> {
        let claim = question::parse(question, self.game)?;
        let mut core = &claim;
        while let Claim::Not(negated) = core {
            core = negated;
        }
        let mut doubts = Vec::new();
        if let Claim::Knows { role, whether, what } = core
            && !self.truths(core)[self.actual]
        {
            let truths = self.truths(what);
            for value in [true, false].into_iter().filter(|&value| *whether || !value) {
                let world = self.possible(*role).find(|&world| truths[world] == value);
                doubts.extend(world.map(|world| (self.play_to(world), value)));
            }
        }
        Ok(Reply {
            reading: claim.reading(self.game),
            holds: self.truths(&claim)[self.actual],
            doubts,
        })
    }

    /// By world.
    fn truths(&self, claim: &Claim) -> Vec<bool> {
        let worlds = self.worlds.keys();
        match claim {
            Claim::Fluent(fluent) => worlds.map(|world| world.state.has(*fluent)).collect(),
            Claim::Terminal => {
                worlds.map(|world| Position::new(self.game, &world.state).is_terminal()).collect()
            }
            Claim::Not(negated) => self.truths(negated).into_iter().map(|truth| !truth).collect(),
            Claim::Joined { is_and, parts } => {
                parts.iter().fold(vec![*is_and; worlds.len()], |so_far, part| {
                    let pairs = so_far.into_iter().zip(self.truths(part));
                    pairs.map(|(a, b)| if *is_and { a && b } else { a || b }).collect()
                })
            }
            Claim::Knows { role, whether, what } => {
                let views = || self.worlds.keys().map(|world| world.views[role.0]);
                let mut can_be = vec![[false; 2]; views().max().unwrap_or(0) + 1];
                views()
                    .zip(self.truths(what))
                    .for_each(|(view, truth)| can_be[view][usize::from(truth)] = true);
                views().map(|view| !can_be[view][0] || (*whether && !can_be[view][1])).collect()
            }
        }
    }
}
