//! A person against the solved game.

use std::io::Write;

use casefile_io::cli::Failure;
use logic_programs::gdl::{Game, Model, Role, StateId, StateView, Strategy};

use super::gdl::plain;
use crate::context::Context;

pub fn play(
    game: &Game,
    model: &Model,
    name: Option<&str>,
    context: &mut Context,
) -> Result<(), Failure> {
    if context.json {
        return Err(Failure::input(
            "play is for a person at a terminal; a program can read `logic gdl model --json`",
        ));
    }
    let roles: Vec<(Role, &str)> = game.roles().collect();
    let own = name.map_or(Ok(roles[0].0), |name| game.role(name)).map_err(plain)?;
    let strategies = roles
        .iter()
        .map(|&(role, _)| model.strategy(role))
        .collect::<Result<Vec<_>, _>>()
        .map_err(plain)?;
    writeln!(context, "You are {}. Type a move, or hint, undo or quit.", roles[own.index()].1)?;
    let (mut state, mut earlier) = (StateId::START, Vec::new());
    // Without a choice for the person, the others could go round for ever.
    let mut since_choice = Vec::new();
    loop {
        let view = model.view(state);
        if view.transitions.is_empty() {
            return finish(&view, &roles, context);
        }
        let mut joint: Vec<&str> =
            strategies.iter().filter_map(|strategy| strategy.choice(state)).collect();
        if view.legal[own.index()].len() > 1 {
            since_choice.clear();
            match ask(&view, own, &strategies[own.index()], state, context)? {
                Reply::Quit => return Ok(()),
                Reply::Undo => {
                    state = earlier.pop().unwrap_or(state);
                    continue;
                }
                Reply::Move(action) => joint[own.index()] = action,
            }
            earlier.push(state);
        } else if since_choice.contains(&state) {
            return Ok(writeln!(context, "The game goes round for ever from here.")?);
        } else {
            since_choice.push(state);
        }
        for &(role, name) in
            roles.iter().filter(|&&(role, _)| role != own && view.legal[role.index()].len() > 1)
        {
            writeln!(context, "{name} plays {}.", joint[role.index()])?;
        }
        state = view
            .transitions
            .iter()
            .find(|transition| transition.0 == joint)
            .map_or(state, |it| it.1);
    }
}

enum Reply<'g> {
    Move(&'g str),
    Undo,
    Quit,
}

fn ask<'g>(
    view: &StateView<'g>,
    own: Role,
    strategy: &Strategy,
    state: StateId,
    context: &mut Context,
) -> Result<Reply<'g>, Failure> {
    writeln!(
        context,
        "\nState: {}\nMoves: {}",
        view.fluents.join(" "),
        view.legal[own.index()].join(" ")
    )?;
    loop {
        write!(context, "> ")?;
        let Some(line) = context.read_line()? else {
            return Ok(writeln!(context).map(|()| Reply::Quit)?);
        };
        // The name may be left out where the arguments tell: `2 2` for `mark(2,2)`.
        let names =
            view.legal[own.index()].iter().filter_map(|action| Some(action.split_once('(')?.0));
        let mut completed: Vec<&str> =
            names.filter_map(|name| view.find_move(own, &format!("{name} {line}"))).collect();
        completed.dedup();
        match (view.find_move(own, &line), &completed[..], line.trim().to_lowercase().as_str()) {
            (Some(action), ..) | (None, &[action], _) => return Ok(Reply::Move(action)),
            (.., "quit" | "q" | "exit") => return Ok(Reply::Quit),
            (.., "undo") => return Ok(Reply::Undo),
            (.., "hint") => {
                let options = strategy
                    .options(state)
                    .into_iter()
                    .map(|(action, value)| format!("{action} {value}"));
                writeln!(context, "You can force: {}", Vec::from_iter(options).join(", "))?;
            }
            _ => writeln!(context, "Type one of the moves above, or hint, undo or quit.")?,
        }
    }
}

fn finish(view: &StateView, roles: &[(Role, &str)], context: &mut Context) -> Result<(), Failure> {
    writeln!(context, "\nState: {}", view.fluents.join(" "))?;
    if !view.is_terminal {
        return Ok(writeln!(context, "A role has no legal move, though the game is not over.")?);
    }
    let scores =
        roles.iter().zip(&view.goals).map(|((_, name), values)| match values.iter().min() {
            Some(value) => format!("{name} {value}"),
            None => format!("{name} no value"),
        });
    Ok(writeln!(context, "The game is over: {}.", Vec::from_iter(scores).join(", "))?)
}
