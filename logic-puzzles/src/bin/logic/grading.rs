//! `logic check` and `logic grade`: their flags, and the files that they read.

use std::fs::File;
use std::path::{Path, PathBuf};

use casefile_io::cli::Failure;
use casefile_io::output::Destination;
use logic_puzzles::course::formulas::normal_forms::Form;
use logic_puzzles::course::marking::{
    CheckRequest, Grades, HandedIn, Platform, Submission, csv, feedback_pages, gradebook,
};
use logic_puzzles::course::{Format, Render};
use logic_puzzles::{Source, course};

use crate::arguments::read_formula;
use crate::context::Context;
use crate::replies::{show, show_with};
use crate::sheets::read_sheet;

/// How far below the folder of answers files are looked for.
const MOST_FOLDER_LEVELS: usize = 4;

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
    /// Mark a file of answers, or a class's folder or zip
    #[command(after_help = "Examples:\n  logic grade week3 handed-in --csv > marks.csv\n  \
        logic grade sheet.txt submissions.zip --gradebook canvas --feedback pages")]
    Grade(Grade),
}

#[derive(clap::Args)]
pub struct Grade {
    /// A typed sheet, the folder that `logic exercises --out` wrote, or its questions.json
    questions: PathBuf,
    /// A file of answers, or a folder or zip of them, as Moodle or Canvas exports it
    answers: PathBuf,
    /// Write a row for each student as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write the CSV that this platform imports
    #[arg(long, value_enum, value_name = "PLATFORM", conflicts_with_all = ["json", "csv"])]
    gradebook: Option<Platform>,
    /// Your own marks, a line for each, such as `Ada, Q3: right` or `Ben, Q1: 0.5`
    #[arg(long, value_name = "FILE")]
    rulings: Option<PathBuf>,
    /// Write a page of feedback for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// How to write those pages
    #[arg(long, value_enum, default_value_t, requires = "feedback")]
    format: Format,
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        match self {
            Command::Check { given, answer, form } => {
                let request = CheckRequest::new(read_formula(&given)?, read_formula(&answer)?);
                let reply =
                    course::marking::check(&request.with_form(form), &context.engine("marking"))?;
                show(&reply, Format::Text, context)
            }
            Command::Grade(grade) => grade.run(context),
        }
    }
}

impl Grade {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let engine = context.engine("marking");
        let sheet = read_sheet(&self.questions, &engine)?;
        let rulings = self.rulings.as_deref().map(Source::read).transpose()?;
        let reply = course::marking::grade(
            &sheet,
            read_submissions(&self.answers)?,
            rulings.as_ref(),
            &engine,
        )?;
        if !self.answers.is_dir()
            && !is_zip(&self.answers)
            && let Some((_, cause)) = reply.answer().unmarked().next()
        {
            return Err(Failure::in_file(&self.answers, cause));
        }
        let gradebook =
            self.gradebook.map(|platform| gradebook(reply.answer(), platform)).transpose()?;
        if let Some(folder) = &self.feedback {
            self.write_feedback(folder, reply.answer())?;
        }
        match gradebook {
            Some(text) => show_with(&reply, context, |_, out| out.write_all(text.as_bytes())),
            None if self.csv => show_with(&reply, context, csv),
            None => show(&reply, Format::Text, context),
        }
    }

    /// Whether a file written into `folder` would later be taken for a student's.
    fn holds_answers(&self, folder: &Path) -> bool {
        let (Ok(folder), Ok(answers)) = (folder.canonicalize(), self.answers.canonicalize()) else {
            return false;
        };
        if answers.is_dir() {
            folder.starts_with(&answers)
        } else {
            !is_zip(&answers) && answers.parent() == Some(&folder)
        }
    }

    fn write_feedback(&self, folder: &Path, grades: &Grades) -> Result<(), Failure> {
        std::fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
        if self.holds_answers(folder) {
            return Err(Failure::in_file(
                folder,
                "the pages would lie among the answers here; choose another folder",
            ));
        }
        let mut pages = Vec::new();
        for (name, page) in feedback_pages(grades) {
            let path = folder.join(format!("{name}.{}", self.format.extension()));
            let is_earlier = |start: &[u8]| page.is_earlier(start, self.format);
            let destination = Destination::check(
                &path,
                "page of feedback",
                &[&self.questions, &self.answers],
                is_earlier,
            )?;
            let mut bytes = Vec::new();
            page.render(self.format, &mut bytes)?;
            pages.push((destination, bytes));
        }
        for (destination, bytes) in pages {
            destination.write(&bytes)?;
        }
        Ok(())
    }
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn read_submissions(path: &Path) -> Result<Vec<Submission>, Failure> {
    let mut handed_in = HandedIn::default();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path == Path::new("-") {
        return Ok(vec![Submission::new(Source::new(name, Source::read(path)?.text))]);
    } else if path.is_dir() {
        add_folder(&mut handed_in, path, &[])?;
    } else if is_zip(path) {
        handed_in
            .add_zip(&name, File::open(path).map_err(|error| Failure::in_file(path, error))?)?;
    } else {
        handed_in.add(name.trim_start_matches('.'), File::open(path))?;
    }
    let submissions = handed_in.submissions();
    if submissions.is_empty() {
        return Err(Failure::in_file(
            path,
            "the folder is empty; it should hold a file for each student",
        ));
    }
    Ok(submissions)
}

/// Adds the files in `folder`, which lies under the folders `above`.
fn add_folder(handed_in: &mut HandedIn, folder: &Path, above: &[&str]) -> Result<(), Failure> {
    for entry in folder.read_dir().map_err(|error| Failure::in_file(folder, error))? {
        let path = entry.map_err(|error| Failure::in_file(folder, error))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let parts = [above, &[&name]].concat();
        if path.is_dir() && parts.len() < MOST_FOLDER_LEVELS && !name.starts_with('.') {
            add_folder(handed_in, &path, &parts)?;
        } else {
            // Opening a pipe would wait for ever.
            let file = if path.is_file() {
                File::open(&path)
            } else {
                Err(std::io::Error::other("this is no file"))
            };
            handed_in.add(&parts.join("/"), file)?;
        }
    }
    Ok(())
}
