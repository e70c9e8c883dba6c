//! Writing a reply of the course: the answer on standard output, the rest on standard error.

use std::io::{self, Write};

use casefile_io::cli::{Failure, note};
use logic_puzzles::course::Reply;
use logic_puzzles::course::render::Format;
use logic_puzzles::course::render::course::Render;
use serde::Serialize;

use crate::context::Context;

/// Writes `reply` as JSON if that was asked for, and else in `format`.
pub fn show<T: Serialize + Render>(
    reply: &Reply<T>,
    format: Format,
    context: &mut Context,
) -> Result<(), Failure> {
    show_with(reply, context, |answer, out| answer.render(format, out))
}

/// The same, with `write` for what is not JSON. An incomplete reply is written, and then fails.
pub fn show_with<T: Serialize>(
    reply: &Reply<T>,
    context: &mut Context,
    write: impl FnOnce(&T, &mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    if reply.stopped().is_some() {
        // The work has obeyed the interrupt, so this calls off the watchdog.
        context.flush()?;
    }
    reply.notes().iter().for_each(|each| note(&each.to_string()));
    if context.json {
        context.write_json(reply)?;
    } else {
        write(reply.answer(), context)?;
        context.flush()?;
        reply.hints().iter().for_each(|hint| note(&hint.to_string()));
    }
    match reply.stopped() {
        Some(why) => Err(why.clone().into()),
        None => Ok(()),
    }
}
