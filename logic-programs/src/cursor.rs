//! A position in a text, for the lexers.

use crate::error::Place;

pub(crate) struct Cursor<'a> {
    source: &'a str,
    /// An empty place at the position.
    here: Place,
}

impl<'a> Cursor<'a> {
    /// At the start of `source`, which is text number `text`.
    pub fn new(source: &'a str, text: usize) -> Cursor<'a> {
        Cursor { source, here: Place { text, line: 1, start: 0, end: 0 } }
    }

    pub fn here(&self) -> Place {
        self.here
    }

    pub fn rest(&self) -> &'a str {
        &self.source[self.here.start..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let taken = &self.rest()[..bytes];
        self.here.line += taken.matches('\n').count();
        self.here.start += bytes;
        self.here.end = self.here.start;
        taken
    }

    pub fn bump(&mut self) -> Option<char> {
        self.peek().inspect(|next| _ = self.advance(next.len_utf8()))
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.advance(if found { prefix.len() } else { 0 });
        found
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest().find(|next| !keep(next)).unwrap_or(self.rest().len()))
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(|next| next.is_whitespace() || next == '\u{feff}');
    }

    pub fn skip_line(&mut self) {
        self.take_while(|next| next != '\n' && next != '\r');
    }
}
