//! `sat`, `valid`, `equiv`, `entails`, `count` and `settle`.

use std::io::Write;

use casefile_io::cli::{Failure, note};
use casefile_io::nearest;
use logic_puzzles::questions::{self, Entailment, count_models, entailment, find_model};
use sat_core::{Formula, Unknown};
use serde_json::{Value, json};

use super::arguments::{Base, Subject};
use super::wording::{atom, values, values_json, write_premises, write_reading};
use crate::context::Context;

pub fn sat(formula: &Formula, context: &mut Context) -> Result<(), Failure> {
    let model = find_model(formula, context.solver())?;
    if context.json {
        let (satisfiable, model) = (model.is_some(), model.as_ref().map(values_json));
        return context.write_json(&json!({"satisfiable": satisfiable, "model": model}));
    }
    write_reading(context, formula)?;
    Ok(match model {
        Some(model) => writeln!(context, "Satisfiable.\nModel: {}", values(&model)),
        None => writeln!(context, "Unsatisfiable: it is false under every assignment."),
    }?)
}

pub fn valid(formula: &Formula, context: &mut Context) -> Result<(), Failure> {
    let model = find_model(&!formula, context.solver())?;
    if context.json {
        let (valid, model) = (model.is_none(), model.as_ref().map(values_json));
        return context.write_json(&json!({"valid": valid, "countermodel": model}));
    }
    write_reading(context, formula)?;
    Ok(match model {
        Some(model) => writeln!(context, "Not valid.\nCountermodel: {}", values(&model)),
        None => writeln!(context, "Valid: it is true under every assignment."),
    }?)
}

pub fn equiv(first: &Formula, second: &Formula, context: &mut Context) -> Result<(), Failure> {
    let model = find_model(&(first ^ second), context.solver())?;
    if context.json {
        let (equivalent, model) = (model.is_none(), model.as_ref().map(values_json));
        return context.write_json(&json!({"equivalent": equivalent, "countermodel": model}));
    }
    write_reading(context, first)?;
    write_reading(context, second)?;
    let Some(model) = model else {
        return Ok(writeln!(context, "Equivalent: they agree under every assignment.")?);
    };
    let value = model.satisfies(first);
    writeln!(context, "Not equivalent.\nCountermodel: {}", values(&model))?;
    Ok(writeln!(context, "There the first is {value} and the second is {}.", !value)?)
}

/// Points out atoms of `question` that no premise has, which are often slips.
pub fn note_new_atoms(base: &Base, question: &Formula) {
    const MOST_NOTES: usize = 3;
    let all = base.conjunction();
    let known: std::collections::BTreeSet<&str> = all.atoms().into_iter().collect();
    let new = question.atoms().into_iter().filter(|name| !known.contains(name));
    for name in new.take(MOST_NOTES) {
        let guess = nearest(name, known.iter().copied()).first().map(|guess| atom(guess));
        let hint = guess.map(|guess| format!("; did you mean {guess}?")).unwrap_or_default();
        note(&format!("note: no premise mentions {}{hint}", atom(name)));
    }
}

pub fn write_conflict(out: &mut dyn Write, base: &Base, indices: &[usize]) -> Result<(), Failure> {
    writeln!(out, "The premises are inconsistent, so everything follows. No model satisfies:")?;
    Ok(write_premises(out, base, indices)?)
}

pub fn entails(base: &Base, conclusion: &Formula, context: &mut Context) -> Result<(), Failure> {
    let answer = entailment(&base.formulas, conclusion, context.solver())?;
    if context.json {
        let (model, lines) = match &answer {
            Entailment::Countermodel(model) => (Some(values_json(model)), None),
            Entailment::Follows(needed) | Entailment::Inconsistent(needed) => {
                (None, Some(base.numbers_of(needed)))
            }
        };
        return context.write_json(&json!({
            "entailed": model.is_none(),
            "countermodel": model,
            "consistent": !matches!(answer, Entailment::Inconsistent(_)),
            "premises": lines,
        }));
    }
    write_reading(context, conclusion)?;
    match answer {
        Entailment::Follows(needed) if needed.is_empty() => {
            writeln!(context, "Entailed: it is valid, and needs no premise.")?;
        }
        Entailment::Follows(needed) => {
            writeln!(context, "Entailed. It follows from these, and none is spare:")?;
            write_premises(context, base, &needed)?;
        }
        Entailment::Inconsistent(conflict) => {
            write!(context, "Entailed. ")?;
            write_conflict(context, base, &conflict)?;
        }
        Entailment::Countermodel(model) => {
            writeln!(context, "Not entailed: the premises can be true while it is false.")?;
            writeln!(context, "Countermodel: {}", values(&model))?;
            context.flush()?;
            note_new_atoms(base, conclusion);
        }
    }
    Ok(())
}

pub fn count(subject: &Subject, context: &mut Context) -> Result<(), Failure> {
    let formula = subject.read()?;
    let count = count_models(&formula, &context.interrupt)?;
    let atoms = formula.atoms().len();
    if context.json {
        return context.write_json(&json!({"count": count.to_string(), "atoms": atoms}));
    }
    if subject.is_formula() {
        write_reading(context, &formula)?;
    }
    let plural = if count == 1u8.into() { "" } else { "s" };
    Ok(writeln!(context, "{count} model{plural} over {}.", casefile_io::count_of(atoms, "atom"))?)
}

pub fn settle(base: &Base, context: &mut Context) -> Result<(), Failure> {
    let Some(settled) = questions::settle(&base.conjunction(), context.solver())? else {
        let falsehood = Formula::constant(false);
        let Entailment::Inconsistent(conflict) =
            entailment(&base.formulas, &falsehood, context.solver())?
        else {
            return Err(Unknown::Failed("it contradicted itself".to_owned()).into());
        };
        if context.json {
            let lines = base.numbers_of(&conflict);
            return context
                .write_json(&json!({"consistent": false, "atoms": null, "conflict": lines}));
        }
        return write_conflict(context, base, &conflict);
    };
    if context.json {
        let atoms: Value = settled.into_iter().collect();
        return context.write_json(&json!({"consistent": true, "atoms": atoms, "conflict": null}));
    }
    for (label, wanted) in [("True: ", Some(true)), ("False:", Some(false)), ("Open: ", None)] {
        let matching = settled.iter().filter(|(_, value)| *value == wanted);
        let names: Vec<String> = matching.map(|(name, _)| atom(name)).collect();
        let names = if names.is_empty() { "(none)".to_owned() } else { names.join(", ") };
        writeln!(context, "{label} {names}")?;
    }
    Ok(())
}
