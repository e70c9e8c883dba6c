//! `grade`: marking a class.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::handed_in::{Account, Submission};
use super::points::Points;
use super::{Question, Sheet, rulings, students, with_own_solver};
use crate::exercises::answers::{Answer, read_answers_to};
use crate::exercises::{Exercise, Judgement};
use crate::input::locate;
use crate::reply::{Note, Reply};
use crate::{CommandError, Conventions, Engine, Source};

/// An answer that is longer, or takes longer to mark, is left to the teacher.
const MAX_ANSWER_BYTES: usize = 20_000;
const TIME_FOR_AN_ANSWER: Duration = Duration::from_secs(1);
/// After this many slow answers, a student's others get little time.
const MOST_SLOW_ANSWERS: usize = 2;
const TIME_AFTER_SLOW_ANSWERS: Duration = Duration::from_millis(100);
const MOST_MISTAKES_LISTED: usize = 10;

/// Whether one answer is right, and if not, why.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Mark {
    pub(crate) correct: bool,
    pub(crate) feedback: Option<String>,
    /// The answer's text, if it is left to the teacher. It has no points until then.
    pub(crate) flagged: Option<String>,
    pub(crate) points: Points,
    pub(crate) out_of: Points,
    /// The same for every answer that is wrong in the same way.
    #[serde(skip)]
    mistake: Option<String>,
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
    pub(crate) students: Vec<Paper>,
    /// Those that several students made, the commonest first.
    pub(crate) mistakes: Vec<CommonMistake>,
}

impl Grades {
    /// Each student whose work could not be marked, and why.
    pub fn unmarked(&self) -> impl Iterator<Item = (&str, &str)> {
        self.students.iter().filter_map(|paper| Some((&*paper.student, paper.error.as_deref()?)))
    }
}

/// One student's marks. With an error, there is no score and no answer.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Paper {
    pub student: String,
    #[serde(skip)]
    pub account: Account,
    pub score: Option<Points>,
    pub answers: Vec<Mark>,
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

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CommonMistake {
    pub question: usize,
    pub students: usize,
    pub mistake: String,
}

impl std::fmt::Display for CommonMistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Q{}, {} students: {}", self.question, self.students, self.mistake)
    }
}

/// Marks each submission in turn. One that cannot be read gets no score, and stops no other.
pub fn grade(
    sheet: &Sheet,
    submissions: impl IntoIterator<Item = Submission>,
    engine: &Engine,
) -> Result<Reply<Grades>, CommandError> {
    grade_with_rulings(sheet, submissions, &Source::new("the rulings", ""), engine)
}

/// The same, but each line of `rulings`, such as `Ada, Q3: right` or `Ben, Q1: 0.5`, replaces a mark.
pub fn grade_with_rulings(
    sheet: &Sheet,
    submissions: impl IntoIterator<Item = Submission>,
    rulings: &Source,
    engine: &Engine,
) -> Result<Reply<Grades>, CommandError> {
    let mut own = with_own_solver(engine);
    if sheet.settings.conventions != Conventions::default() {
        own = own.with_conventions(sheet.settings.conventions);
    }
    let mut students = Vec::new();
    for submission in submissions {
        engine.progress(format!("marking {}", submission.student));
        students.push(mark_paper(sheet, submission, &own)?);
    }
    tell_namesakes_apart(&mut students);
    let questions = sheet.typical_questions().len();
    let mut grades = Grades {
        title: sheet.title.clone(),
        questions,
        points: sheet.typical_questions().iter().map(|question| question.points).collect(),
        out_of: sheet.total(),
        students,
        mistakes: Vec::new(),
    };
    rulings::apply(&rulings.text, &mut grades).map_err(|error| locate(rulings, error))?;
    grades.mistakes = common_mistakes(&grades.students);
    let flagged = grades
        .students
        .iter()
        .flat_map(|paper| &paper.answers)
        .filter(|mark| mark.flagged.is_some())
        .count();
    let notes = (flagged > 0).then(|| {
        let answers = casefile_io::count_of(flagged, "answer");
        Note::warning(format!(
            "{answers} flagged, with no points so far; give your own marks with --rulings"
        ))
    });
    Ok(Reply::new(grades, Vec::from_iter(notes)))
}

fn tell_namesakes_apart(papers: &mut [Paper]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    papers.iter().for_each(|paper| *counts.entry(paper.student.clone()).or_default() += 1);
    for paper in papers {
        if let (2.., Account::Moodle(id) | Account::Canvas(id)) =
            (counts[&paper.student], &paper.account)
        {
            paper.student = format!("{} ({id})", paper.student);
        }
    }
}

fn common_mistakes(papers: &[Paper]) -> Vec<CommonMistake> {
    let mut counts: BTreeMap<(usize, &str), usize> = BTreeMap::new();
    for (mark, question) in papers.iter().flat_map(|paper| paper.answers.iter().zip(1..)) {
        if let Some(mistake) = &mark.mistake {
            *counts.entry((question, mistake)).or_default() += 1;
        }
    }
    let mut shared: Vec<_> = counts.into_iter().filter(|&(_, students)| students > 1).collect();
    shared.sort_by_key(|&(_, students)| Reverse(students));
    let listed = shared.into_iter().take(MOST_MISTAKES_LISTED);
    listed
        .map(|((question, mistake), students)| CommonMistake {
            question,
            students,
            mistake: mistake.to_owned(),
        })
        .collect()
}

/// The questions that were put to the student of `submission`.
fn questions_for<'a>(sheet: &'a Sheet, submission: &Submission) -> Result<&'a [Question], String> {
    if sheet.students.is_empty() {
        return Ok(&sheet.questions);
    }
    let signatures = submission.texts.iter().filter_map(|text| students::signature(text));
    let mut names = [submission.student.as_str()].into_iter().chain(signatures);
    let student = names.find_map(|name| students::find(&sheet.students, name));
    let unknown = "no sheet was made for this name; start the file with `Name:` and the name on the student's sheet";
    student.map(|student| &student.questions[..]).ok_or(unknown.to_owned())
}

/// The answers in all of a student's files, and why some could not be read.
fn gather(
    submission: &Submission,
    questions: &[Question],
) -> Result<(Vec<Answer>, Vec<String>), String> {
    let exercises: Vec<&Exercise> = questions.iter().map(|question| &question.exercise).collect();
    let (mut gathered, mut faults) = (None::<Vec<Answer>>, submission.faults.clone());
    for text in &submission.texts {
        match (read_answers_to(text, &exercises), &mut gathered) {
            (Err(error), _) => faults.push(error.to_string()),
            (Ok(answers), None) => gathered = Some(answers),
            (Ok(answers), Some(earlier)) => {
                earlier.iter_mut().zip(answers).for_each(|(earlier, answer)| earlier.merge(answer))
            }
        }
    }
    gathered.map(|answers| (answers, faults.clone())).ok_or(faults.join("; "))
}

fn mark_paper(
    sheet: &Sheet,
    submission: Submission,
    engine: &Engine,
) -> Result<Paper, CommandError> {
    let read = questions_for(sheet, &submission)
        .and_then(|questions| Ok((questions, gather(&submission, questions)?)));
    let Submission { student, account, .. } = submission;
    let mut paper = Paper { student, account, score: None, answers: Vec::new(), error: None };
    let (questions, (answers, faults)) = match read {
        Ok(read) => read,
        Err(cause) => return Ok(Paper { error: Some(cause), ..paper }),
    };
    let mut slow_answers = 0;
    for ((question, answer), number) in questions.iter().zip(answers).zip(1..) {
        let time = if slow_answers < MOST_SLOW_ANSWERS {
            TIME_FOR_AN_ANSWER
        } else {
            TIME_AFTER_SLOW_ANSWERS
        };
        let timed = engine.clone().with_interrupt(engine.interrupt().clone().with_time_limit(time));
        let judgement = match faults.first() {
            _ if answer.is_repeated => {
                Ok(Judgement::Flagged("the question is answered twice".to_owned()))
            }
            _ if answer.text.len() > MAX_ANSWER_BYTES => {
                Ok(Judgement::Flagged("the answer is too long to mark".to_owned()))
            }
            Some(fault) if answer.text.trim().is_empty() => {
                Ok(Judgement::Flagged(format!("it may be in a file that was not read: {fault}")))
            }
            _ => question.exercise.judge(&answer.text, &timed),
        };
        engine.interrupt().check()?;
        let judgement = match judgement {
            Err(_) if timed.interrupt().check().is_err() => {
                slow_answers += 1;
                Judgement::Flagged("it took too long to mark".to_owned())
            }
            other => other.map_err(|error| {
                CommandError::request(format!("question {number} cannot be marked: {error}"))
            })?,
        };
        let text = answer.shown();
        let mark = Mark::new(judgement, question.points, &text);
        paper.answers.push(Mark { work: Some((question.exercise.clone(), text)), ..mark });
    }
    paper.add_up();
    Ok(paper)
}
