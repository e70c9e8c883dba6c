//! A streaming scanner for text made of numbers and words, in constant memory.

use std::borrow::Cow;
use std::io::{self, Read};

use casefile_io::normalised;

const BUFFER_BYTES: usize = 1 << 16;
/// No token worth reading is longer. A longer one is cut, and is then no number.
pub(crate) const MAX_TOKEN_LENGTH: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Number(i64),
    Word(String),
    End,
}

pub(crate) struct Scanner<R> {
    input: R,
    buffer: Box<[u8]>,
    at: usize,
    filled: usize,
    exhausted: bool,
    /// The byte before the buffer.
    last_passed: Option<u8>,
    /// The line that the scanner has reached, from 1.
    pub line: u64,
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R) -> Scanner<R> {
        Scanner {
            input,
            buffer: vec![0; BUFFER_BYTES].into(),
            at: 0,
            filled: 0,
            exhausted: false,
            last_passed: None,
            line: 1,
        }
    }

    /// What is unread: more than a token's length, unless the input ends first.
    #[inline]
    fn window(&mut self) -> io::Result<&[u8]> {
        if self.filled - self.at <= MAX_TOKEN_LENGTH && !self.exhausted {
            self.refill()?;
        }
        Ok(&self.buffer[self.at..self.filled])
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.last_passed = self.buffer[..self.at].last().copied().or(self.last_passed);
        self.buffer.copy_within(self.at..self.filled, 0);
        self.filled -= self.at;
        self.at = 0;
        while self.filled <= MAX_TOKEN_LENGTH && !self.exhausted {
            match self.input.read(&mut self.buffer[self.filled..]) {
                Ok(count) => (self.filled, self.exhausted) = (self.filled + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// The next token, on this line or a later one.
    #[inline(always)]
    pub fn next(&mut self) -> io::Result<Token> {
        match self.plain_number() {
            Some(number) => Ok(Token::Number(number)),
            None => self.next_in_general(true),
        }
    }

    /// The next token of this line; [`Token::End`] at its end.
    pub fn next_on_line(&mut self) -> io::Result<Token> {
        self.next_in_general(false)
    }

    /// Nearly every token is one space or line end and then up to eight digits, which are
    /// converted together as one machine word.
    #[inline(always)]
    fn plain_number(&mut self) -> Option<i64> {
        let bytes: &[u8; 11] = self.buffer[self.at..self.filled].first_chunk()?;
        let start = 1 + usize::from(bytes[1] == b'-');
        let digits = u64::from_le_bytes(*bytes[start..].first_chunk()?) ^ 0x3030_3030_3030_3030;
        let others = (digits | digits.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
        let length = others.trailing_zeros() as usize / 8;
        let is_gap = |byte: u8| byte == b' ' || byte == b'\n';
        if length == 0 || !is_gap(bytes[0]) || !is_gap(bytes[start + length]) {
            return None;
        }
        let mut value = digits << (64 - 8 * length);
        value = (value.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        value = (value.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        value = value.wrapping_mul(10_000 << 32 | 1) >> 32;
        if value == 0 && start == 2 {
            return None;
        }
        self.line += u64::from(bytes[0] == b'\n');
        self.at += start + length;
        Some(if start == 2 { -(value as i64) } else { value as i64 })
    }

    /// Passes blanks, and returns whether a token follows.
    fn reach_token(&mut self, cross_lines: bool) -> io::Result<bool> {
        loop {
            let window = self.window()?;
            let (skip, new_line) = match window {
                [] => return Ok(false),
                [b'\r' | b'\n', ..] if !cross_lines => return Ok(false),
                [b'\r', b'\n', ..] => (2, true),
                [b'\r' | b'\n', ..] => (1, true),
                _ => (blank_length(window), false),
            };
            if skip == 0 {
                return Ok(true);
            }
            self.at += skip;
            self.line += u64::from(new_line);
        }
    }

    fn next_in_general(&mut self, cross_lines: bool) -> io::Result<Token> {
        if !self.reach_token(cross_lines)? {
            return Ok(Token::End);
        }
        let window = self.window()?;
        let ends =
            |&at: &usize| matches!(window[at], b'\r' | b'\n') || space_length(&window[at..]) > 0;
        let longest = window.len().min(MAX_TOKEN_LENGTH);
        let length = (0..longest).find(ends).unwrap_or(longest);
        let text = plain_text(&window[..length]);
        let token = match text.parse() {
            Ok(number) if length < MAX_TOKEN_LENGTH && !(number == 0 && text.starts_with('-')) => {
                Token::Number(number)
            }
            _ => Token::Word(text.into_owned()),
        };
        self.at += length;
        Ok(token)
    }

    /// Moves to the end of this line.
    pub fn skip_line(&mut self) -> io::Result<()> {
        self.pass_line(|_| {})
    }

    /// The same, and returns what it passed.
    pub fn rest_of_line(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.pass_line(|piece| bytes.extend(piece))?;
        Ok(plain_text(&bytes).replace('\x1a', " "))
    }

    /// Moves to the next token, on this line or a later one. False at the end of the input.
    pub fn skip_blanks(&mut self) -> io::Result<bool> {
        self.reach_token(true)
    }

    /// Whether the input stops right here, in the middle of `line`.
    pub fn stops_inside(&mut self, line: u64) -> io::Result<bool> {
        let is_at_end = self.window()?.is_empty();
        let last_byte = self.buffer[..self.at].last().copied().or(self.last_passed);
        Ok(is_at_end && self.line == line && !matches!(last_byte, None | Some(b'\n' | b'\r')))
    }

    /// The start of what is unread: a few tokens, if they are short.
    pub fn peek(&mut self) -> io::Result<String> {
        let window = self.window()?;
        Ok(plain_text(&window[..window.len().min(MAX_TOKEN_LENGTH)]).into_owned())
    }

    fn pass_line(&mut self, mut take: impl FnMut(&[u8])) -> io::Result<()> {
        loop {
            let window = self.window()?;
            let end = window.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let skip = end.unwrap_or(window.len());
            let done = end.is_some() || window.is_empty();
            take(&window[..skip]);
            self.at += skip;
            if done {
                return Ok(());
            }
        }
    }
}

/// Undoes what word processors do to spaces and minus signs.
fn plain_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(bytes);
    if text.is_ascii() { text } else { normalised(&text).replace(['−', '–'], "-").into() }
}

/// The length of the space that starts `bytes`, or 0. DOS's end-of-file mark counts as one.
fn space_length(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t' | 0x0b | 0x0c | 0x1a, ..] => 1,
        [0x80..=0xff, ..] => length_if_read_as(" ", bytes),
        _ => 0,
    }
}

/// The length of the space or invisible mark that starts `bytes`, or 0.
fn blank_length(bytes: &[u8]) -> usize {
    match bytes {
        [0x80..=0xff, ..] => space_length(bytes).max(length_if_read_as("", bytes)),
        _ => space_length(bytes),
    }
}

/// The length of the character that starts `bytes` if it is normalised to `plain`, or else 0.
#[cold]
fn length_if_read_as(plain: &str, bytes: &[u8]) -> usize {
    let start = &bytes[..bytes.len().min(char::MAX_LEN_UTF8)];
    let valid = start.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let first = &valid[..valid.ceil_char_boundary(1)];
    if normalised(first) == plain { first.len() } else { 0 }
}
