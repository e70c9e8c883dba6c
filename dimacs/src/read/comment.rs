//! Comments, in which model counters and preprocessors put what the format has no place for.

use std::io::Read;

use super::header::Header;
use super::{Reader, literal};
use crate::ReadError;
use crate::counting::{Directive, DirectiveKind};
use crate::scan::Token;

/// After `c p`: these change no count.
const HARMLESS: [&str; 5] = ["optshow", "no-touch", "cnf", "wcnf", ""];

impl<R: Read> Reader<R> {
    pub(super) fn comment(&mut self) -> Result<(), ReadError> {
        let keyword = self.next_word()?;
        match keyword.as_str() {
            "ind" => self.shown_vars(None)?,
            "t" => self.directive(DirectiveKind::Task)?,
            "must" => self.directive(DirectiveKind::Multiplier)?,
            "weights" => self.directive(DirectiveKind::AllWeights)?,
            "p" => match self.next_word()?.as_str() {
                "show" => self.shown_vars(Some("c p show"))?,
                "weight" => self.directive(DirectiveKind::LiteralWeight)?,
                other if HARMLESS.contains(&other) => {}
                other => self.directive(DirectiveKind::Unknown(format!("c p {other}")))?,
            },
            _ if self.header == Header::Missing => {
                self.weights_first.see_comment(&(keyword + &self.scanner.rest_of_line()?));
            }
            _ => {}
        }
        Ok(self.scanner.skip_line()?)
    }

    /// Keeps the rest of the line for a count. It is no fault of a file that is only solved.
    pub(super) fn directive(&mut self, kind: DirectiveKind) -> Result<(), ReadError> {
        let directive =
            Directive { line: self.scanner.line, kind, text: self.scanner.rest_of_line()? };
        self.summary.has_weights |= directive.gives_weights();
        self.summary.directives.push(directive);
        Ok(())
    }

    /// Reads variables to project on. A line with a `sure_start` cannot be prose.
    pub(super) fn shown_vars(&mut self, sure_start: Option<&str>) -> Result<(), ReadError> {
        let (mut vars, mut has_zero) = (Vec::new(), false);
        let end = loop {
            match self.scanner.next_on_line()? {
                Token::Number(number @ 1..) => vars.push(literal(number, self.scanner.line)?.var()),
                Token::Number(0) => has_zero = true,
                token => break token,
            }
        };
        let has_digits = |word: &str| word.contains(|c: char| c.is_ascii_digit());
        let is_prose = vars.is_empty() && matches!(&end, Token::Word(word) if !has_digits(word));
        if has_zero || end == Token::End && !vars.is_empty() {
            self.summary.shown.get_or_insert_default().extend(vars);
            self.last_shown_line = self.scanner.line;
        } else if let Some(start) = sure_start {
            return self.error(format!("expected `{start}`, the numbers of some variables, and 0"));
        } else if !is_prose && end != Token::End {
            self.directive(DirectiveKind::Unknown("c ind".to_owned()))?;
        }
        Ok(self.scanner.skip_line()?)
    }
}
