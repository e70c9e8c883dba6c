//! Marks and feedback, for the teacher and for each student.

use std::collections::BTreeSet;
use std::io::{self, Write};

use casefile_io::{Format, count_of};
use itertools::Itertools;

use super::grades::{Grades, Mark, Paper};
use super::handed_in::Account;
use crate::output::Render;
use crate::output::words::write_block;
use crate::sheets::students::file_name;
use crate::sheets::text::{write_item, write_page};

impl Render for Mark {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match (&self.feedback, &self.flagged) {
            (None, _) => writeln!(out, "Right."),
            (Some(why), Some(_)) => writeln!(out, "Left to the teacher: {}.", format.text(why)),
            (Some(fault), None) => {
                writeln!(out, "Wrong: {}.", format.text(fault.trim_end_matches('.')))
            }
        }
    }
}

impl Render for Grades {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        for paper in &self.students {
            writeln!(out, "{}: {}", format.text(&paper.student), paper.score_in_words(self))?;
            if let Some(why) = paper.why_unmarked() {
                writeln!(out, "  {}", format.text(&why))?;
            }
            for (mark, number) in paper.answers.iter().zip(1..) {
                remark(mark, number)
                    .iter()
                    .try_for_each(|remark| writeln!(out, "  {}", format.text(remark)))?;
                let mut flagged = mark.flagged.iter().flat_map(|text| text.lines());
                flagged.try_for_each(|line| {
                    writeln!(out, "      {}", format.text(&format!("> {line}")))
                })?;
            }
        }
        if !self.mistakes.is_empty() {
            writeln!(out, "\nThe commonest mistakes:")?;
        }
        for each in &self.mistakes {
            writeln!(out, "  {}", format.text(&each.to_string()))?;
        }
        Ok(())
    }
}

impl Paper {
    /// Its score among `grades`, as in "3 of 5, and 1 answer flagged".
    pub fn score_in_words(&self, grades: &Grades) -> String {
        let score = self.score.map_or("-".to_owned(), |score| score.to_string());
        match self.answers.iter().filter(|mark| mark.flagged.is_some()).count() {
            0 => format!("{score} of {}", grades.out_of),
            flagged => {
                format!("{score} of {}, and {} flagged", grades.out_of, count_of(flagged, "answer"))
            }
        }
    }

    /// Why it has no score, if it has none.
    pub fn why_unmarked(&self) -> Option<String> {
        self.error.as_ref().map(|cause| format!("not marked: {cause}"))
    }
}

fn remark(mark: &Mark, number: usize) -> Option<String> {
    let flag = if mark.flagged.is_some() { "flagged: " } else { "" };
    Some(format!("Q{number}: {flag}{}", mark.feedback.as_ref()?))
}

/// All the feedback on `paper`, for one cell.
pub(super) fn remarks(paper: &Paper) -> String {
    if let Some(why) = paper.why_unmarked() {
        return why;
    }
    let mut remarks =
        paper.answers.iter().zip(1..).filter_map(|(mark, number)| remark(mark, number));
    remarks.join("; ")
}

/// One student's marks as a page, with each question and what they wrote.
#[derive(Clone, Copy, Debug)]
pub struct FeedbackPage<'a> {
    grades: &'a Grades,
    paper: &'a Paper,
}

/// A page for each student, with a name for its file that no other has. Moodle takes a zip of
/// files so named as feedback.
pub fn feedback_pages(grades: &Grades) -> impl Iterator<Item = (String, FeedbackPage<'_>)> {
    let mut taken = BTreeSet::new();
    grades.students.iter().map(move |paper| {
        let mut name = match &paper.account {
            Account::Moodle(id) => {
                format!("{}_{id}_assignsubmission_file_feedback", file_name(&paper.student))
            }
            _ => file_name(&paper.student),
        };
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        (name, FeedbackPage { grades, paper })
    })
}

const SCORE_LABEL: &str = "Score: ";
const UNMARKED_LABEL: &str = "Not marked: ";

impl FeedbackPage<'_> {
    /// Whether `page` is one of this student's from an earlier marking: a heading that names them,
    /// a blank line, and their score.
    pub fn is_earlier(&self, page: &[u8], format: Format) -> bool {
        let page = String::from_utf8_lossy(page);
        let Some((heading, body)) = page.split_once("\n\n") else { return false };
        heading.contains(&format.text(&format!(": {}", self.paper.student)))
            && (body.starts_with(SCORE_LABEL) || body.starts_with(UNMARKED_LABEL))
    }
}

impl Render for FeedbackPage<'_> {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let FeedbackPage { grades, paper } = *self;
        write_page(out, format, &format!("{}: {}", grades.title, paper.student), |out| {
            match &paper.error {
                Some(cause) => writeln!(out, "\n{UNMARKED_LABEL}{}.", format.text(cause))?,
                None => writeln!(out, "\n{SCORE_LABEL}{}.", paper.score_in_words(grades))?,
            }
            for (mark, number) in paper.answers.iter().zip(1..) {
                let Some((exercise, answer)) = &mark.work else { continue };
                write_item(out, format, number, &exercise.task().written(format))?;
                if !answer.is_empty() {
                    writeln!(out, "\nYou wrote:")?;
                    write_block(
                        out,
                        format,
                        &answer.lines().map(|line| format!("  {line}\n")).collect::<String>(),
                    )?;
                }
                write!(out, "\n{} of {}. ", mark.points, mark.out_of)?;
                mark.render(format, out)?;
            }
            Ok(())
        })
    }
}
