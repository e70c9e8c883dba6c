//! Sheets of exercises and their keys, as whole pages.

use std::io::{self, Write};

use sat_core::Formula;

use super::Render;
use crate::course::exercises::Exercise;
use crate::course::sheets::Solution;
use crate::course::{Key, Sheet};
use crate::render::Format;

const INSTRUCTIONS: &str = "Start each answer on a new line, with Q and its number: Q1.";

/// Writes `sheet` as the indented JSON that [`Sheet::read`] reads.
pub fn questions_file(sheet: &Sheet, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, sheet)?;
    writeln!(out)
}

impl Render for Sheet {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        write_title(out, format, &self.title)?;
        writeln!(out, "\n{INSTRUCTIONS}")?;
        write_items(out, format, self.exercises.iter().map(|exercise| question(exercise, format)))
    }
}

/// As plain text a key is itself a file of answers, with the working in comments.
impl Render for Key {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        write_title(out, format, &self.title)?;
        write_items(out, format, self.solutions.iter().map(|each| solution(each, format)))
    }
}

fn write_title(out: &mut dyn Write, format: Format, title: &str) -> io::Result<()> {
    let title = format.text(title);
    match format {
        Format::Text => writeln!(out, "{title}"),
        Format::Markdown => writeln!(out, "# {title}"),
        Format::Latex => {
            writeln!(out, "\\documentclass{{article}}\n\\begin{{document}}\n\\section*{{{title}}}")
        }
    }
}

/// Numbers the items, each of which is some lines, and ends the page.
fn write_items(
    out: &mut dyn Write,
    format: Format,
    items: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    for (lines, number) in items.zip(1..) {
        match format {
            Format::Text => writeln!(out, "\nQ{number}. {}", lines.join("\n    "))?,
            Format::Markdown => writeln!(out, "\n**Q{number}.** {}", lines.join("\\\n"))?,
            Format::Latex => writeln!(out, "\n\\paragraph{{Q{number}.}} {}", lines.join("\\\\\n"))?,
        }
    }
    if format == Format::Latex {
        writeln!(out, "\\end{{document}}")?;
    }
    Ok(())
}

fn question(exercise: &Exercise, format: Format) -> Vec<String> {
    let about = |task: &str, formula| vec![format.text(task), format.formula(formula)];
    match exercise {
        Exercise::Table(formula) => {
            let mut atoms = formula.atoms();
            atoms.sort_unstable();
            let task = format!(
                "Make a truth table over {}, from all true down to all false. Give the last column.",
                atoms.join(", ")
            );
            about(&task, formula)
        }
        Exercise::Classify(formula) => {
            about("Is this valid, contingent or unsatisfiable?", formula)
        }
        Exercise::Rewrite(formula, form) => {
            about(&format!("Give an equivalent formula in {form}."), formula)
        }
        Exercise::Entails(premises, goal) => {
            let task = "Does the conclusion follow? Answer \"yes\", or \"no:\" and a countermodel.";
            argument(format, task, premises, goal)
        }
        Exercise::Prove(premises, goal) => {
            let task = "Prove the conclusion by resolution: \
                a numbered clause on each line, with its parents.";
            argument(format, task, premises, goal)
        }
        Exercise::Knights(puzzle) => {
            puzzle.lines().filter(|line| !line.is_empty()).map(|line| format.text(line)).collect()
        }
        Exercise::Clue(game, card) => clue_question(format, game, card),
    }
}

fn argument(format: Format, task: &str, premises: &[Formula], goal: &Formula) -> Vec<String> {
    let mut lines = vec![format.text(task)];
    lines.extend(premises.iter().map(|premise| format!("premise: {}", format.formula(premise))));
    lines.push(format!("conclusion: {}", format.formula(goal)));
    lines
}

fn clue_question(format: Format, game: &str, card: &str) -> Vec<String> {
    let task = format!(
        "One card of each category is in the case file, and each player holds three. \
         Where is the {card}?"
    );
    let mut lines = vec![format.text(&task)];
    let facts = game.lines().filter(|line| !line.starts_with("me "));
    lines.extend(facts.map(|line| format.text(line.trim_start_matches("category "))));
    lines
}

fn solution(solution: &Solution, format: Format) -> Vec<String> {
    let is_typeset = solution.is_formula && format != Format::Text;
    let mut lines = if is_typeset && let Ok(formula) = solution.answer.parse() {
        vec![format.formula(&formula)]
    } else {
        solution.answer.lines().map(|line| format.text(line)).collect()
    };
    let comment = if format == Format::Text { "# " } else { "" };
    lines.extend(solution.working.iter().map(|step| format!("{comment}{}", format.text(step))));
    lines
}
