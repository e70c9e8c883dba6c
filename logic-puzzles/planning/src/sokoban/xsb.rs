//! XSB: boards drawn in text, plain or run-length encoded, among titles and comments.

use std::collections::BTreeMap;

use super::{Direction, Level, Place};
use crate::Diagnostic;

const MAX_SIDE: usize = 200;
const SYMBOLS: &str = "#@+$*. -_pPbB";
const PLAYER: [char; 4] = ['@', '+', 'p', 'P'];
/// The SOK format's letters, and what they stand for.
const LETTERS: [(char, char); 4] = [('p', '@'), ('P', '+'), ('b', '$'), ('B', '*')];

/// The lines of one level, not yet checked: a fault in one level leaves the others usable.
pub(super) struct Board<'a> {
    lines: Vec<&'a str>,
    title: Option<&'a str>,
}

fn has_only_symbols(line: &str) -> bool {
    !line.ends_with(|c: char| c.is_ascii_digit())
        && line.chars().all(|c| SYMBOLS.contains(c) || c.is_ascii_digit() || "|()\t".contains(c))
}

fn is_row(line: &str) -> bool {
    line.contains('#') && has_only_symbols(line)
}

/// By line: whether it is part of a board.
fn rows_of_boards(lines: &[&str]) -> Vec<bool> {
    let row_at = |index: usize| lines.get(index).is_some_and(|line| is_row(line));
    // A row with a slip in it stays in its board, to be reported there.
    let is_walled = |index: usize| {
        let above = row_at(index.wrapping_sub(1));
        let below = row_at(index + 1);
        let line = lines[index].trim_start();
        row_at(index)
            || line.starts_with('#') && (above && below || line.ends_with('#') && (above || below))
    };
    let mut flags: Vec<bool> = (0..lines.len()).map(is_walled).collect();
    let indices: Vec<usize> = (0..lines.len()).collect();
    let runs: Vec<&[usize]> = indices.chunk_by(|&a, &b| flags[a] == flags[b]).collect();
    // Rows without a wall join the two parts of a decorated board, but not two levels.
    let mut has_player_above = false;
    for (position, run) in runs.iter().enumerate() {
        let has_player = |run: &[usize]| run.iter().any(|&index| lines[index].contains(PLAYER));
        if flags[run[0]] {
            has_player_above |= has_player(run);
            continue;
        }
        let is_drawn =
            run.iter().all(|&index| !lines[index].is_empty() && has_only_symbols(lines[index]));
        let joins =
            |below: &&[usize]| position > 0 && is_drawn && !(has_player_above && has_player(below));
        if runs.get(position + 1).is_some_and(joins) {
            run.iter().for_each(|&index| flags[index] = true);
        } else {
            has_player_above = false;
        }
    }
    flags
}

fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (found, value) = line.trim_start_matches([';', ' ']).split_once(':')?;
    found.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// The lines of `text`, with each `Comment:` to `Comment-End:` block as one blank line.
fn without_comment_blocks(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut opened = None;
    for line in text.lines().flat_map(|line| line.split('\r')).map(str::trim_end) {
        if value_of("comment", line).is_some() {
            opened = Some(lines.len());
        }
        let closes = ["comment-end", "comment_end"].iter().any(|key| value_of(key, line).is_some());
        if let Some(start) = opened.take_if(|_| closes) {
            lines.truncate(start);
        }
        lines.push(if closes { &line[..0] } else { line });
    }
    lines
}

pub(super) fn boards(text: &str) -> Vec<Board<'_>> {
    let lines = without_comment_blocks(text);
    let flags = rows_of_boards(&lines);
    let in_board = |index: usize| flags[index];
    // Some collections give each title below its board, even after a blank line.
    let mut after_last = (0..lines.len()).rev().take_while(|&index| !in_board(index));
    let titles_follow = after_last.any(|index| value_of("title", lines[index]).is_some());
    let mut boards = Vec::new();
    let mut index = 0;
    let mut heading = None;
    while index < lines.len() {
        let end = (index..lines.len()).find(|&index| !in_board(index)).unwrap_or(lines.len());
        let rows = &lines[index..end];
        // A lone line of # is a ruling, and walls alone are a decoration.
        let has_pieces =
            rows.iter().any(|row| row.contains(|c| SYMBOLS.contains(c) && !"# -_".contains(c)));
        if has_pieces && rows.len() > 1 || rows.iter().any(|row| row.contains('|')) {
            let mut notes = (end..lines.len())
                .take_while(|&index| {
                    (titles_follow || !lines[index].is_empty()) && !in_board(index)
                })
                .map(|index| lines[index]);
            let own = notes.find_map(|line| value_of("title", line));
            let title = match heading.take() {
                Some((at, line)) if at + 1 == index && boards.is_empty() && own.is_some() => {
                    value_of("title", line).or(own)
                }
                heading => own.or(heading.map(|(_, line)| value_of("title", line).unwrap_or(line))),
            };
            boards.push(Board { lines: rows.to_vec(), title });
            index = end;
            // Notes that touch a board from below are its own, not the next one's heading.
            while lines.get(index).is_some_and(|line| line.contains(':')) {
                index += 1;
            }
            continue;
        }
        if rows.len() > 1 {
            index = end;
            continue;
        }
        let line = lines[index].trim_start_matches([';', '#', ' ']);
        let is_title = value_of("title", line).is_some() && (boards.is_empty() || !titles_follow);
        if line.contains(char::is_alphanumeric) && (!line.contains(':') || is_title) {
            heading = Some((index, line));
        }
        index += 1;
    }
    boards
}

/// Writes out counts and groups: `3#` is `###`, and `2(-#)` is `-#-#`.
fn expand(line: &str) -> Result<Vec<char>, Diagnostic> {
    let mut symbols = Vec::new();
    let mut groups = Vec::new();
    let mut count = None::<usize>;
    for c in line.chars() {
        let (start, times) = match c {
            '0'..='9' => {
                let digit = c as usize - '0' as usize;
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
                continue;
            }
            '(' => {
                groups.push((symbols.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' => match groups.pop() {
                Some(group) if count.is_none() => group,
                _ => return Err(Diagnostic::new("this row has a stray )")),
            },
            '\t' => {
                return Err(
                    Diagnostic::new("a tab has no fixed width").advise("use spaces or - for floor")
                );
            }
            _ if c == '|' || SYMBOLS.contains(c) => {
                symbols
                    .push(LETTERS.iter().find(|letter| letter.0 == c).map_or(c, |letter| letter.1));
                (symbols.len() - 1, count.take().unwrap_or(1))
            }
            _ => {
                return Err(Diagnostic::new(format!("{c:?} is not part of a board"))
                    .advise("use # @ + $ * . or a space"));
            }
        };
        let part = symbols.split_off(start);
        if part.len().saturating_mul(times).saturating_add(start) > MAX_SIDE * MAX_SIDE {
            return Err(too_large());
        }
        symbols.extend(part.repeat(times));
    }
    if groups.is_empty() { Ok(symbols) } else { Err(Diagnostic::new("this row has a ( with no )")) }
}

fn too_large() -> Diagnostic {
    Diagnostic::new(format!("a board may have at most {MAX_SIDE} rows and {MAX_SIDE} columns"))
}

impl<'a> Board<'a> {
    pub fn first_row(&self) -> &'a str {
        self.lines[0]
    }

    pub fn read(&self, text: &str) -> Result<Level, Diagnostic> {
        let mut rows: Vec<(Vec<char>, &str)> = Vec::new();
        for &line in &self.lines {
            let symbols = expand(line).map_err(|error| error.at(text, line))?;
            for row in symbols.strip_suffix(&['|']).unwrap_or(&symbols).split(|&c| c == '|') {
                if row.len() > MAX_SIDE || rows.len() == MAX_SIDE {
                    return Err(too_large().at(text, line));
                }
                rows.push((row.to_vec(), line));
            }
        }
        let fault = |row: usize, error: Diagnostic| Err(error.at(text, rows[row].1));
        let places_of = |wanted: &str| -> Vec<Place> {
            let all = (0..rows.len()).flat_map(|row| (0..rows[row].0.len()).map(move |c| (row, c)));
            all.filter(|&(row, column)| wanted.contains(rows[row].0[column])).collect()
        };
        let beside = |(row, column): Place, direction: Direction| {
            let (down, right) = direction.offset();
            (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
        };
        let mut places = places_of("@+");
        match places[..] {
            [] => {
                return fault(
                    0,
                    Diagnostic::new("this level has no player")
                        .advise("mark one with @, or + on storage"),
                );
            }
            [_] => {}
            [_, (row, _), ..] => {
                return fault(
                    row,
                    Diagnostic::new("a second player")
                        .advise("keep one, and put a blank line between levels"),
                );
            }
        }
        let mut squares = BTreeMap::from([(places[0], 0)]);
        let mut done = 0;
        while let Some(&place) = places.get(done) {
            for (row, column) in Direction::ALL.map(|direction| beside(place, direction)) {
                match rows.get(row).and_then(|row| row.0.get(column)) {
                    None => {
                        return fault(
                            place.0,
                            Diagnostic::new("the player can walk out here")
                                .advise("close the wall with #"),
                        );
                    }
                    Some('#') => {}
                    Some(_) => {
                        squares.entry((row, column)).or_insert_with(|| {
                            places.push((row, column));
                            places.len() - 1
                        });
                    }
                }
            }
            done += 1;
        }
        // Boxes and storage that are walled off still count.
        for place in places_of("$*.") {
            squares.entry(place).or_insert_with(|| {
                places.push(place);
                places.len() - 1
            });
        }
        let around = |&place| Direction::ALL.map(|way| squares.get(&beside(place, way)).copied());
        Ok(Level {
            title: self.title.map(str::to_owned),
            levels_in_file: 1,
            neighbours: places.iter().map(around).collect(),
            storage: places_of(".*+").iter().map(|place| squares[place]).collect(),
            boxes: places_of("$*").iter().map(|place| squares[place]).collect(),
            player: 0,
            places,
        })
    }
}
