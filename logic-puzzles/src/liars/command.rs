//! What `logic knights` does, for any front end. A reply serialises to the command's JSON, and
//! displays as its text.

use std::num::NonZeroUsize;

use casefile_io::{CommandError, Engine, Source, list};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{EXAMPLES, Outcome, Puzzle, Role, Solution, Step};
use crate::TextError;

/// A puzzle to solve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// In English or in the formal notation.
    pub puzzle: Source,
    /// List at most this many solutions.
    pub limit: NonZeroUsize,
}

impl Request {
    /// How many solutions are listed, unless a request says otherwise.
    pub const DEFAULT_LIMIT: NonZeroUsize = NonZeroUsize::new(4096).unwrap();

    /// A request with the default limit.
    pub fn new(puzzle: Source) -> Request {
        Request { puzzle, limit: Request::DEFAULT_LIMIT }
    }
}

/// How a puzzle was read, its solutions, and the reasoning.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(crate) puzzle: Puzzle,
    pub(crate) outcome: Outcome,
    pub(crate) steps: Vec<Step>,
}

/// Reads, solves and explains a puzzle.
pub fn solve(request: &Request, engine: &Engine) -> Result<Reply, CommandError> {
    let source = &request.puzzle;
    let puzzle: Puzzle =
        source.text.parse().map_err(|error: TextError| source.locate(error.span, error.message))?;
    engine.progress("solving");
    let outcome = puzzle.solve(engine.solver(), request.limit.get())?;
    let steps = puzzle.reasoning(engine.solver())?;
    Ok(Reply { puzzle, outcome, steps })
}

/// A puzzle to solve by hand, or to give to [`solve`].
#[derive(Clone, Debug, Serialize)]
pub struct PuzzleText {
    pub(crate) text: String,
}

/// A new puzzle with exactly one solution, made from the engine's seed.
pub fn generate(people: usize, engine: &Engine) -> Result<PuzzleText, CommandError> {
    let text = super::generate(people, engine.seed().unwrap_or(0));
    Ok(PuzzleText { text: text.map_err(CommandError::request)? })
}

/// The one of [`EXAMPLES`] that is called `name`.
pub fn example(name: &str) -> Result<PuzzleText, CommandError> {
    let Some((_, text)) = EXAMPLES.iter().find(|(known, _)| *known == name) else {
        let names = list(EXAMPLES.iter().map(|(known, _)| known), "and");
        let cause = format!("there is no example `{name}`; there are {names}");
        return Err(CommandError::Request(cause));
    };
    Ok(PuzzleText { text: (*text).to_owned() })
}

/// A role for each person and a value for each further atom; `None` where it is open.
struct Assignment<'p> {
    puzzle: &'p Puzzle,
    roles: Vec<Option<Role>>,
    values: Vec<Option<bool>>,
}

impl Serialize for Assignment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, role) in self.puzzle.people().iter().zip(&self.roles) {
            map.serialize_entry(name, &role.map(|role| standard_name(self.puzzle, role)))?;
        }
        for (name, value) in self.puzzle.atoms().iter().zip(&self.values) {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}

/// Other words for the roles become "knight" and "knave"; those two keep the puzzle's meaning.
fn standard_name(puzzle: &Puzzle, role: Role) -> &'static str {
    let is_flipped =
        puzzle.role_name(Role::Knight) == "knave" || puzzle.role_name(Role::Knave) == "knight";
    match (role, is_flipped) {
        (Role::Spy, _) => "spy",
        (Role::Knight, false) | (Role::Knave, true) => "knight",
        (Role::Knave, false) | (Role::Knight, true) => "knave",
    }
}

/// For each list of cases, its case if it has just one.
fn settled<T: Copy>(possible: &[Vec<T>]) -> Vec<Option<T>> {
    possible.iter().map(|cases| if let [only] = cases[..] { Some(only) } else { None }).collect()
}

#[derive(Serialize)]
struct StatementRecord<'p> {
    speaker: Option<&'p str>,
    text: &'p str,
    formula: String,
}

#[derive(Serialize)]
struct StepRecord<'p> {
    depth: usize,
    text: &'p str,
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Reply { puzzle, outcome, steps } = self;
        let solutions = outcome.solutions.iter().map(|Solution { roles, atoms }| Assignment {
            puzzle,
            roles: roles.iter().copied().map(Some).collect(),
            values: atoms.iter().copied().map(Some).collect(),
        });
        let settled = Assignment {
            puzzle,
            roles: settled(&outcome.possible_roles),
            values: settled(&outcome.possible_values),
        };
        let statements = puzzle.statements().iter().map(|statement| StatementRecord {
            speaker: statement.speaker.as_deref(),
            text: &statement.text,
            formula: statement.claim.to_string(),
        });
        let reasoning = steps.iter().map(|step| StepRecord { depth: step.depth, text: &step.text });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solutions", &Vec::from_iter(solutions))?;
        map.serialize_entry("complete", &outcome.complete)?;
        map.serialize_entry("settled", &settled)?;
        map.serialize_entry("truthful", standard_name(puzzle, Role::Knight))?;
        map.serialize_entry("statements", &Vec::from_iter(statements))?;
        map.serialize_entry("reasoning", &Vec::from_iter(reasoning))?;
        map.end()
    }
}
