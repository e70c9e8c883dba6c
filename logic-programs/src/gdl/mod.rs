//! Games in the Game Description Language, with the `random` and `sees` of GDL-II.
//!
//! ```
//! use logic_programs::Limits;
//! use logic_programs::gdl::Game;
//!
//! let rules = "role(me)  legal(me,stay)  legal(me,leave)
//!              next(out) <= does(me,leave)
//!              terminal <= true(out)
//!              goal(me,100) <= true(out)";
//! let game = Game::parse(rules, &Limits::default())?;
//! let model = game.explore()?;
//! assert_eq!((model.counts().states, model.counts().plays), (2, None));
//! assert_eq!(model.wins()?.next().transpose()?, Some(vec!["leave"]));
//! # Ok::<(), logic_programs::Error>(())
//! ```

mod checks;
mod decompose;
mod knowledge;
mod model;
mod network;
mod position;
mod question;
mod reader;
mod restrictions;
mod rules;
mod sampling;
mod strategy;
mod typed;
mod unroll;
mod wins;

use rustc_hash::FxHashMap;

pub use checks::Check;
pub use knowledge::{Knowledge, Possibility, Reply};
pub use model::{Counts, Model, StateId, StateView};
pub(crate) use position::State;
pub use strategy::Strategy;

use crate::error::Place;
use crate::ground::{self, Atom, Ground, Status, Style};
use crate::lint::{underived, unmatched};
use crate::syntax::{Expr, Goal, Head, Pattern, Rule, Sign, Variable};
use crate::term::{Signature, Term, Terms};
use crate::{Diagnostic, Error, Limits};
use network::Network;

/// The goal value that counts as a win.
const WIN: i32 = 100;
/// Grounding cannot see where a counter such as `s(s(…))` stops, so it follows fluents this deep.
const FLUENT_DEPTH: u32 = 200;

/// One of a game's roles. It means nothing to another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Role(usize);

impl Role {
    /// Its position among the roles, and so in a joint move.
    pub fn index(self) -> usize {
        self.0
    }
}

struct Fluent {
    text: String,
    now: Atom,
    next: Option<Atom>,
    is_initial: bool,
}

/// A position in `Player::moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Move(u32);

struct MoveAtoms {
    text: String,
    legal: Atom,
    does: Atom,
}

#[derive(Default)]
struct Player {
    name: String,
    moves: Vec<MoveAtoms>,
    goals: Vec<(i32, Atom)>,
    percepts: Vec<(String, Atom)>,
}

/// A checked and grounded game. Terms are written in infix form, as `mark(1,2)`.
pub struct Game {
    players: Vec<Player>,
    fluents: Vec<Fluent>,
    terminal: Option<Atom>,
    /// `next` atoms whose fluents are past [`FLUENT_DEPTH`].
    too_deep: Vec<Atom>,
    has_percepts: bool,
    network: Network,
    warnings: Vec<Diagnostic>,
    limits: Limits,
}

impl Game {
    /// Reads KIF or infix notation, and checks GDL's restrictions. `limits` hold for all later work too.
    pub fn parse(text: &str, limits: &Limits) -> Result<Game, Error> {
        let mut terms = Terms::default();
        let written = rules::translate(&reader::read(text)?, &mut terms)?;
        restrictions::check(&written, &terms)?;
        let place_of = |word: &str| {
            let defines =
                |rule: &&Rule| rule.head.atom().is_some_and(|head| terms.text(head.name) == word);
            written.iter().find(defines).map(|rule| rule.place)
        };
        let start = Place { line: 1, ..Place::default() };
        place_of("role").ok_or_else(|| {
            start.error("a game needs a role, as in `role(player)` or `(role player)`")
        })?;
        let has_percepts = place_of("sees").is_some();
        // Whatever can become true or be played is left open.
        let links = [("true", "init", 1), ("true", "next", 1), ("does", "legal", 2)];
        let links =
            links.map(|(head, body, arity)| (head, body, arity, place_of(body).unwrap_or(start)));
        let given = ["true", "does"].into_iter().zip(1..);
        let given: Vec<_> = given
            .map(|(word, arity)| Signature { name: terms.name(word), negated: false, arity })
            .collect();
        let mut warnings = underived(&written, &given, &[], &terms);
        let mut rules = decompose::decompose(&written, &mut terms);
        for (head, body, arity, place) in links {
            let args = || (0..arity).map(|position| Expr::Variable(Variable(position))).collect();
            let mut pattern =
                |word| Pattern { name: terms.name(word), negated: false, args: args(), place };
            let head = Head::Choice(pattern(head));
            let body = vec![Goal::Atom(Sign::Plain, pattern(body))];
            rules.push(Rule { head, body, variables: vec![None; arity].into(), place });
        }
        let style = Style { deepest_choice: Some(FLUENT_DEPTH), ..Style::default() };
        let (mut ground, _) = ground::ground(&rules, terms, limits, style)?;
        restrictions::check_strata(&written, &ground)?;
        warnings.extend(unmatched(&written, &given, &mut ground, &limits.interrupt)?);
        Ok(Game::from_ground(&ground, has_percepts, warnings, limits.clone()))
    }

    fn from_ground(
        ground: &Ground,
        has_percepts: bool,
        warnings: Vec<Diagnostic>,
        limits: Limits,
    ) -> Game {
        let terms = &ground.terms;
        let derived =
            ground.symbols().filter(|&(atom, _)| ground.status(atom) != Status::Underived);
        let mut all: Vec<_> = derived
            .map(|(atom, id)| ((terms.text(terms.get(id).name), &*terms.get(id).args), atom, id))
            .collect();
        all.retain(|((word, _), ..)| {
            restrictions::KEYWORDS.iter().any(|keyword| keyword.0 == *word)
        });
        let atoms: FxHashMap<(&str, &[Term]), Atom> =
            all.iter().map(|&(key, atom, _)| (key, atom)).collect();
        let show = |term: Term| terms.show(term).to_string();

        let roles: Vec<Term> = all
            .iter()
            .filter(|((word, _), ..)| *word == "role")
            .map(|((_, args), ..)| args[0])
            .collect();
        let mut players: Vec<Player> =
            roles.iter().map(|&role| Player { name: show(role), ..Player::default() }).collect();
        let mut fluents = Vec::new();
        let mut too_deep = Vec::new();
        let mut moves = Vec::new();
        all.sort_by(|a, b| match (a.0.1.last(), b.0.1.last()) {
            (Some(&a), Some(&b)) => terms.listing_order(a, b),
            (a, b) => a.is_some().cmp(&b.is_some()),
        });
        for ((word, args), atom, _) in all {
            let sibling = |word| atoms.get(&(word, args)).copied();
            let player = roles
                .iter()
                .position(|role| Some(role) == args.first())
                .map(|role| &mut players[role]);
            match (word, args, player) {
                ("true", &[fluent], _) => fluents.push(Fluent {
                    text: show(fluent),
                    now: atom,
                    next: sibling("next"),
                    is_initial: sibling("init").is_some(),
                }),
                ("next", _, _) if sibling("true").is_none() => too_deep.push(atom),
                ("does", &[_, action], Some(player)) => {
                    moves.push(atom);
                    player.moves.extend(sibling("legal").map(|legal| MoveAtoms {
                        text: show(action),
                        legal,
                        does: atom,
                    }));
                }
                ("goal", &[_, Term::Number(value)], Some(player)) => {
                    player.goals.push((value, atom))
                }
                ("sees", &[_, percept], Some(player)) => {
                    player.percepts.push((show(percept), atom))
                }
                _ => {}
            }
        }
        let terminal = atoms.get(&("terminal", &[][..])).copied();
        let network = Network::new(ground, moves.into_iter());
        Game { players, fluents, terminal, too_deep, has_percepts, network, warnings, limits }
    }

    /// What looks like a slip: a relation that no rule derives, a fluent or move that never occurs.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The roles with their names, in the order of the description.
    pub fn roles(&self) -> impl ExactSizeIterator<Item = (Role, &str)> {
        self.players.iter().enumerate().map(|(index, player)| (Role(index), player.name.as_str()))
    }

    /// The role with this name, in any letter case.
    pub fn role(&self, name: &str) -> Result<Role, Error> {
        let names = || self.roles().map(|(_, name)| name);
        typed::find(name, names()).map(Role).ok_or_else(|| {
            Error::request(format!("`{name}` is not a role"))
                .advise(format!("the roles are {}", casefile_io::list(names(), "and")))
        })
    }

    /// Whether it has neither `sees` nor the role `random`.
    pub fn is_open_and_certain(&self) -> bool {
        !self.has_percepts && self.players.iter().all(|player| !player.is_chance())
    }

    pub(crate) fn require_open_and_certain(&self) -> Result<(), Error> {
        let refusal =
            || Error::request("a game with `random` or `sees` cannot be solved or played here");
        self.is_open_and_certain().then_some(()).ok_or_else(refusal)
    }

    fn move_texts(&self, joint: &[Move]) -> Vec<&str> {
        self.players.iter().zip(joint).map(|(player, &action)| player.text(action)).collect()
    }

    fn only_player(&self) -> Result<&Player, Error> {
        match &self.players[..] {
            [player] => Ok(player),
            players => Err(Error::request(format!(
                "wins are listed for a game of one player, and this has {} roles",
                players.len()
            ))),
        }
    }
}

impl Player {
    fn text(&self, action: Move) -> &str {
        &self.moves[action.0 as usize].text
    }

    fn is_chance(&self) -> bool {
        self.name == "random"
    }
}
