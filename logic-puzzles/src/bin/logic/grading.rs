//! `logic check` and `logic grade`: their flags, and the files that they read.

use std::path::{Path, PathBuf};

use casefile_io::cli::Failure;
use logic_puzzles::course::{self, CheckRequest, Sheet, Submission};
use logic_puzzles::normal_forms::Form;
use logic_puzzles::render::Format;
use logic_puzzles::{Source, render};

use crate::arguments::read_formula;
use crate::context::Context;
use crate::replies::{show, show_with};
use crate::sheets::QUESTIONS_FILE;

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
        #[arg(long)]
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

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        match self {
            Command::Check { given, answer, form } => {
                let request = CheckRequest::new(read_formula(&given)?, read_formula(&answer)?);
                let reply = course::check(&request.with_form(form), &context.engine("marking"))?;
                show(&reply, Format::Text, context)
            }
            Command::Grade { questions, answers, csv } => grade(&questions, &answers, csv, context),
        }
    }
}

fn grade(
    questions: &Path,
    answers: &Path,
    csv: bool,
    context: &mut Context,
) -> Result<(), Failure> {
    let engine = context.engine("marking");
    let sheet = read_sheet(questions)?;
    let files = files(answers)?;
    let reply = course::grade(&sheet, files.iter().map(|path| read_submission(path)), &engine)?;
    if !answers.is_dir()
        && let Some((_, cause)) = reply.answer().unmarked().next()
    {
        return Err(Failure::in_file(answers, cause));
    }
    if csv {
        show_with(&reply, context, render::course::csv)
    } else {
        show(&reply, Format::Text, context)
    }
}

/// Reads a questions file, given itself or its folder.
fn read_sheet(path: &Path) -> Result<Sheet, Failure> {
    let file = if path.is_dir() { path.join(QUESTIONS_FILE) } else { path.to_owned() };
    Ok(Sheet::read(&Source::read(&file)?)?)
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

fn read_submission(path: &Path) -> Submission {
    let is_txt = path.extension().is_some_and(|extension| extension == "txt");
    let name = if is_txt { path.file_stem() } else { path.file_name() };
    let student = name.unwrap_or_default().to_string_lossy();
    match casefile_io::read_text(path) {
        Ok(text) => Submission::new(Source::new(student, text)),
        Err(cause) => Submission::unreadable(student, cause),
    }
}
