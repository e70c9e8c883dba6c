//! A solved liar puzzle as text.

use std::fmt::{self, Display};

use casefile_io::{count_of, list, printable};

use super::Format;
use crate::liars::command::{PuzzleText, Reply};
use crate::liars::{Outcome, Puzzle, Role};

impl Display for PuzzleText {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Reply { puzzle, outcome, steps } = self;
        let mut lines = statements(puzzle);
        if !steps.is_empty() {
            lines.push("\nReasoning:".to_owned());
            lines.extend(steps.iter().map(|step| "  ".repeat(step.depth + 1) + &step.text));
        }
        match outcome.solutions.len() {
            0 => lines.push("\nNo solution: the puzzle is a paradox.".to_owned()),
            1 if outcome.complete => {
                lines.push("\nOne solution:".to_owned());
                lines.extend(possibilities(puzzle, outcome));
            }
            _ => {
                lines.extend(solutions(puzzle, outcome));
                lines.push("\nOver all solutions:".to_owned());
                lines.extend(possibilities(puzzle, outcome));
            }
        }
        writeln!(out, "{}", printable(&lines.join("\n")))
    }
}

fn statements(puzzle: &Puzzle) -> Vec<String> {
    let knight = puzzle.role_with_article(Role::Knight);
    let mut lines = vec![format!("Statements (in a formula, a name means \"is {knight}\"):")];
    for (number, statement) in (1..).zip(puzzle.statements()) {
        let source = match &statement.speaker {
            Some(name) => format!("{name} claims"),
            None => "fact".to_owned(),
        };
        lines.push(format!("{number:>3}. {}", statement.text));
        lines.push(format!("     {source}: {}", Format::Text.formula(&statement.claim)));
    }
    lines
}

fn solutions(puzzle: &Puzzle, outcome: &Outcome) -> Vec<String> {
    let count = count_of(outcome.solutions.len(), "solution");
    let heading = if outcome.complete {
        format!("\n{count}:")
    } else {
        format!("\nMore than {count}; raise --limit to list the rest:")
    };
    let mut lines = vec![heading];
    for solution in &outcome.solutions {
        let roles = solution.roles.iter().map(|&role| puzzle.role_name(role).to_owned());
        let values = roles.chain(solution.atoms.iter().map(bool::to_string));
        let cells = names(puzzle).zip(values).map(|(name, value)| format!("{name} {value}"));
        lines.push(format!("  {}", Vec::from_iter(cells).join(", ")));
    }
    lines
}

/// What each person and each further atom is, or may be.
fn possibilities(puzzle: &Puzzle, outcome: &Outcome) -> Vec<String> {
    let mut cases: Vec<Vec<String>> = Vec::new();
    for roles in &outcome.possible_roles {
        cases.push(roles.iter().map(|&role| puzzle.role_with_article(role)).collect());
    }
    for values in &outcome.possible_values {
        cases.push(values.iter().map(bool::to_string).collect());
    }
    let lines = names(puzzle).zip(cases).map(|(name, cases)| {
        let verb = if cases.len() == 1 { "is" } else { "may be" };
        format!("  {name} {verb} {}.", list(cases, "or"))
    });
    lines.collect()
}

fn names(puzzle: &Puzzle) -> impl Iterator<Item = &String> {
    puzzle.people().iter().chain(puzzle.atoms())
}
