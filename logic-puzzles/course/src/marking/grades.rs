//! The marks of an answer, a student and a class.

use serde::Serialize;

use super::handed_in::Account;
use super::judge::Judgement;
use crate::exercises::Exercise;
use crate::sheets::Points;

/// Whether one answer is right, and if not, why.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Whether it has all its points.
    pub correct: bool,
    /// Why not, if it has not.
    pub feedback: Option<String>,
    /// The answer's text, if it is left to the teacher. It has no points until then.
    pub flagged: Option<String>,
    /// What it got.
    pub points: Points,
    pub(crate) out_of: Points,
    /// The same for every answer that is wrong in the same way.
    #[serde(skip)]
    pub(super) mistake: Option<String>,
    /// The question as it was put, and the answer as it was written.
    #[serde(skip)]
    pub(crate) work: Option<(Exercise, String)>,
}

impl Mark {
    pub(super) fn new(judgement: Judgement, out_of: Points, text: &str) -> Mark {
        let mark = Mark { out_of, ..Mark::default() };
        match judgement {
            Judgement::Right => Mark { correct: true, points: out_of, ..mark },
            Judgement::Wrong { feedback, mistake } => {
                Mark { feedback: Some(feedback), mistake: Some(mistake), ..mark }
            }
            Judgement::Flagged(why) => {
                Mark { feedback: Some(why), flagged: Some(text.to_owned()), ..mark }
            }
        }
    }

    /// Replaces it by the teacher's own.
    pub(super) fn rule(&mut self, points: Points) {
        let correct = points == self.out_of;
        let feedback =
            (!correct).then(|| format!("your teacher gave this {points} of {}", self.out_of));
        *self = Mark {
            correct,
            feedback,
            points,
            out_of: self.out_of,
            work: self.work.take(),
            ..Mark::default()
        };
    }
}

/// The marks of a class.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grades {
    #[serde(skip)]
    pub(crate) title: String,
    pub(crate) questions: usize,
    /// What each is worth.
    #[serde(skip)]
    pub(super) points: Vec<Points>,
    pub(crate) out_of: Points,
    /// Each student's marks.
    pub students: Vec<Paper>,
    /// Those that several students made, the commonest first.
    pub mistakes: Vec<CommonMistake>,
}

impl Grades {
    /// Each student whose work could not be marked, and why.
    pub fn unmarked(&self) -> impl Iterator<Item = (&str, &str)> {
        self.students.iter().filter_map(|paper| Some((&*paper.student, paper.error.as_deref()?)))
    }
}

/// One student's marks. With an error, there is no score and no answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Paper {
    /// Their name.
    pub student: String,
    #[serde(skip)]
    pub(super) account: Account,
    /// The sum of their points.
    pub score: Option<Points>,
    /// A mark for each question.
    pub answers: Vec<Mark>,
    /// Why their work could not be marked, if it could not.
    pub error: Option<String>,
}

impl Paper {
    /// Leaves every answer of work that could not be read to the teacher.
    pub(super) fn flag_if_unread(&mut self, points: &[Points]) {
        if let Some(cause) = self.error.take() {
            let flagged =
                |&out_of: &Points| Mark::new(Judgement::Flagged(cause.clone()), out_of, "");
            self.answers = points.iter().map(flagged).collect();
        }
    }

    pub(super) fn add_up(&mut self) {
        self.score =
            self.error.is_none().then(|| self.answers.iter().map(|mark| mark.points).sum());
    }
}

/// A mistake that several students made. It displays as one line.
#[derive(Clone, Debug, Serialize)]
pub struct CommonMistake {
    pub(super) question: usize,
    pub(super) students: usize,
    pub(super) mistake: String,
}

impl std::fmt::Display for CommonMistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Q{}, {} students: {}", self.question, self.students, self.mistake)
    }
}
