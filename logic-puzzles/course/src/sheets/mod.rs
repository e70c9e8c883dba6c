//! Sheets of exercises, their keys, and marking the answers.

pub mod checking;
mod file;
pub mod grading;
pub mod handed_in;
pub mod making;
pub mod points;
mod rulings;
pub mod students;
pub mod typed;

use serde::Serialize;

use super::exercises::Exercise;
use super::reply::Reply;
use super::{Deduction, Tree};
use crate::{CommandError, Conventions, Engine, Source};
use points::Points;

/// The most questions that a typed sheet may have.
const MAX_QUESTIONS: usize = 500;

/// A sheet of exercises, or one for each student of a class. It serialises as the questions file
/// that [`Sheet::read`] reads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sheet {
    pub(crate) title: String,
    pub(crate) settings: Settings,
    /// Empty if each student has their own.
    pub(crate) questions: Vec<Question>,
    pub(crate) students: Vec<Student>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub instructions: String,
    /// How the formulas of the answers are read.
    pub conventions: Conventions,
    /// Whether the site tells a student if an answer is right, and gives hints on proofs.
    pub shows_feedback: bool,
    pub shows_hints: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Question {
    pub exercise: Exercise,
    pub points: Points,
    /// What the teacher says before it.
    pub note: String,
}

impl From<Exercise> for Question {
    fn from(exercise: Exercise) -> Question {
        Question { exercise, points: Points::ONE, note: String::new() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Student {
    pub name: String,
    pub questions: Vec<Question>,
}

impl Sheet {
    /// Reads a questions file, or a sheet that a teacher typed.
    pub fn read(source: &Source) -> Result<Sheet, CommandError> {
        Sheet::read_with(source, &Engine::default())
    }

    /// The same, with a way to stop. The engine's notation holds unless the sheet names its own.
    pub fn read_with(source: &Source, engine: &Engine) -> Result<Sheet, CommandError> {
        let is_json = source.text.trim_start_matches(casefile_io::is_blank).starts_with('{');
        if is_json { file::read(source, engine) } else { typed::read(source, engine) }
    }

    /// Each student's own sheet, with a name for its folder. There are none if all have the same.
    pub fn personal_sheets(&self) -> impl Iterator<Item = (String, Sheet)> {
        self.students.iter().map(|student| {
            let title = format!("{}, for {}", self.title, student.name);
            let (settings, questions) = (self.settings.clone(), student.questions.clone());
            (
                students::file_name(&student.name),
                Sheet { title, settings, questions, students: Vec::new() },
            )
        })
    }

    /// Questions that stand for all: those of a class have the same topics and points.
    pub(crate) fn typical_questions(&self) -> &[Question] {
        self.students.first().map_or(&self.questions, |student| &student.questions)
    }

    pub(crate) fn total(&self) -> Points {
        self.typical_questions().iter().map(|question| question.points).sum()
    }
}

/// A right answer to each question of a sheet, with the working.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Key {
    pub(crate) title: String,
    pub(crate) solutions: Vec<Solution>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Solution {
    pub answer: String,
    #[serde(skip)]
    pub shape: Shape,
    pub working: Vec<String>,
}

/// How an answer is set on a page.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Words,
    Formula,
    Deduction(Deduction),
    Tree(Box<Tree>),
}

/// Answers the questions of `sheet`.
pub fn key(sheet: &Sheet, engine: &Engine) -> Result<Reply<Key>, CommandError> {
    let engine = &with_own_solver(engine);
    let mut solutions = Vec::new();
    for Question { exercise, .. } in &sheet.questions {
        engine.interrupt().check()?;
        let deduction = exercise.deduction(engine).map_err(CommandError::limit)?;
        let tree = exercise.tree(engine).map_err(CommandError::limit)?;
        let answer = match deduction.as_ref().and_then(Deduction::text) {
            Some(text) => text,
            None => exercise.answer_with(engine).map_err(CommandError::limit)?,
        };
        let shape = match (deduction, tree, exercise) {
            (Some(deduction), ..) => Shape::Deduction(deduction),
            (_, Some(tree), _) => Shape::Tree(Box::new(tree)),
            (.., Exercise::Rewrite(..) | Exercise::Symbolise(_)) => Shape::Formula,
            _ => Shape::Words,
        };
        solutions.push(Solution {
            answer,
            shape,
            working: exercise.working().map_err(CommandError::limit)?,
        });
    }
    Ok(Reply::new(Key { title: format!("{}: key", sheet.title), solutions }, Vec::new()))
}

/// Marks and keys must not depend on the solver or the seed that a front end chose.
fn with_own_solver(engine: &Engine) -> Engine {
    Engine::default()
        .with_conventions(engine.conventions())
        .with_interrupt(engine.interrupt().clone())
}
