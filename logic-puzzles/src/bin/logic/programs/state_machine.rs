//! A game's model as text, DOT or JSON.

use std::io::Write;

use casefile_io::cli::Failure;
use logic_programs::gdl::{Game, Model, StateView};
use serde_json::{Value, json};

use crate::context::Context;

pub fn write(game: &Game, model: &Model, dot: bool, context: &mut Context) -> Result<(), Failure> {
    let roles: Vec<&str> = game.roles().map(|(_, name)| name).collect();
    if context.json {
        let states = model.states().map(|state| as_json(&roles, &model.view(state)));
        return context.write_json(&json!({ "roles": roles, "states": Vec::from_iter(states) }));
    }
    if dot {
        writeln!(context, "digraph game {{\n  node [shape=box];")?;
    } else {
        writeln!(context, "Roles: {}. The game starts in s0.", roles.join(", "))?;
    }
    for state in model.states() {
        context.interrupt.check()?;
        let (number, view) = (state.index(), model.view(state));
        let goals = roles
            .iter()
            .zip(&view.goals)
            .flat_map(|(role, values)| values.iter().map(move |value| format!("{role} {value}")));
        let goals = Vec::from_iter(goals).join(", ");
        if dot {
            let lines =
                view.fluents.iter().copied().chain(view.is_terminal.then_some(goals.as_str()));
            let label = quoted(&format!("s{number}\n{}", Vec::from_iter(lines).join("\n")));
            writeln!(
                context,
                "  s{number} [label={label}{}];",
                if view.is_terminal { ", peripheries=2" } else { "" }
            )?;
            for (joint, target) in &view.transitions {
                writeln!(
                    context,
                    "  s{number} -> s{} [label={}];",
                    target.index(),
                    quoted(&joint.join(", "))
                )?;
            }
            continue;
        }
        writeln!(context, "s{number} = {{{}}}", view.fluents.join(", "))?;
        if view.is_terminal {
            writeln!(
                context,
                "  terminal; goals: {}",
                if goals.is_empty() { "none" } else { &goals }
            )?;
            continue;
        }
        for (role, moves) in roles.iter().zip(&view.legal) {
            writeln!(
                context,
                "  legal for {role}: {}",
                if moves.is_empty() { "nothing".to_owned() } else { moves.join(", ") }
            )?;
        }
        for (joint, target) in &view.transitions {
            writeln!(context, "  {} -> s{}", joint.join(", "), target.index())?;
        }
    }
    if dot {
        writeln!(context, "}}")?;
    }
    Ok(())
}

fn quoted(label: &str) -> String {
    format!(
        "\"{}\"",
        label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n")
    )
}

fn as_json(roles: &[&str], view: &StateView) -> Value {
    let transitions = view
        .transitions
        .iter()
        .map(|(joint, target)| json!({ "moves": joint, "to": target.index() }));
    json!({
        "fluents": view.fluents,
        "terminal": view.is_terminal,
        "goals": Value::from_iter(roles.iter().copied().zip(view.goals.clone())),
        "legal": Value::from_iter(roles.iter().copied().zip(view.legal.clone())),
        "transitions": Vec::from_iter(transitions),
    })
}
