//! A position in a text, for the lexers.

use casefile_io::Normalised;

use crate::error::Place;

/// It moves through the normalised text, and gives places in the text as it was written.
pub(crate) struct Cursor<'a> {
    source: &'a Normalised<'a>,
    /// Which text this is.
    text: usize,
    line: usize,
    /// The position in the normalised text.
    offset: usize,
}

impl<'a> Cursor<'a> {
    /// At the start of `source`, which is text number `text`.
    pub fn new(source: &'a Normalised<'a>, text: usize) -> Cursor<'a> {
        Cursor { source, text, line: 1, offset: 0 }
    }

    /// An empty place at the position.
    pub fn here(&self) -> Place {
        let at = self.source.original_offset(self.offset);
        Place { text: self.text, line: self.line, start: at, end: at }
    }

    /// The place of the next character.
    pub fn next_place(&self) -> Place {
        let end = self.offset + self.peek().map_or(0, char::len_utf8);
        Place { end: self.source.original_offset(end), ..self.here() }
    }

    pub fn rest(&self) -> &'a str {
        &self.source.as_str()[self.offset..]
    }

    /// The rest with nothing normalised, for a string, in which every character counts.
    pub fn rest_as_written(&self) -> &'a str {
        &self.source.original()[self.here().start..]
    }

    /// Moves past the first `bytes` of [`Cursor::rest_as_written`].
    pub fn skip_written(&mut self, bytes: usize) {
        let end = self.here().start + bytes;
        while self.peek().is_some() && self.here().start < end {
            self.bump();
        }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let taken = &self.rest()[..bytes];
        self.line += taken.matches('\n').count();
        self.offset += bytes;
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
        self.take_while(char::is_whitespace);
    }

    pub fn skip_line(&mut self) {
        self.take_while(|next| next != '\n' && next != '\r');
    }
}
