//! The questions file: a sheet as JSON.

use std::str::FromStr;

use casefile_io::list;
use sat_core::Formula;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Sheet;
use crate::course::exercises::{Exercise, Topic};
use crate::course::json::{List, Text};
use crate::course::normal_forms::Form;
use crate::{CommandError, Source};

const VERSION: u64 = 1;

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
            CommandError::request(format!("there is no topic {name:?}; choose from {names}"))
        })
    }
}

#[derive(Default, Serialize)]
struct QuestionRecord<'a> {
    topic: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    premises: Option<Vec<Text<&'a Formula>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<Text<&'a Formula>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    form: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<&'a str>,
}

fn question_record(exercise: &Exercise) -> QuestionRecord<'_> {
    let mut record = QuestionRecord { topic: exercise.topic().name(), ..Default::default() };
    match exercise {
        Exercise::Table(formula) | Exercise::Classify(formula) => {
            record.formula = Some(Text(formula));
        }
        Exercise::Rewrite(formula, form) => {
            record.formula = Some(Text(formula));
            record.form = Some(form.to_string().to_lowercase());
        }
        Exercise::Entails(premises, goal) | Exercise::Prove(premises, goal) => {
            record.premises = Some(premises.iter().map(Text).collect());
            record.formula = Some(Text(goal));
        }
        Exercise::Knights(puzzle) => record.text = Some(puzzle),
        Exercise::Clue(game, card) => {
            record.text = Some(game);
            record.card = Some(card);
        }
    }
    record
}

impl Serialize for Sheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Sheet", 3)?;
        fields.serialize_field("version", &VERSION)?;
        fields.serialize_field("title", &self.title)?;
        fields
            .serialize_field("questions", &List(|| self.exercises.iter().map(question_record)))?;
        fields.end()
    }
}

impl Sheet {
    /// Reads a questions file.
    pub fn read(source: &Source) -> Result<Sheet, CommandError> {
        let refusal = |cause: String| CommandError::Request(format!("{}: {cause}", source.name));
        let file: Value = serde_json::from_str(&source.text).map_err(|error| {
            refusal(format!("{error}; expected the questions.json of `logic exercises --out`"))
        })?;
        let questions = file["questions"].as_array().filter(|_| file["version"] == VERSION);
        let Some(questions) = questions else {
            return Err(refusal(format!(
                "expected \"version\": {VERSION} and a list of \"questions\"; \
                 a later version needs a newer Casefile"
            )));
        };
        let mut exercises = Vec::new();
        for (question, number) in questions.iter().zip(1..) {
            let exercise = read_question(question)
                .map_err(|cause| refusal(format!("question {number}: {cause}")))?;
            exercises.push(exercise);
        }
        let title = file["title"].as_str().unwrap_or_default().to_owned();
        Ok(Sheet { title, exercises })
    }
}

fn read_question(question: &Value) -> Result<Exercise, CommandError> {
    let text = |field: &str| {
        let missing = || CommandError::request(format!("expected text in the field {field:?}"));
        question[field].as_str().ok_or_else(missing)
    };
    let formula = || read_formula(text("formula")?);
    let premises = || read_formulas(&question["premises"]);
    Ok(match text("topic")?.parse()? {
        Topic::Tables => Exercise::Table(formula()?),
        Topic::Classification => Exercise::Classify(formula()?),
        Topic::NormalForms => Exercise::Rewrite(formula()?, text("form")?.parse()?),
        Topic::Entailment => Exercise::Entails(premises()?, formula()?),
        Topic::Resolution => Exercise::Prove(premises()?, formula()?),
        Topic::Knights => Exercise::Knights(text("text")?.to_owned()),
        Topic::Clue => Exercise::Clue(text("text")?.to_owned(), text("card")?.to_owned()),
    })
}

fn read_formula(text: &str) -> Result<Formula, CommandError> {
    text.parse().map_err(|error| CommandError::request(format!("in {text:?}: {error}")))
}

fn read_formulas(premises: &Value) -> Result<Vec<Formula>, CommandError> {
    let texts: Vec<String> = serde_json::from_value(premises.clone())
        .map_err(|_| CommandError::request("expected a list of formulas in \"premises\""))?;
    texts.iter().map(|text| read_formula(text)).collect()
}
