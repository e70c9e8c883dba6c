//! `logic knights`: solve, explain and generate puzzles of knights and knaves.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use casefile_io::cli::Failure;
use casefile_io::{count_of, list, printable};
use clap::builder::PossibleValuesParser;
use logic_puzzles::knights::{self, EXAMPLES, Outcome, Puzzle, Role, Step};
use serde_json::{Map, Value, json};

use crate::context::{Context, read_file};
use logic_puzzles::render::Format;

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("source").required(true),
    after_help = "Examples:\n  echo 'A says, \"B and I are both knaves.\"' | logic knights -\n  \
                  logic knights --generate 4 --seed 7\n  \
                  logic knights --example apprentice | logic knights -"
)]
pub struct Knights {
    /// A puzzle in English or in the formal notation, or - for standard input
    #[arg(group = "source")]
    file: Option<PathBuf>,
    /// Print a worked puzzle
    #[arg(long, group = "source", value_name = "NAME",
          value_parser = PossibleValuesParser::new(EXAMPLES.iter().map(|example| example.0)))]
    example: Option<String>,
    /// Print a new puzzle with N people and exactly one solution
    #[arg(long, group = "source", value_name = "N")]
    generate: Option<usize>,
    /// List at most this many solutions
    #[arg(long, default_value = "4096", value_name = "N")]
    limit: NonZeroUsize,
}

impl Knights {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let Some(path) = &self.file else { return self.print_puzzle(context) };
        let puzzle: Puzzle = read_file(path, str::parse)?;
        let _ = context.progress("solving");
        let outcome = puzzle.solve(context.solver(), self.limit.get())?;
        let steps = puzzle.reasoning(context.solver())?;
        if context.json {
            context.write_json(&as_json(&puzzle, &outcome, &steps))
        } else {
            Ok(writeln!(context, "{}", printable(&report(&puzzle, &outcome, &steps).join("\n")))?)
        }
    }

    fn print_puzzle(&self, context: &mut Context) -> Result<(), Failure> {
        let text = match self.generate {
            Some(people) => {
                knights::generate(people, context.seed.unwrap_or(0)).map_err(Failure::input)?
            }
            None => {
                let chosen =
                    EXAMPLES.iter().filter(|example| Some(example.0) == self.example.as_deref());
                chosen.map(|example| example.1).collect()
            }
        };
        if context.json {
            context.write_json(&json!({ "text": text }))
        } else {
            Ok(write!(context, "{text}")?)
        }
    }
}

/// Other words for the roles become "knight" and "knave"; those two keep the puzzle's meaning.
fn json_role(puzzle: &Puzzle, role: Role) -> &'static str {
    let flipped =
        puzzle.role_name(Role::Knight) == "knave" || puzzle.role_name(Role::Knave) == "knight";
    match role {
        Role::Spy => "spy",
        _ if (role == Role::Knight) != flipped => "knight",
        _ => "knave",
    }
}

fn as_json(puzzle: &Puzzle, outcome: &Outcome, steps: &[Step]) -> Value {
    let object = |roles: Vec<Option<Role>>, values: Vec<Option<bool>>| -> Map<String, Value> {
        let roles = roles.into_iter().map(|role| json!(role.map(|role| json_role(puzzle, role))));
        let names = puzzle.people().iter().chain(puzzle.atoms()).cloned();
        names.zip(roles.chain(values.into_iter().map(Value::from))).collect()
    };
    let solutions = outcome.solutions.iter().map(|solution| {
        object(
            solution.roles.iter().copied().map(Some).collect(),
            solution.atoms.iter().copied().map(Some).collect(),
        )
    });
    let statements = puzzle.statements().iter().map(|statement| {
        json!({ "speaker": statement.speaker, "text": statement.text, "formula": statement.claim.to_string() })
    });
    let reasoning = steps.iter().map(|step| json!({ "depth": step.depth, "text": step.text }));
    json!({
        "solutions": solutions.collect::<Vec<_>>(),
        "complete": outcome.complete,
        "settled": object(settled(&outcome.possible_roles), settled(&outcome.possible_values)),
        "truthful": json_role(puzzle, Role::Knight),
        "statements": statements.collect::<Vec<_>>(),
        "reasoning": reasoning.collect::<Vec<_>>(),
    })
}

fn settled<T: Copy>(possible: &[Vec<T>]) -> Vec<Option<T>> {
    possible.iter().map(|cases| cases.first().copied().filter(|_| cases.len() == 1)).collect()
}

fn report(puzzle: &Puzzle, outcome: &Outcome, steps: &[Step]) -> Vec<String> {
    let knight = puzzle.role_with_article(Role::Knight);
    let mut lines = vec![format!("Statements (in a formula, a name means \"is {knight}\"):")];
    for (statement, number) in puzzle.statements().iter().zip(1..) {
        let source =
            statement.speaker.as_ref().map_or("fact".to_owned(), |name| format!("{name} claims"));
        lines.push(format!("{number:>3}. {}", statement.text));
        lines.push(format!("     {source}: {}", Format::Text.formula(&statement.claim)));
    }
    if !steps.is_empty() {
        lines.push("\nReasoning:".to_owned());
        lines.extend(steps.iter().map(|step| "  ".repeat(step.depth + 1) + &step.text));
    }
    let count = outcome.solutions.len();
    if count == 0 {
        lines.push("\nNo solution: the puzzle is a paradox.".to_owned());
        return lines;
    }
    if count == 1 && outcome.complete {
        lines.push("\nOne solution:".to_owned());
    } else {
        lines.push(match outcome.complete {
            true => format!("\n{count} solutions:"),
            false => format!(
                "\nMore than {}; raise --limit to list the rest:",
                count_of(count, "solution")
            ),
        });
        for solution in &outcome.solutions {
            let roles = solution.roles.iter().map(|&role| puzzle.role_name(role).to_owned());
            let values = roles.chain(solution.atoms.iter().map(bool::to_string));
            let named = puzzle.people().iter().chain(puzzle.atoms()).zip(values);
            let cells: Vec<String> = named.map(|(name, value)| format!("{name} {value}")).collect();
            lines.push(format!("  {}", cells.join(", ")));
        }
        lines.push("\nOver all solutions:".to_owned());
    }
    let roles = outcome
        .possible_roles
        .iter()
        .map(|roles| roles.iter().map(|&role| puzzle.role_with_article(role)).collect());
    let values = outcome
        .possible_values
        .iter()
        .map(|values| values.iter().map(bool::to_string).collect::<Vec<_>>());
    for (name, cases) in puzzle.people().iter().chain(puzzle.atoms()).zip(roles.chain(values)) {
        let verb = if cases.len() == 1 { "is" } else { "may be" };
        lines.push(format!("  {name} {verb} {}.", list(cases, "or")));
    }
    lines
}
