//! The teacher's own marks, for answers that were flagged or that deserve another.

use super::grading::Grades;
use super::points::Points;
use crate::Diagnostic;
use casefile_io::{read_normalised, without_comment};

const FORM: &str =
    "write a student, a question and its mark, as in `Ada Byron, Q3: right`, `wrong` or `1.5`";

/// Applies each line of `text` to `grades`.
pub(super) fn apply(text: &str, grades: &mut Grades) -> Result<(), Diagnostic> {
    read_normalised(text, |text| {
        for line in text.lines().map(without_comment).filter(|line| !line.is_empty()) {
            apply_line(line, grades).map_err(|cause| Diagnostic::new(cause).at(text, line))?;
        }
        Ok(())
    })
}

fn apply_line(line: &str, grades: &mut Grades) -> Result<(), String> {
    let misread = || format!("this is no ruling; {FORM}");
    let (place, ruling) = line.rsplit_once(':').ok_or_else(misread)?;
    let (student, number) = place.rsplit_once(['Q', 'q']).ok_or_else(misread)?;
    let number: usize = number.trim().parse().map_err(|_| misread())?;
    let student = student.trim_end_matches([',', ' ', '\t']);
    let spelling = |name: &str| {
        casefile_io::normalised(name)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase()
    };
    let exact = grades.students.iter().position(|paper| paper.student == student);
    let index = exact.or_else(|| {
        grades.students.iter().position(|paper| spelling(&paper.student) == spelling(student))
    });
    let paper = &mut grades.students
        [index.ok_or("no such student handed anything in; spell the name as the marks do, with any number after it")?];
    paper.flag_if_unread(&grades.points);
    let mark =
        paper.answers.get_mut(number.wrapping_sub(1)).ok_or("this student has no such answer")?;
    let points = match ruling.trim().to_lowercase().as_str() {
        "right" | "correct" => mark.out_of,
        "wrong" => Points::default(),
        number => number.parse().map_err(|_| misread())?,
    };
    if points > mark.out_of {
        return Err(format!("the question is worth only {}", mark.out_of));
    }
    mark.rule(points);
    paper.add_up();
    Ok(())
}
