//! Marking on a page. A student's work is written as a file and marked as one, so that the page
//! and `logic grade` cannot disagree.

use std::io::Cursor;

use casefile_io::{CommandError, Engine, Source};
use itertools::Itertools;
use logic_puzzles::course::marking::{
    Grades, HandedIn, Mark, Paper, Platform, Submission, csv, grade, gradebook,
};
use serde::{Deserialize, Serialize};

use crate::editor::{Row, text_form};
use crate::sheets::SheetSource;
use crate::typed::written;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Answer {
    Text { text: String },
    Column { values: Vec<Option<bool>> },
    Proof { rows: Vec<Row> },
}

impl Answer {
    fn text(&self) -> String {
        match self {
            Answer::Text { text } => text.trim_end().to_owned(),
            Answer::Column { values } => {
                values.iter().flatten().map(|&value| if value { "T" } else { "F" }).join(" ")
            }
            Answer::Proof { rows } => text_form(rows).trim_end().to_owned(),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Work {
    sheet: SheetSource,
    name: String,
    answers: Vec<Option<Answer>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkedWork {
    /// What the student hands in.
    file: String,
    /// Only if the sheet shows feedback.
    paper: Option<PaperView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PaperView {
    student: String,
    /// Such as "3 of 5", or why there is none.
    score: String,
    marks: Vec<MarkView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MarkView {
    is_right: bool,
    points: String,
    feedback: String,
    /// The answer, if it is left to the teacher.
    flagged: Option<String>,
}

fn view(paper: &Paper, grades: &Grades) -> PaperView {
    let mark = |mark: &Mark| MarkView {
        is_right: mark.correct,
        points: mark.points.to_string(),
        feedback: mark.feedback.as_deref().unwrap_or("right").to_owned(),
        flagged: mark.flagged.clone(),
    };
    PaperView {
        student: paper.student.clone(),
        score: paper.why_unmarked().unwrap_or_else(|| paper.score_in_words(grades)),
        marks: paper.answers.iter().map(mark).collect(),
    }
}

pub fn mark_answers(work: Work) -> Result<MarkedWork, CommandError> {
    let sheet = work.sheet.own(&work.sheet.whole()?);
    let mut file = format!("Name: {}\n", work.name.trim());
    for number in 1..=sheet.questions.len() {
        let answer = work.answers.get(number - 1).and_then(Option::as_ref);
        file += &format!("\nQ{number}.\n{}\n", answer.map(Answer::text).unwrap_or_default());
    }
    let reply =
        grade(&sheet, [Submission::new(Source::new(work.name, &file))], None, &Engine::default())?;
    let paper = if sheet.settings.shows_feedback { reply.answer().students.first() } else { None };
    Ok(MarkedWork { file, paper: paper.map(|paper| view(paper, reply.answer())) })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Class {
    sheet: SheetSource,
    /// Each file's path and length. Their bytes follow each other.
    files: Vec<(String, usize)>,
    /// A student, a question's number, and whether the answer is right.
    rulings: Vec<(String, usize, bool)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkedClass {
    papers: Vec<PaperView>,
    mistakes: Vec<String>,
    csv: String,
    /// If every file came from there.
    moodle: Option<String>,
    canvas: Option<String>,
}

pub fn mark_class(class: Class, mut bytes: &[u8]) -> Result<MarkedClass, CommandError> {
    let mut handed_in = HandedIn::default();
    for (path, length) in &class.files {
        let content;
        (content, bytes) = bytes.split_at((*length).min(bytes.len()));
        if path.to_lowercase().ends_with(".zip") {
            handed_in.add_zip(path, Cursor::new(content))?;
        } else {
            handed_in.add(path, Ok::<_, String>(content))?;
        }
    }
    let ruling = |(student, number, is_right): &(String, usize, bool)| {
        format!("{student}, Q{number}: {}\n", if *is_right { "right" } else { "wrong" })
    };
    let rulings = Source::new("your rulings", class.rulings.iter().map(ruling).collect::<String>());
    let reply =
        grade(&class.sheet.whole()?, handed_in.submissions(), Some(&rulings), &Engine::default())?;
    let grades = reply.answer();
    Ok(MarkedClass {
        papers: grades.students.iter().map(|paper| view(paper, grades)).collect(),
        mistakes: grades.mistakes.iter().map(ToString::to_string).collect(),
        csv: written(|out| csv(grades, out))?,
        moodle: gradebook(grades, Platform::Moodle).ok(),
        canvas: gradebook(grades, Platform::Canvas).ok(),
    })
}
