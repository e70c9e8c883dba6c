//! The replies of `logic knights` as JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::ask::{Answer, Check, Finding, Verdict};
use super::command::{Draft, Reply};
use super::reading::Reading;
use super::{Puzzle, Role, Solution, Step};

/// A role for each person and a value for each further atom; `None` where it is open.
struct Assignment<'p> {
    puzzle: &'p Puzzle,
    roles: Vec<Option<Role>>,
    values: Vec<Option<bool>>,
}

impl Assignment<'_> {
    fn of<'p>(puzzle: &'p Puzzle, solution: &Solution) -> Assignment<'p> {
        let roles = solution.roles.iter().copied().map(Some).collect();
        Assignment { puzzle, roles, values: solution.atoms.iter().copied().map(Some).collect() }
    }
}

impl Serialize for Assignment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, role) in self.puzzle.people().iter().zip(&self.roles) {
            map.serialize_entry(name, &role.map(|role| standard_name(self.puzzle, role)))?;
        }
        for (name, value) in self.puzzle.atoms().iter().zip(&self.values) {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}

/// Other words for the roles become "knight" and "knave"; those two keep the puzzle's meaning.
fn standard_name(puzzle: &Puzzle, role: Role) -> &'static str {
    let is_flipped =
        puzzle.role_name(Role::Knight) == "knave" || puzzle.role_name(Role::Knave) == "knight";
    match (role, is_flipped) {
        (Role::Spy, _) => "spy",
        (Role::Knight, false) | (Role::Knave, true) => "knight",
        (Role::Knave, false) | (Role::Knight, true) => "knave",
    }
}

/// For each list of cases, its case if it has just one.
fn settled<T: Copy>(possible: &[Vec<T>]) -> Vec<Option<T>> {
    possible.iter().map(|cases| if let [only] = cases[..] { Some(only) } else { None }).collect()
}

#[derive(Serialize)]
struct StatementRecord<'p> {
    speaker: Option<&'p str>,
    text: &'p str,
    /// `None` if it was not understood.
    formula: Option<String>,
}

#[derive(Serialize)]
struct AnswerRecord<'p> {
    question: &'p str,
    #[serde(flatten)]
    finding: FindingRecord<'p>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum FindingRecord<'p> {
    Whether { formula: String, verdict: Verdict, reasoning: Value, examples: Vec<Assignment<'p>> },
    HowMany { counts: &'p [usize] },
    Who { certain: &'p [String], possible: &'p [String] },
}

fn steps(steps: &[Step]) -> Value {
    steps.iter().map(|step| json!({"depth": step.depth, "text": step.text})).collect()
}

fn answer<'p>(puzzle: &'p Puzzle, answer: &'p Answer) -> AnswerRecord<'p> {
    let finding = match &answer.finding {
        Finding::Who { certain, possible } => FindingRecord::Who { certain, possible },
        Finding::HowMany(counts) => FindingRecord::HowMany { counts },
        Finding::Whether { claim, verdict, reasoning, examples } => FindingRecord::Whether {
            formula: claim.to_string(),
            verdict: *verdict,
            reasoning: steps(reasoning),
            examples: examples.iter().map(|solution| Assignment::of(puzzle, solution)).collect(),
        },
    };
    AnswerRecord { question: &answer.question, finding }
}

fn check(Check { claim, verdict, broken, is_broken_together }: &Check) -> Value {
    json!({
        "formula": claim.to_string(),
        "fits": matches!(verdict, Verdict::Follows | Verdict::Open),
        "forced": *verdict == Verdict::Follows,
        "breaks": Vec::from_iter(broken.iter().map(|index| index + 1)),
        "together": is_broken_together,
    })
}

/// The culprits, or where the prize is.
fn sought(puzzle: &Puzzle, names: &[String]) -> Value {
    match names {
        _ if puzzle.scene.deed().is_some() => json!({"culprits": names}),
        [place] => json!({"where": place}),
        _ => json!({"where": names}),
    }
}

/// The fields that say what was understood.
fn understood<M: SerializeMap>(map: &mut M, reading: &Reading) -> Result<(), M::Error> {
    let (puzzle, cast) = (&reading.puzzle, &reading.puzzle.scene.cast);
    let statements =
        puzzle.statements().iter().enumerate().map(|(index, statement)| StatementRecord {
            speaker: statement.speaker.as_deref(),
            text: &statement.text,
            formula: reading.fault_of(index).is_none().then(|| statement.claim.to_string()),
        });
    let sentences = reading.sentences.iter().map(
        |it| json!({"text": it.text, "kind": it.kind, "start": it.span.start, "end": it.span.end}),
    );
    map.serialize_entry("cast", &Vec::from_iter(cast.members().map(|member| cast.name(member))))?;
    map.serialize_entry("statements", &Vec::from_iter(statements))?;
    map.serialize_entry("sentences", &Vec::from_iter(sentences))?;
    map.serialize_entry("readings", &reading.notes)
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, outcome) = (&self.reading.puzzle, &self.outcome);
        let solutions = outcome.solutions.iter().map(|solution| Assignment::of(puzzle, solution));
        let (roles, values) = (settled(&outcome.possible_roles), settled(&outcome.possible_values));
        let answers = self.closing_answers.iter().chain(&self.answers).map(|it| answer(puzzle, it));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solutions", &Vec::from_iter(solutions))?;
        if !puzzle.scene.candidates().is_empty() {
            map.serialize_entry(
                "answers",
                &Vec::from_iter(outcome.answers.iter().map(|it| sought(puzzle, it))),
            )?;
        }
        map.serialize_entry("complete", &outcome.complete)?;
        map.serialize_entry("settled", &Assignment { puzzle, roles, values })?;
        map.serialize_entry("truthful", standard_name(puzzle, Role::Knight))?;
        understood(&mut map, &self.reading)?;
        map.serialize_entry("reasoning", &steps(&self.steps))?;
        map.serialize_entry("questions", &Vec::from_iter(answers))?;
        if let Some(proposed) = &self.check {
            map.serialize_entry("check", &check(proposed))?;
        }
        map.end()
    }
}

impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let gaps = self
            .reading
            .faults
            .iter()
            .map(|it| json!({"cause": it.cause, "start": it.span.start, "end": it.span.end}));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("text", &self.text)?;
        map.serialize_entry("gaps", &Vec::from_iter(gaps))?;
        understood(&mut map, &self.reading)?;
        map.end()
    }
}
