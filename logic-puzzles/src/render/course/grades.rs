//! Marks and feedback.

use std::io::{self, Write};

use casefile_io::printable;

use super::Render;
use crate::course::sheets::grading::Paper;
use crate::course::{Grades, Mark};
use crate::render::Format;

/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_SIGNS: [char; 5] = ['=', '+', '-', '@', '\t'];

impl Render for Mark {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match &self.feedback {
            None => writeln!(out, "Right."),
            Some(fault) => writeln!(out, "Wrong: {}.", format.text(fault)),
        }
    }
}

impl Render for Grades {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        for paper in &self.students {
            let score = paper.score.map_or("-".to_owned(), |score| score.to_string());
            writeln!(out, "{}: {score} of {}", format.text(&paper.student), self.questions)?;
            for remark in remarks(paper) {
                writeln!(out, "  {}", format.text(&remark))?;
            }
        }
        Ok(())
    }
}

/// Writes a row for each student: the score, a point for each question, and the feedback.
pub fn csv(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    let mut headings = vec!["student".to_owned(), "score".to_owned()];
    headings.extend((1..=grades.questions).map(|number| format!("Q{number}")));
    headings.push("feedback".to_owned());
    // Written to `out` directly, a closed pipe would come back as an error of the csv crate.
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(headings)?;
    for paper in &grades.students {
        let score = paper.score.map(|score| score.to_string()).unwrap_or_default();
        let point = |index: usize| match paper.answers.get(index) {
            Some(mark) => u8::from(mark.correct).to_string(),
            None => String::new(),
        };
        let mut cells = vec![inert(&paper.student), score];
        cells.extend((0..grades.questions).map(point));
        cells.push(inert(&remarks(paper).join("; ")));
        writer.write_record(cells)?;
    }
    writer.flush()?;
    out.write_all(writer.get_ref())
}

fn inert(text: &str) -> String {
    let quote = if text.starts_with(FORMULA_SIGNS) { "'" } else { "" };
    format!("{quote}{}", printable(text))
}

fn remarks(paper: &Paper) -> Vec<String> {
    if let Some(cause) = &paper.error {
        return vec![format!("not marked: {cause}")];
    }
    let remark =
        |(mark, number): (&Mark, usize)| Some(format!("Q{number}: {}", mark.feedback.as_ref()?));
    paper.answers.iter().zip(1..).filter_map(remark).collect()
}
