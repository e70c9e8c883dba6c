//! Levels as facts: `top(a, b).` puts b above a, and `right(a, b).` puts b to the right of a.

use std::collections::{BTreeMap, BTreeSet};

use super::{Direction, Level, MAX_SQUARES, Place, Square};
use crate::Diagnostic;

const FORMS: &str =
    "write top(a, b), right(a, b), box(a), storage(a) or sokoban(a), and a full stop";

/// `text` with `%` and `%* *%` comments turned into spaces, so that places stay the same.
fn without_comments(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some(start) = rest.find('%') {
        let comment = &rest[start..];
        let end = match comment.strip_prefix("%*") {
            Some(block) => block.find("*%").map(|end| end + 4),
            None => comment.find(['\n', '\r']),
        };
        let (comment, after) = comment.split_at(end.unwrap_or(comment.len()));
        kept += &rest[..start];
        kept += &" ".repeat(comment.len());
        rest = after;
    }
    kept + rest
}

pub(super) fn are_in(text: &str) -> bool {
    let packed: String = text.to_ascii_lowercase().split_whitespace().collect();
    ["top(", "right(", "sokoban("].iter().any(|start| packed.contains(start))
}

pub(super) fn read(text: &str) -> Result<Level, Diagnostic> {
    let plain = without_comments(text).to_ascii_lowercase();
    let fault =
        |part: &str, error: Diagnostic| error.spanning(text, casefile_io::span_of(&plain, part));
    let mut squares = BTreeMap::new();
    let mut names = Vec::new();
    let mut neighbours: Vec<[Option<Square>; 4]> = Vec::new();
    let mut boxes = BTreeSet::new();
    let mut storage = BTreeSet::new();
    let mut player = None;
    for fact in plain.split('.').map(str::trim).filter(|fact| !fact.is_empty()) {
        let parts = fact.strip_suffix(')').and_then(|fact| fact.split_once('('));
        let (predicate, arguments) = parts.ok_or_else(|| fault(fact, Diagnostic::new(FORMS)))?;
        let mut named = Vec::new();
        for name in arguments.split(',').map(str::trim) {
            if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                return Err(fault(fact, Diagnostic::new(FORMS)));
            } else if names.len() > MAX_SQUARES {
                return Err(fault(
                    fact,
                    Diagnostic::new(format!("a level may have {MAX_SQUARES} squares at most")),
                ));
            }
            named.push(*squares.entry(name).or_insert_with(|| {
                names.push(name);
                neighbours.push([None; 4]);
                names.len() - 1
            }));
        }
        let agrees = match (predicate.trim(), &named[..]) {
            (side @ ("top" | "right"), &[from, to]) => {
                let way = if side == "top" { Direction::Up } else { Direction::Right };
                *neighbours[from][way as usize].get_or_insert(to) == to
                    && *neighbours[to][way.opposite() as usize].get_or_insert(from) == from
            }
            ("sokoban", &[square]) => *player.get_or_insert(square) == square,
            (kind @ ("box" | "storage"), &[square]) => {
                if kind == "box" { &mut boxes } else { &mut storage }.insert(square);
                true
            }
            _ => return Err(fault(fact, Diagnostic::new(FORMS))),
        };
        if !agrees {
            return Err(fault(
                fact,
                Diagnostic::new("this contradicts an earlier fact").advise("remove one of them"),
            ));
        }
    }
    let player = player.ok_or_else(|| {
        fault(&plain[..0], Diagnostic::new("there is no player").advise("add sokoban(a)."))
    })?;
    if boxes.contains(&player) {
        return Err(fault(
            names[player],
            Diagnostic::new("the player and a box share this square").advise("move one"),
        ));
    } else if let Some(alone) = neighbours.iter().position(|around| *around == [None; 4]) {
        return Err(fault(
            names[alone],
            Diagnostic::new("no top or right fact names this square").advise("check its spelling"),
        ));
    }
    let places = lay_out(&neighbours).map_err(|square| {
        fault(
            names[square],
            Diagnostic::new("this square does not fit on a grid")
                .advise("check the top and right facts"),
        )
    })?;
    Ok(Level { title: None, levels_in_file: 1, places, neighbours, storage, boxes, player })
}

/// A place for each square, with separate rooms side by side; or a square that has none.
fn lay_out(neighbours: &[[Option<Square>; 4]]) -> Result<Vec<Place>, Square> {
    let mut places = vec![None; neighbours.len()];
    let mut margin = 1;
    while let Some(first) = places.iter().position(Option::is_none) {
        let mut room = BTreeMap::from([(first, (0isize, 0isize))]);
        let mut pending = vec![first];
        let mut taken = BTreeSet::from([(0, 0)]);
        while let Some(square) = pending.pop() {
            for way in Direction::ALL {
                let Some(next) = neighbours[square][way as usize] else { continue };
                let place = (room[&square].0 + way.offset().0, room[&square].1 + way.offset().1);
                match room.insert(next, place) {
                    None if taken.insert(place) => pending.push(next),
                    Some(known) if known == place => {}
                    _ => return Err(next),
                }
            }
        }
        let (top, left) =
            taken.iter().fold((0, 0), |least, at| (at.0.min(least.0), at.1.min(least.1)));
        let start = margin;
        for (square, (row, column)) in room {
            places[square] = Some((row.abs_diff(top) + 1, column.abs_diff(left) + start));
            margin = margin.max(column.abs_diff(left) + start + 2);
        }
    }
    Ok(places.into_iter().flatten().collect())
}
