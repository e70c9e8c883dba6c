//! `logic exercises`: sheets, their keys, and the file that `logic grade` reads.

use std::io::Write;
use std::path::{Path, PathBuf};

use casefile_io::cli::{Failure, Source, note};
use clap::builder::PossibleValuesParser;
use logic_puzzles::exercises::{Exercise, Level, Topic};
use logic_puzzles::normal_forms::Form;
use rand::{RngExt, SeedableRng};
use sat_core::Formula;
use serde_json::{Value, json};

use crate::context::Context;
use logic_puzzles::render::Format;

const VERSION: u64 = 1;
const FORMS: [(&str, Form); 3] = [("nnf", Form::Nnf), ("cnf", Form::Cnf), ("dnf", Form::Dnf)];
/// An easy topic has only so many different questions.
const REDRAWS: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  logic exercises --level 2 --seed 7 --out week3")]
pub struct Arguments {
    /// A topic to include; all of them if none is given
    #[arg(long = "topic", value_name = "TOPIC", ignore_case = true, value_parser = PossibleValuesParser::new(Topic::ALL.iter().map(|topic| topic.name())))]
    topics: Vec<String>,
    /// 1 is the easiest, 3 the hardest
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=3))]
    level: u8,
    /// Questions for each topic
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=200))]
    count: u16,
    /// Print the key instead of the sheet
    #[arg(long, conflicts_with = "out")]
    key: bool,
    /// Write the sheet, the key and questions.json into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How to write them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let _ = context.progress("making exercises");
        let (level, seed) = (
            [Level::Easy, Level::Medium, Level::Hard][usize::from(self.level) - 1],
            context.seed.unwrap_or(0),
        );
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
        let is_wanted = |topic: &&Topic| {
            self.topics.is_empty()
                || self.topics.iter().any(|name| name.eq_ignore_ascii_case(topic.name()))
        };
        let mut exercises: Vec<Exercise> = Vec::new();
        for &topic in Topic::ALL
            .iter()
            .filter(is_wanted)
            .flat_map(|topic| std::iter::repeat_n(topic, self.count.into()))
        {
            let fresh = (0..REDRAWS)
                .filter_map(|_| Exercise::generate(topic, level, rng.random()).ok())
                .find(|new| !exercises.contains(new));
            exercises.push(fresh.ok_or_else(|| {
                Failure::stopped(format!(
                    "there are not enough different {} questions; ask for fewer",
                    topic.name()
                ))
            })?);
        }
        let title = format!("Logic exercises, level {}, seed {seed}", self.level);
        let questions = json!({"version": VERSION, "title": title, "questions": Value::from_iter(exercises.iter().map(to_json))});
        let Some(folder) = &self.out else {
            return match context.json {
                true => context.write_json(&questions),
                false => Ok(context
                    .write_all(page(&title, &exercises, self.key, self.format)?.as_bytes())?),
            };
        };
        let extension = ["txt", "md", "tex"][self.format as usize];
        let files = [
            (
                folder.join("sheet").with_extension(extension),
                page(&title, &exercises, false, self.format)?,
            ),
            (
                folder.join("key").with_extension(extension),
                page(&title, &exercises, true, self.format)?,
            ),
            (folder.join("questions.json"), format!("{questions:#}\n")),
        ];
        if let Some((path, _)) = files
            .iter()
            .find(|(path, text)| std::fs::read(path).is_ok_and(|old| old != text.as_bytes()))
        {
            return Err(Failure::in_file(
                path,
                "it holds another sheet; choose a new folder, or delete it",
            ));
        }
        std::fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
        for (path, text) in &files {
            std::fs::write(path, text).map_err(|error| Failure::in_file(path, error))?;
            note(&format!("wrote {}", path.display()));
        }
        if context.json { context.write_json(&questions) } else { Ok(()) }
    }
}

/// The question's paragraphs.
fn question(exercise: &Exercise, format: Format) -> Vec<String> {
    let text = |text: &str| format.text(text);
    let argument = |task: &str, premises: &[Formula], goal: &Formula| {
        let premises =
            premises.iter().map(|premise| format!("premise: {}", format.formula(premise)));
        [text(task)]
            .into_iter()
            .chain(premises)
            .chain([format!("conclusion: {}", format.formula(goal))])
            .collect()
    };
    match exercise {
        Exercise::Table(formula) => {
            let mut atoms = formula.atoms();
            atoms.sort_unstable();
            let task = format!(
                "Make a truth table over {}, from all true down to all false. Give the last column.",
                atoms.join(", ")
            );
            vec![text(&task), format.formula(formula)]
        }
        Exercise::Classify(formula) => {
            vec![text("Is this valid, contingent or unsatisfiable?"), format.formula(formula)]
        }
        Exercise::Rewrite(formula, form) => vec![
            text(&format!("Give an equivalent formula in {}.", form_name(*form).to_uppercase())),
            format.formula(formula),
        ],
        Exercise::Entails(premises, goal) => argument(
            "Does the conclusion follow? Answer \"yes\", or \"no:\" and a countermodel.",
            premises,
            goal,
        ),
        Exercise::Prove(premises, goal) => argument(
            "Prove the conclusion by resolution: a numbered clause on each line, with its parents.",
            premises,
            goal,
        ),
        Exercise::Knights(puzzle) => {
            puzzle.lines().filter(|line| !line.is_empty()).map(text).collect()
        }
        Exercise::Clue(game, card) => {
            let task = format!(
                "One card of each category is in the case file, and each player holds three. Where is the {card}?"
            );
            [task.as_str()]
                .into_iter()
                .chain(
                    game.lines()
                        .filter(|line| !line.starts_with("me "))
                        .map(|line| line.trim_start_matches("category ")),
                )
                .map(text)
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The key as plain text is itself a file of answers, with the working in comments.
fn solution(exercise: &Exercise, format: Format) -> Result<Vec<String>, Failure> {
    let (answer, working) = (
        exercise.answer().map_err(Failure::stopped)?,
        exercise.working().map_err(Failure::stopped)?,
    );
    if let (Exercise::Rewrite(..), Ok(formula), false) =
        (exercise, answer.parse(), format == Format::Text)
    {
        return Ok([format.formula(&formula)]
            .into_iter()
            .chain(working.iter().map(|step| format.text(step)))
            .collect());
    }
    let mark = if format == Format::Text { "# " } else { "" };
    Ok(answer
        .lines()
        .map(str::to_owned)
        .chain(working.iter().map(|step| format!("{mark}{step}")))
        .map(|line| format.text(&line))
        .collect())
}

fn page(title: &str, exercises: &[Exercise], key: bool, format: Format) -> Result<String, Failure> {
    let title = if key { format!("{title}: key") } else { title.to_owned() };
    let mut page = match format {
        Format::Text => format!("{title}\n"),
        Format::Markdown => format!("# {title}\n"),
        Format::Latex => {
            format!("\\documentclass{{article}}\n\\begin{{document}}\n\\section*{{{title}}}\n")
        }
    };
    if !key {
        page += "\nStart each answer on a new line, with Q and its number: Q1.\n";
    }
    for (exercise, number) in exercises.iter().zip(1..) {
        let lines = if key { solution(exercise, format)? } else { question(exercise, format) };
        page += &match format {
            Format::Text => format!("\nQ{number}. {}\n", lines.join("\n    ")),
            Format::Markdown => format!("\n**Q{number}.** {}\n", lines.join("\\\n")),
            Format::Latex => format!("\n\\paragraph{{Q{number}.}} {}\n", lines.join("\\\\\n")),
        };
    }
    Ok(page + if format == Format::Latex { "\\end{document}\n" } else { "" })
}

fn form_name(form: Form) -> &'static str {
    FORMS.iter().find(|named| named.1 == form).map_or("", |named| named.0)
}

fn to_json(exercise: &Exercise) -> Value {
    let topic = exercise.topic().name();
    match exercise {
        Exercise::Table(formula) | Exercise::Classify(formula) => {
            json!({"topic": topic, "formula": formula.to_string()})
        }
        Exercise::Rewrite(formula, form) => {
            json!({"topic": topic, "formula": formula.to_string(), "form": form_name(*form)})
        }
        Exercise::Entails(premises, goal) | Exercise::Prove(premises, goal) => {
            json!({"topic": topic, "premises": Value::from_iter(premises.iter().map(Formula::to_string)), "formula": goal.to_string()})
        }
        Exercise::Knights(text) => json!({"topic": topic, "text": text}),
        Exercise::Clue(game, card) => json!({"topic": topic, "text": game, "card": card}),
        _ => Value::Null,
    }
}

fn from_json(question: &Value) -> Result<Exercise, String> {
    let text = |field: &str| {
        question[field].as_str().ok_or(format!("expected text in the field {field:?}"))
    };
    let parse =
        |text: &str| text.parse::<Formula>().map_err(|error| format!("in {text:?}: {error}"));
    let formula = || parse(text("formula")?);
    let premises = || -> Result<Vec<Formula>, String> {
        let listed: Vec<String> = serde_json::from_value(question["premises"].clone())
            .or(Err("expected a list of formulas in \"premises\""))?;
        listed.iter().map(|premise| parse(premise)).collect()
    };
    let name = text("topic")?.trim();
    Ok(match Topic::ALL.iter().find(|topic| topic.name().eq_ignore_ascii_case(name)) {
        Some(Topic::Tables) => Exercise::Table(formula()?),
        Some(Topic::Classification) => Exercise::Classify(formula()?),
        Some(Topic::NormalForms) => Exercise::Rewrite(formula()?, form_named(text("form")?)?),
        Some(Topic::Entailment) => Exercise::Entails(premises()?, formula()?),
        Some(Topic::Resolution) => Exercise::Prove(premises()?, formula()?),
        Some(Topic::Knights) => Exercise::Knights(text("text")?.to_owned()),
        Some(Topic::Clue) => Exercise::Clue(text("text")?.to_owned(), text("card")?.to_owned()),
        _ => {
            return Err(format!(
                "there is no topic {name:?}; choose from {}",
                casefile_io::list(Topic::ALL.iter().map(|topic| topic.name()), "or")
            ));
        }
    })
}

pub fn form_named(name: &str) -> Result<Form, String> {
    let found = FORMS.iter().find(|named| named.0.eq_ignore_ascii_case(name.trim()));
    found.map(|named| named.1).ok_or_else(|| "expected the form nnf, cnf or dnf".to_owned())
}

/// Reads a questions.json, given itself or its folder.
pub fn read_questions(path: &Path) -> Result<Vec<Exercise>, Failure> {
    let path = &if path.is_dir() { path.join("questions.json") } else { path.to_owned() };
    let file: Value = serde_json::from_str(&Source::read(path)?.text).map_err(|error| {
        Failure::in_file(
            path,
            format!("{error}; expected the questions.json of `logic exercises --out`"),
        )
    })?;
    let Some(questions) = file["questions"].as_array().filter(|_| file["version"] == VERSION)
    else {
        return Err(Failure::in_file(
            path,
            format!(
                "expected \"version\": {VERSION} and a list of \"questions\"; a later version needs a newer Casefile"
            ),
        ));
    };
    let read = |(question, number): (&Value, usize)| {
        from_json(question)
            .map_err(|cause| Failure::in_file(path, format!("question {number}: {cause}")))
    };
    questions.iter().zip(1..).map(read).collect()
}
