//! `grade`: marking a class.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use casefile_io::{Advice, CommandError, Conventions, Diagnostic, Engine, Source};

use super::answers::{Answer, read_answers};
use super::grades::{CommonMistake, Grades, Mark, Paper};
use super::handed_in::{Account, Submission};
use super::judge::Judgement;
use super::rulings;
use crate::exercises::Exercise;
use crate::output::reply::Reply;
use crate::sheets::{Question, Sheet, students, with_own_solver};

/// An answer that is longer, or takes longer to mark, is left to the teacher.
const MAX_ANSWER_BYTES: usize = 20_000;
const TIME_FOR_AN_ANSWER: Duration = Duration::from_secs(1);
/// After this many slow answers, a student's others get little time.
const MAX_SLOW_ANSWERS: usize = 2;
const TIME_AFTER_SLOW_ANSWERS: Duration = Duration::from_millis(100);
const MAX_MISTAKES_LISTED: usize = 10;

/// Marks each submission in turn. One that cannot be read gets no score, and stops no other.
/// Each line of `rulings`, such as `Ada, Q3: right` or `Ben, Q1: 0.5`, replaces a mark.
pub fn grade(
    sheet: &Sheet,
    submissions: impl IntoIterator<Item = Submission>,
    rulings: Option<&Source>,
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
    if let Some(source) = rulings {
        rulings::apply(&source.text, &mut grades).map_err(|error| error.in_source(source))?;
    }
    grades.mistakes = common_mistakes(&grades.students);
    let flagged = grades
        .students
        .iter()
        .flat_map(|paper| &paper.answers)
        .filter(|mark| mark.flagged.is_some())
        .count();
    let warnings =
        (flagged > 0).then(|| {
            let answers = casefile_io::count_of(flagged, "answer");
            Diagnostic::new(format!("{answers} flagged, with no points so far"))
                .advise(Advice::set("rulings", "FILE", "gives your own marks"))
        });
    Ok(Reply::new(grades, Vec::from_iter(warnings)))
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
    let listed = shared.into_iter().take(MAX_MISTAKES_LISTED);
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
    let mut gathered = None::<Vec<Answer>>;
    let mut faults = submission.faults.clone();
    for text in &submission.texts {
        match (read_answers(text, &exercises), &mut gathered) {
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
        let time = if slow_answers < MAX_SLOW_ANSWERS {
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
