//! Comments, in which model counters and preprocessors put what the format has no place for.

use std::io::Read;

use sat_core::Var;

use super::directive::{Directive, DirectiveKind};
use super::header::Header;
use super::{Reader, check_counting_line, literal};
use crate::ReadError;

/// After `c p`: these change no count.
const HARMLESS: [&str; 4] = ["no-touch", "cnf", "wcnf", ""];

/// The first word of `text` in small letters, and what follows it.
fn split_word(text: &str) -> (String, &str) {
    let text = text.trim_start();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest)
}

/// The variables that `text` lists; `None` if it is no list.
fn variables(text: &str, line: u64) -> Result<Option<Vec<Var>>, ReadError> {
    let words = text.split_whitespace();
    let numbers: Vec<i64> =
        words.clone().map_while(|word| word.parse().ok().filter(|&number| number >= 0)).collect();
    let is_whole_line = !numbers.is_empty() && numbers.len() == words.count();
    if !numbers.contains(&0) && !is_whole_line {
        return Ok(None);
    } else if matches!(numbers[..], [0, _, ..]) {
        return Err(ReadError::at(line, "0 is no variable").advise("number the variables from 1"));
    }
    let vars = numbers.into_iter().filter(|&number| number != 0);
    vars.map(|number| Ok(literal(number, line)?.var())).collect::<Result<_, _>>().map(Some)
}

impl<R: Read> Reader<'_, R> {
    /// Reads the rest of a line that starts with `c`, `w` or `vp`.
    pub(super) fn annotation(&mut self, start: &str) -> Result<(), ReadError> {
        let line = self.scanner.line;
        let text = self.scanner.rest_of_line()?;
        let w_needs_zero = start == "w" && self.summary.ends_weight_lines_with_zero();
        let options = self.summary.options;
        let cut = check_counting_line(self.scanner, [start, &text], w_needs_zero, options)?;
        self.summary.warnings.extend(cut);
        match start {
            "w" => self.directive(line, DirectiveKind::WeightLine, &text),
            "vp" => self.show(line, "vp", &text)?,
            _ => self.comment(line, &text)?,
        }
        Ok(())
    }

    fn comment(&mut self, line: u64, text: &str) -> Result<(), ReadError> {
        let (keyword, rest) = split_word(text);
        match keyword.as_str() {
            "t" => self.directive(line, DirectiveKind::Task, rest),
            "must" => self.directive(line, DirectiveKind::Multiplier, rest),
            "weights" => self.directive(line, DirectiveKind::AllWeights, rest),
            "ind" if variables(rest, line)?.is_some() => {
                self.show(line, "c ind", rest)?;
                self.summary.support_line.get_or_insert(line);
            }
            "ind" if split_word(rest).0.contains(|c: char| c.is_ascii_digit()) => {
                self.directive(line, DirectiveKind::Unknown("c ind".to_owned()), rest);
            }
            "p" => self.problem_comment(line, rest)?,
            _ if self.header == Header::Missing => self.weights_first.see_comment(text),
            _ => {}
        }
        Ok(())
    }

    /// `text` follows `c p`.
    fn problem_comment(&mut self, line: u64, text: &str) -> Result<(), ReadError> {
        let (keyword, rest) = split_word(text);
        match keyword.as_str() {
            "show" => self.show(line, "c p show", rest)?,
            "optshow" => {
                let vars = variables(rest, line)?.unwrap_or_default();
                self.optionally_shown.extend(vars);
            }
            "weight" => self.directive(line, DirectiveKind::LiteralWeight, rest),
            // It lists the variables that are not shown.
            "exist" if self.summary.shown.is_some() || rest.trim() == "0" => {}
            other if HARMLESS.contains(&other) => {}
            other => self.directive(line, DirectiveKind::Unknown(format!("c p {other}")), rest),
        }
        Ok(())
    }

    /// Keeps a line for a count. It is no fault of a file that is only solved.
    fn directive(&mut self, line: u64, kind: DirectiveKind, text: &str) {
        let directive = Directive { line, kind, text: text.to_owned() };
        self.summary.has_weights |= directive.gives_weights();
        self.summary.directives.push(directive);
    }

    /// Takes the variables to project on.
    fn show(&mut self, line: u64, start: &str, text: &str) -> Result<(), ReadError> {
        let vars = variables(text, line)?.ok_or_else(|| {
            ReadError::at(line, format!("expected `{start}`, the numbers of some variables, and 0"))
        })?;
        self.summary.shown.get_or_insert_default().extend(vars);
        self.last_shown_line = line;
        Ok(())
    }

    /// Joins the lines that show variables, once all are read.
    pub(super) fn complete_shown(&mut self) {
        let summary = &mut self.summary;
        let Some(shown) = &mut summary.shown else { return };
        // Arjun lists under `optshow` variables that the shown ones determine. They add no model,
        // but their weights count.
        if summary.has_weights {
            shown.append(&mut self.optionally_shown);
        }
        shown.sort_unstable();
        shown.dedup();
        let highest = shown.last().map_or(0, |last| last.index() + 1);
        if highest > summary.vars && self.header != Header::Missing {
            let kind = DirectiveKind::ShownBeyond { vars: summary.vars, highest };
            let line = self.last_shown_line;
            summary.directives.push(Directive { line, kind, text: String::new() });
        }
        summary.vars = summary.vars.max(highest);
    }
}
