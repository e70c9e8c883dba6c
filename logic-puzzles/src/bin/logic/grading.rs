//! `logic check` and `logic grade`.

use std::io::Write;
use std::path::{Path, PathBuf};

use casefile_io::cli::Failure;
use casefile_io::printable;
use logic_puzzles::exercises::{Exercise, mark_formula, read_answers};
use logic_puzzles::normal_forms::Form;
use serde_json::{Value, json};

use crate::context::{Context, read_formula};
use crate::sheets::{form_named, read_questions};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check a student's formula against the one it should mean
    #[command(after_help = "Example:\n  logic check '~(p -> q)' 'p & ~q' --form cnf")]
    Check {
        /// The formula that was given
        #[arg(allow_hyphen_values = true)]
        given: String,
        /// The student's formula
        #[arg(allow_hyphen_values = true)]
        answer: String,
        /// The answer must also be in this form: nnf, cnf or dnf
        #[arg(long, value_parser = form_named)]
        form: Option<Form>,
    },
    /// Mark a file of answers, or a folder with a file for each student
    #[command(after_help = "Example:\n  logic grade week3 handed-in --csv > marks.csv")]
    Grade {
        /// The folder that `logic exercises --out` wrote, or its questions.json
        questions: PathBuf,
        /// A file of answers, or a folder of them
        answers: PathBuf,
        /// Write a row for each student as CSV
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
}

/// One student's work.
struct Paper {
    student: String,
    /// What is wrong with each answer, or why the file could not be read.
    marks: Result<Vec<Option<String>>, String>,
}

impl Paper {
    fn score(&self) -> Option<usize> {
        Some(self.marks.as_ref().ok()?.iter().filter(|fault| fault.is_none()).count())
    }

    fn remarks(&self) -> Vec<String> {
        match &self.marks {
            Ok(marks) => marks
                .iter()
                .zip(1..)
                .filter_map(|(fault, number)| Some(format!("Q{number}: {}", fault.as_ref()?)))
                .collect(),
            Err(cause) => vec![format!("not marked: {cause}")],
        }
    }
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        match self {
            Command::Check { given, answer, form } => {
                match mark_formula(&read_formula(&given)?, &read_formula(&answer)?, form)
                    .map_err(Failure::stopped)?
                {
                    fault if context.json => {
                        context.write_json(&json!({"correct": fault.is_none(), "feedback": fault}))
                    }
                    None => Ok(writeln!(context, "Right.")?),
                    Some(fault) => Ok(writeln!(context, "Wrong: {}.", printable(&fault))?),
                }
            }
            Command::Grade { questions, answers, csv } => {
                let _ = context.progress("marking");
                let exercises = read_questions(&questions)?;
                let papers = files(&answers)?
                    .iter()
                    .map(|path| mark(path, &exercises))
                    .collect::<Result<Vec<_>, _>>()?;
                match &papers[..] {
                    [Paper { marks: Err(cause), .. }] if !answers.is_dir() => {
                        Err(Failure::in_file(&answers, cause))
                    }
                    _ if context.json => context.write_json(&to_json(&papers, exercises.len())),
                    _ if csv => Ok(context
                        .write_all(&to_csv(&papers, exercises.len()).map_err(Failure::input)?)?),
                    _ => papers.iter().try_for_each(|paper| {
                        let score = paper.score().map_or("-".to_owned(), |score| score.to_string());
                        let remarks: String =
                            paper.remarks().iter().map(|remark| format!("\n  {remark}")).collect();
                        Ok(writeln!(
                            context,
                            "{}",
                            printable(&format!(
                                "{}: {score} of {}{remarks}",
                                paper.student,
                                exercises.len()
                            ))
                        )?)
                    }),
                }
            }
        }
    }
}

fn files(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let listed =
        path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.map_err(|error| Failure::in_file(path, error))?;
    files.retain(|file| !file.file_name().unwrap_or_default().to_string_lossy().starts_with('.'));
    files.sort();
    if files.is_empty() {
        Err(Failure::in_file(path, "the folder is empty; it should hold a file for each student"))
    } else {
        Ok(files)
    }
}

/// A file that cannot be read gets no score, and does not stop the others being marked.
fn mark(path: &Path, exercises: &[Exercise]) -> Result<Paper, Failure> {
    let text = casefile_io::read_text(path).map_err(|error| error.to_string());
    let marks = match text
        .and_then(|text| read_answers(&text, exercises.len()).map_err(|error| error.to_string()))
    {
        Err(cause) => Err(cause),
        Ok(answers) => {
            let marked =
                exercises.iter().zip(answers).zip(1..).map(|((exercise, answer), number)| {
                    exercise.mark(&answer).map_err(|error| {
                        Failure::input(format!("question {number} cannot be marked: {error}"))
                    })
                });
            Ok(marked.collect::<Result<_, _>>()?)
        }
    };
    let name = if path.extension().is_some_and(|extension| extension == "txt") {
        path.file_stem()
    } else {
        path.file_name()
    };
    Ok(Paper { student: name.unwrap_or_default().to_string_lossy().into_owned(), marks })
}

fn to_json(papers: &[Paper], questions: usize) -> Value {
    let student = |paper: &Paper| {
        let answers = paper
            .marks
            .iter()
            .flatten()
            .map(|fault| json!({"correct": fault.is_none(), "feedback": fault}));
        json!({"student": paper.student, "score": paper.score(), "answers": Value::from_iter(answers), "error": paper.marks.as_ref().err()})
    };
    json!({"questions": questions, "students": Value::from_iter(papers.iter().map(student))})
}

fn to_csv(papers: &[Paper], questions: usize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    // A spreadsheet would run a cell that starts with one of these signs.
    let inert = |text: &str| {
        format!(
            "{}{}",
            if text.starts_with(['=', '+', '-', '@', '\t']) { "'" } else { "" },
            printable(text)
        )
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let numbers = (1..=questions).map(|number| format!("Q{number}"));
    writer.write_record(
        ["student".to_owned(), "score".to_owned()]
            .into_iter()
            .chain(numbers)
            .chain(["feedback".to_owned()]),
    )?;
    for paper in papers {
        let point = |index: usize| {
            paper
                .marks
                .as_ref()
                .map_or(String::new(), |marks| u8::from(marks[index].is_none()).to_string())
        };
        let start = [
            inert(&paper.student),
            paper.score().map(|score| score.to_string()).unwrap_or_default(),
        ];
        writer.write_record(
            start
                .into_iter()
                .chain((0..questions).map(point))
                .chain([inert(&paper.remarks().join("; "))]),
        )?;
    }
    Ok(writer.into_inner()?)
}
