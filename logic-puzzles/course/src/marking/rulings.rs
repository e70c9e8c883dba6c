//! The teacher's own marks, for answers that were flagged or that deserve another.

use casefile_io::{Diagnostic, normalised, read_normalised, without_comment};
use itertools::Itertools;

use super::grades::Grades;
use crate::sheets::Points;

const FORM: &str =
    "write a student, a question and its mark, as in `Ada Byron, Q3: right`, `wrong` or `1.5`";

/// Applies each line of `text` to `grades`.
pub(super) fn apply(text: &str, grades: &mut Grades) -> Result<(), Diagnostic> {
    read_normalised(text, |text| {
        for line in text.lines().map(without_comment).filter(|line| !line.is_empty()) {
            apply_line(line, grades).map_err(|error| error.at(text, line))?;
        }
        Ok(())
    })
}

fn apply_line(line: &str, grades: &mut Grades) -> Result<(), Diagnostic> {
    let misread = || Diagnostic::new("this is no ruling").advise(FORM);
    let (place, ruling) = line.rsplit_once(':').ok_or_else(misread)?;
    let (student, number) = place.rsplit_once(['Q', 'q']).ok_or_else(misread)?;
    let number: usize = number.trim().parse().map_err(|_| misread())?;
    let student = student.trim_end_matches([',', ' ', '\t']);
    let spelling = |name: &str| normalised(name).split_whitespace().join(" ").to_lowercase();
    let exact = grades.students.iter().position(|paper| paper.student == student);
    let index = exact.or_else(|| {
        grades.students.iter().position(|paper| spelling(&paper.student) == spelling(student))
    });
    let Some(index) = index else {
        let advice = "spell the name as the marks do, with any number after it";
        return Err(Diagnostic::new("no such student handed anything in").advise(advice));
    };
    let paper = &mut grades.students[index];
    paper.flag_if_unread(&grades.points);
    let Some(mark) = paper.answers.get_mut(number.wrapping_sub(1)) else {
        return Err(Diagnostic::new("this student has no such answer"));
    };
    let points = match ruling.trim().to_lowercase().as_str() {
        "right" | "correct" => mark.out_of,
        "wrong" => Points::default(),
        number => number.parse().map_err(|_| misread())?,
    };
    if points > mark.out_of {
        return Err(Diagnostic::new(format!("the question is worth only {}", mark.out_of)));
    }
    mark.rule(points);
    paper.add_up();
    Ok(())
}
