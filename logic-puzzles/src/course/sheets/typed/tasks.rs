//! The tasks that a typed question can set.

use sat_core::Formula;
use sat_core::formula::Syntax;

use super::Defaults;
use super::outline::{Field, FieldName, TypedQuestion, is_key_line};
use crate::TextError;
use crate::course::argument::{Argument, read_parts};
use crate::course::exercises::{Exercise, Symbolisation};
use crate::course::normal_forms::Form;
use crate::course::notation::{doubt, read_formula};
use crate::text::without_comment;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Table,
    Classify,
    Rewrite(Form),
    Entails,
    Counterexample,
    Equivalent,
    Satisfiable,
    Symbolise,
    Deduce,
    Tree,
    Resolution,
    Knights,
    Clue,
}

/// The usual word comes first.
const TASKS: [(&[&str], Task); 15] = [
    (&["table", "truth table", "tables"], Task::Table),
    (&["classify", "classification"], Task::Classify),
    (&["nnf"], Task::Rewrite(Form::Nnf)),
    (&["cnf"], Task::Rewrite(Form::Cnf)),
    (&["dnf"], Task::Rewrite(Form::Dnf)),
    (&["valid", "validity", "entails", "entailment"], Task::Entails),
    (&["counterexample", "countermodel"], Task::Counterexample),
    (&["equivalent", "equivalence"], Task::Equivalent),
    (&["satisfiable", "satisfiability", "jointly satisfiable", "consistent"], Task::Satisfiable),
    (&["symbolise", "symbolize", "translate", "symbolisation", "symbolization"], Task::Symbolise),
    (&["prove", "deduce", "derive", "deduction", "natural deduction"], Task::Deduce),
    (&["tree", "truth tree", "trees", "tableau"], Task::Tree),
    (&["resolution", "prove by resolution"], Task::Resolution),
    (&["knights", "knights and knaves"], Task::Knights),
    (&["clue"], Task::Clue),
];

impl Task {
    /// The task that `words`, in small letters, name.
    pub fn named(words: &str) -> Option<Task> {
        let words = words.trim_end_matches('?').split_whitespace().collect::<Vec<_>>().join(" ");
        TASKS.iter().find(|(names, _)| names.contains(&words.as_str())).map(|(_, task)| *task)
    }
}

pub fn all_task_words() -> impl Iterator<Item = &'static str> {
    TASKS.iter().map(|(names, _)| names[0])
}

/// Reads the atoms of a key, each as `A: what it says`, on their own lines or parted by semicolons.
pub fn key(text: &str, field: &Field, syntax: Syntax) -> Result<Vec<(String, String)>, TextError> {
    let mut key: Vec<(String, String)> = Vec::new();
    let entries = [field.value]
        .into_iter()
        .chain(field.more.iter().copied())
        .flat_map(|line| line.split(';'));
    for entry in entries.map(str::trim).filter(|entry| !entry.is_empty()) {
        let parts = entry.split_once([':', '=']).filter(|_| is_key_line(entry));
        let (name, meaning) = parts.ok_or_else(|| {
            TextError::at(text, entry, "expected an atom, a colon and what it says")
        })?;
        let formula = read_formula(text, name, syntax)?;
        let Some(atom) = formula.as_atom() else {
            return Err(TextError::at(
                text,
                name,
                "this is no atom in the sheet's notation; choose another letter",
            ));
        };
        if key.iter().any(|(other, _)| other == atom) {
            return Err(TextError::at(text, name, "the key has this atom already"));
        }
        key.push((atom.to_owned(), meaning.trim().to_owned()));
    }
    Ok(key)
}

pub(super) fn exercise(
    text: &str,
    question: &TypedQuestion,
    defaults: &Defaults,
) -> Result<Exercise, TextError> {
    let refuse = |cause: &str| TextError::at(text, question.line, cause);
    let values = |name| {
        question.fields.iter().filter(move |field| field.name == name).map(|field| field.value)
    };
    let unwanted = question.fields.iter().find(|field| match field.name {
        FieldName::Answer => question.task != Task::Symbolise,
        FieldName::Card => question.task != Task::Clue,
        _ => false,
    });
    if let Some(field) = unwanted {
        return Err(TextError::at(
            text,
            field.line,
            "this task does not take it; its answer is worked out, so take the line out",
        ));
    }
    let story = || format!("{}\n", question.body.join("\n").trim());
    match question.task {
        Task::Knights => Ok(Exercise::Knights(story())),
        Task::Clue => {
            let card = values(FieldName::Card)
                .next()
                .ok_or_else(|| refuse("no card is asked for; add a line `Card: Rope`"))?;
            Ok(Exercise::Clue(story(), card.to_owned()))
        }
        Task::Symbolise => {
            let answers =
                values(FieldName::Answer).map(|answer| read_formula(text, answer, defaults.syntax));
            let answers: Vec<Formula> = answers.collect::<Result<_, _>>()?;
            if answers.is_empty() || story().trim().is_empty() {
                return Err(refuse(
                    "it needs a sentence and its formula; add a line such as `Answer: A -> B` under it",
                ));
            }
            let sentence = question.body.join(" ").trim().to_owned();
            Ok(Exercise::Symbolise(Symbolisation { sentence, key: defaults.key.clone(), answers }))
        }
        _ => about_formulas(text, question, defaults),
    }
}

fn about_formulas(
    text: &str,
    question: &TypedQuestion,
    defaults: &Defaults,
) -> Result<Exercise, TextError> {
    let refuse = |cause: &str| Err(TextError::at(text, question.line, cause));
    let (mut list, mut conclusion) = (Vec::new(), None);
    for line in question.body.iter().map(|line| without_comment(line)) {
        if line.starts_with("- ") {
            return Err(TextError::at(
                text,
                line,
                "this `-` may be a bullet or a negation; take it out, or write `~`",
            ));
        } else if conclusion.is_some() {
            return Err(TextError::at(
                text,
                line,
                "this follows the conclusion; put a blank line before an instruction",
            ));
        }
        let (formulas, last) = read_parts(line, defaults.syntax)
            .map_err(|error| TextError::at(text, &line[error.span], error.message))?;
        list.extend(formulas);
        conclusion = last;
    }
    if let Some(note) =
        list.iter().chain(&conclusion).find_map(|formula| doubt(formula, defaults.syntax))
    {
        return refuse(&format!(
            "{}; start the sheet with a line such as `Notation: textbook`, or rename it",
            note.subject()
        ));
    }
    let argument = match (&list[..], &conclusion) {
        (premises, Some(goal)) => Some(Argument::new(premises, goal)),
        ([goal], None) => Some(Argument::new(&[], goal)),
        _ => None,
    };
    Ok(match (question.task, &list[..], &conclusion, argument) {
        (Task::Table, [formula], None, _) => Exercise::Table(formula.clone()),
        (Task::Classify, [formula], None, _) => Exercise::Classify(formula.clone()),
        (Task::Rewrite(form), [formula], None, _) => Exercise::Rewrite(formula.clone(), form),
        (Task::Table | Task::Classify | Task::Rewrite(_), ..) => {
            return refuse("this task takes one formula");
        }
        (Task::Equivalent, [first, second], None, _) => {
            Exercise::Equivalent(first.clone(), second.clone())
        }
        (Task::Equivalent, ..) => {
            return refuse("this task takes two formulas; put a comma between them");
        }
        (Task::Satisfiable, [_, ..], None, _) => Exercise::Satisfiable(list),
        (Task::Satisfiable, ..) => {
            return refuse("this task takes formulas with commas between them, and no conclusion");
        }
        (Task::Tree, [_, ..], ..) | (Task::Tree, _, Some(_), _) => Exercise::Tree(list, conclusion),
        (Task::Entails, .., Some(argument)) => {
            Exercise::Entails(argument.premises, argument.conclusion)
        }
        (Task::Counterexample, .., Some(argument)) => {
            Exercise::Counterexample(argument.premises, argument.conclusion)
        }
        (Task::Resolution, .., Some(argument)) => {
            Exercise::Prove(argument.premises, argument.conclusion)
        }
        (Task::Deduce, .., Some(argument)) => {
            Exercise::Deduce(argument.premises, argument.conclusion, defaults.rules)
        }
        _ => return refuse("this task takes an argument; write one such as `A -> B, A |- B`"),
    })
}
