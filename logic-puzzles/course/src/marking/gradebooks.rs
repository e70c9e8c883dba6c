//! Marks as CSV, for a spreadsheet or a learning platform.

use std::io::{self, Write};

use casefile_io::{CommandError, printable};

use super::grades::{Grades, Paper};
use super::handed_in::Account;
use super::text::remarks;

/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_SIGNS: [char; 5] = ['=', '+', '-', '@', '\t'];

/// A learning platform that imports marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Platform {
    /// An assignment's offline grading worksheet
    Moodle,
    /// The gradebook, with the sheet's title as the assignment
    Canvas,
}

fn score(paper: &Paper) -> String {
    paper.score.map(|score| score.to_string()).unwrap_or_default()
}

fn inert(text: &str) -> String {
    let quote = if text.starts_with(FORMULA_SIGNS) { "'" } else { "" };
    format!("{quote}{}", printable(text))
}

fn table(rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}

fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.to_owned()).collect()
}

/// Writes a row for each student: the score, the points for each question, and the feedback.
pub fn csv(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    let numbers = (1..=grades.questions).map(|number| format!("Q{number}")).collect();
    let headings = [row(&["student", "score"]), numbers, row(&["feedback"])].concat();
    let rows = grades.students.iter().map(|paper| {
        let points = |index: usize| {
            paper.answers.get(index).map(|mark| mark.points.to_string()).unwrap_or_default()
        };
        let points = (0..grades.questions).map(points).collect();
        [vec![inert(&paper.student), score(paper)], points, vec![inert(&remarks(paper))]].concat()
    });
    // Written to `out` directly, a closed pipe would come back as an error of the csv crate.
    out.write_all(&table([headings].into_iter().chain(rows))?)
}

/// The CSV that `platform` imports. Every student's files must have come from it.
pub fn gradebook(grades: &Grades, platform: Platform) -> Result<String, CommandError> {
    let mut rows = match platform {
        Platform::Moodle => vec![row(&[
            "Identifier",
            "Full name",
            "Grade",
            "Last modified (grade)",
            "Feedback comments",
        ])],
        Platform::Canvas => vec![
            row(&[
                "Student",
                "ID",
                "SIS User ID",
                "SIS Login ID",
                "Section",
                &inert(&grades.title),
            ]),
            row(&["    Points Possible", "", "", "", "", &grades.out_of.to_string()]),
        ],
    };
    for paper in &grades.students {
        let name = inert(&paper.student);
        let cells = match (platform, &paper.account) {
            (Platform::Moodle, Account::Moodle(id)) => {
                // Moodle shows the comment as HTML.
                let comment =
                    remarks(paper).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                row(&[&format!("Participant {id}"), &name, &score(paper), "-", &inert(&comment)])
            }
            (Platform::Canvas, Account::Canvas(id)) => row(&[&name, id, "", "", "", &score(paper)]),
            _ => {
                return Err(CommandError::request(format!("{platform:?} would not know {name}")).advise("mark the zip as it was downloaded, since its file names hold the students' numbers"));
            }
        };
        // To Canvas an empty cell means that the mark is to be taken away.
        if paper.score.is_some() || platform == Platform::Moodle {
            rows.push(cells);
        }
    }
    let bytes = table(rows).map_err(CommandError::request)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
