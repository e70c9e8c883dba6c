//! The questions file: a sheet as JSON. Its formulas are always in the plain notation.

use std::str::FromStr;

use casefile_io::list;
use sat_core::Formula;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Number, Value};

use super::points::Points;
use super::{Question, Settings, Sheet, Student, with_own_solver};
use crate::Rules;
use crate::exercises::{Exercise, Symbolisation, Topic};
use crate::normal_forms::Form;
use crate::{CommandError, Conventions, Engine, Source};

/// It has the first seven topics, and no points or settings. A sheet that fits is saved in it.
const FIRST_VERSION: u64 = 1;
const LATEST_VERSION: u64 = 2;

/// Reads `nnf`, `cnf` or `dnf`, in either case.
impl FromStr for Form {
    type Err = CommandError;

    fn from_str(name: &str) -> Result<Form, CommandError> {
        [Form::Nnf, Form::Cnf, Form::Dnf]
            .into_iter()
            .find(|form| form.to_string().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| CommandError::request("expected the form nnf, cnf or dnf"))
    }
}

/// Reads a [`Topic::name`], in either case.
impl FromStr for Topic {
    type Err = CommandError;

    fn from_str(name: &str) -> Result<Topic, CommandError> {
        let name = name.trim();
        let found = Topic::ALL.iter().find(|topic| topic.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let names = list(Topic::ALL.iter().map(|topic| topic.name()), "or");
            CommandError::request(format!("there is no topic {name:?}"))
                .advise(format!("choose from {names}"))
        })
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SettingsRecord {
    #[serde(skip_serializing_if = "is_default")]
    instructions: String,
    #[serde(skip_serializing_if = "is_default")]
    notation: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    feedback: bool,
    #[serde(skip_serializing_if = "is_default")]
    hints: bool,
}

#[derive(Serialize)]
struct SheetRecord<'a> {
    version: u64,
    title: &'a str,
    #[serde(flatten)]
    settings: SettingsRecord,
    questions: Vec<QuestionRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    students: Vec<StudentRecord<'a>>,
}

#[derive(Serialize)]
struct StudentRecord<'a> {
    name: &'a str,
    questions: Vec<QuestionRecord>,
}

#[derive(Default, Serialize)]
struct QuestionRecord {
    topic: &'static str,
    #[serde(skip_serializing_if = "is_default")]
    premises: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    formula: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    formulas: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    form: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    text: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    card: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    key: Option<Vec<(String, String)>>,
    #[serde(skip_serializing_if = "is_default")]
    rules: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    points: Option<Points>,
    #[serde(skip_serializing_if = "is_default")]
    note: String,
}

fn question_record(question: &Question) -> QuestionRecord {
    let texts = |formulas: &[Formula]| Some(formulas.iter().map(Formula::to_string).collect());
    let mut record = QuestionRecord {
        topic: question.exercise.topic().name(),
        points: Some(question.points).filter(|&points| points != Points::ONE),
        note: question.note.clone(),
        ..Default::default()
    };
    match &question.exercise {
        Exercise::Table(formula) | Exercise::Classify(formula) => {
            record.formula = Some(formula.to_string())
        }
        Exercise::Rewrite(formula, form) => {
            record.formula = Some(formula.to_string());
            record.form = Some(form.to_string().to_lowercase());
        }
        Exercise::Entails(premises, goal)
        | Exercise::Prove(premises, goal)
        | Exercise::Counterexample(premises, goal)
        | Exercise::Deduce(premises, goal, _)
        | Exercise::Tree(premises, Some(goal)) => {
            record.premises = texts(premises);
            record.formula = Some(goal.to_string());
        }
        Exercise::Tree(formulas, None) | Exercise::Satisfiable(formulas) => {
            record.formulas = texts(formulas)
        }
        Exercise::Equivalent(first, second) => {
            record.formulas = texts(&[first.clone(), second.clone()])
        }
        Exercise::Symbolise(task) => {
            record.text = Some(task.sentence.clone());
            record.key = Some(task.key.clone());
            record.formulas = texts(&task.answers);
        }
        Exercise::Knights(puzzle) => record.text = Some(puzzle.clone()),
        Exercise::Clue(game, card) => {
            record.text = Some(game.clone());
            record.card = Some(card.clone());
        }
    }
    if let Exercise::Deduce(.., rules) = question.exercise {
        record.rules = (rules != Rules::default()).then(|| rules.to_string());
    }
    record
}

impl Serialize for Sheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let records = |questions: &[Question]| questions.iter().map(question_record).collect();
        let is_plain = |question: &Question| {
            question.exercise.topic().is_default()
                && question.points == Points::ONE
                && question.note.is_empty()
        };
        let fits_first = is_default(&self.settings)
            && self.students.is_empty()
            && self.questions.iter().all(is_plain);
        let settings = SettingsRecord {
            instructions: self.settings.instructions.clone(),
            notation: (!is_default(&self.settings.conventions))
                .then(|| self.settings.conventions.to_string()),
            feedback: self.settings.shows_feedback,
            hints: self.settings.shows_hints,
        };
        let students = self
            .students
            .iter()
            .map(|each| StudentRecord { name: &each.name, questions: records(&each.questions) });
        let record = SheetRecord {
            version: if fits_first { FIRST_VERSION } else { LATEST_VERSION },
            title: &self.title,
            settings,
            questions: records(&self.questions),
            students: students.collect(),
        };
        record.serialize(serializer)
    }
}

pub(super) fn read(source: &Source, engine: &Engine) -> Result<Sheet, CommandError> {
    let refusal = |cause: String| CommandError::request(format!("{}: {cause}", source.name));
    let file: Value = serde_json::from_str(&source.text).map_err(|error| {
        refusal(format!("{error}; expected the questions.json of `logic exercises --out`"))
    })?;
    let version = file["version"]
        .as_u64()
        .filter(|version| (FIRST_VERSION..=LATEST_VERSION).contains(version));
    let Some(version) = version.filter(|_| file["questions"].is_array()) else {
        return Err(refusal(format!(
            "expected a \"version\" up to {LATEST_VERSION} and a list of \"questions\"; \
             a later version needs a newer Casefile"
        )));
    };
    let title = file["title"].as_str().unwrap_or_default().to_owned();
    let settings = Settings { conventions: engine.conventions(), ..Settings::default() };
    let questions = read_questions(&file["questions"], version).map_err(refusal)?;
    let mut sheet = Sheet { title, settings, questions, students: Vec::new() };
    if version > FIRST_VERSION {
        read_later_fields(&file, &mut sheet, engine).map_err(refusal)?;
    }
    Ok(sheet)
}

fn read_later_fields(file: &Value, sheet: &mut Sheet, engine: &Engine) -> Result<(), String> {
    let record = SettingsRecord::deserialize(file).map_err(|error| error.to_string())?;
    let conventions = record
        .notation
        .map(|name| name.parse::<Conventions>())
        .transpose()
        .map_err(|error| error.to_string())?;
    sheet.settings = Settings {
        instructions: record.instructions,
        conventions: conventions.unwrap_or(engine.conventions()),
        shows_feedback: record.feedback,
        shows_hints: record.hints,
    };
    for student in file["students"].as_array().into_iter().flatten() {
        let name = student["name"].as_str().ok_or("each student needs a \"name\"")?.to_owned();
        let questions = read_questions(&student["questions"], LATEST_VERSION)
            .map_err(|cause| format!("{name}: {cause}"))?;
        let points =
            |questions: &[Question]| questions.iter().map(|each| each.points).collect::<Vec<_>>();
        if sheet
            .students
            .first()
            .is_some_and(|first| points(&first.questions) != points(&questions))
        {
            return Err(format!(
                "{name}: every student's questions must be as many, and have the same points"
            ));
        }
        sheet.students.push(Student { name, questions });
    }
    for (question, number) in sheet.questions.iter().zip(1..) {
        question
            .exercise
            .verify(&with_own_solver(engine))
            .map_err(|cause| format!("question {number}: {cause}"))?;
    }
    Ok(())
}

fn read_questions(questions: &Value, version: u64) -> Result<Vec<Question>, String> {
    let read = |(question, number): (&Value, usize)| {
        read_question(question, version).map_err(|cause| format!("question {number}: {cause}"))
    };
    questions.as_array().into_iter().flatten().zip(1..).map(read).collect()
}

fn read_question(record: &Value, version: u64) -> Result<Question, CommandError> {
    let mut question = Question::from(read_exercise(record)?);
    if version > FIRST_VERSION {
        if let Some(points) = field::<Option<Number>>(record, "points", "a number")? {
            question.points = points.to_string().parse().map_err(CommandError::request)?;
        }
        question.note = field::<Option<String>>(record, "note", "text")?.unwrap_or_default();
    }
    Ok(question)
}

fn field<'a, T: Deserialize<'a>>(
    record: &'a Value,
    name: &str,
    expected: &str,
) -> Result<T, CommandError> {
    T::deserialize(&record[name])
        .map_err(|_| CommandError::request(format!("expected {expected} in the field {name:?}")))
}

fn read_exercise(record: &Value) -> Result<Exercise, CommandError> {
    let text = |name: &str| field::<String>(record, name, "text");
    let formula = || read_formula(&text("formula")?);
    let list = |name: &str| -> Result<Vec<Formula>, CommandError> {
        field::<Vec<String>>(record, name, "a list of formulas")?
            .iter()
            .map(|text| read_formula(text))
            .collect()
    };
    Ok(match text("topic")?.parse()? {
        Topic::Tables => Exercise::Table(formula()?),
        Topic::Classification => Exercise::Classify(formula()?),
        Topic::NormalForms => Exercise::Rewrite(formula()?, text("form")?.parse()?),
        Topic::Entailment => Exercise::Entails(list("premises")?, formula()?),
        Topic::Resolution => Exercise::Prove(list("premises")?, formula()?),
        Topic::Knights => Exercise::Knights(text("text")?),
        Topic::Clue => Exercise::Clue(text("text")?, text("card")?),
        Topic::Deduction => {
            let rules =
                field::<Option<String>>(record, "rules", "text")?.map(|rules| rules.parse());
            Exercise::Deduce(list("premises")?, formula()?, rules.transpose()?.unwrap_or_default())
        }
        Topic::Trees if record["formula"].is_null() => Exercise::Tree(list("formulas")?, None),
        Topic::Trees => Exercise::Tree(list("premises")?, Some(formula()?)),
        Topic::Symbolisation => {
            let key = field(record, "key", "a list of atoms, each with its meaning,")?;
            Exercise::Symbolise(Symbolisation {
                sentence: text("text")?,
                key,
                answers: list("formulas")?,
            })
        }
        Topic::Equivalence => match &list("formulas")?[..] {
            [first, second] => Exercise::Equivalent(first.clone(), second.clone()),
            _ => {
                return Err(CommandError::request(
                    "expected two formulas in the field \"formulas\"",
                ));
            }
        },
        Topic::Satisfiability => Exercise::Satisfiable(list("formulas")?),
        Topic::Counterexample => Exercise::Counterexample(list("premises")?, formula()?),
    })
}

fn read_formula(text: &str) -> Result<Formula, CommandError> {
    text.parse().map_err(|error| CommandError::request(format!("in {text:?}: {error}")))
}
