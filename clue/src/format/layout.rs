//! Where the lines of a saved game break, so that a person can read and edit it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Puts each field of the game on a line, and each event too. All else is compact.
#[derive(Default)]
pub(super) struct EventPerLine {
    /// How many objects are open. The game itself is the first.
    open_objects: usize,
    /// Whether the last string in the game's own fields was the key of the events.
    is_at_events: bool,
}

impl EventPerLine {
    pub fn text_of(game: &impl Serialize) -> String {
        let mut bytes = Vec::new();
        game.serialize(&mut Serializer::with_formatter(&mut bytes, EventPerLine::default()))
            .expect("a saved game has only strings for keys, and memory takes every write");
        String::from_utf8(bytes).expect("JSON is written as UTF-8")
    }

    fn is_in_game(&self) -> bool {
        self.open_objects == 1
    }

    fn is_in_event_list(&self) -> bool {
        self.is_in_game() && self.is_at_events
    }
}

/// The comma before any item but the `first`, and then `space`.
fn separate(out: &mut (impl Write + ?Sized), first: bool, space: &str) -> io::Result<()> {
    write!(out, "{}{space}", if first { "" } else { "," })
}

impl Formatter for EventPerLine {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_objects += 1;
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        let closing: &[u8] = if self.is_in_game() { b"\n}\n" } else { b"}" };
        self.open_objects -= 1;
        out.write_all(closing)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        separate(out, first, if self.is_in_game() { "\n  " } else { "" })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.is_in_game() { b": " } else { b":" })
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if self.is_in_game() {
            self.is_at_events = text == "events";
        }
        out.write_all(text.as_bytes())
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        separate(out, first, if self.is_in_event_list() { "\n    " } else { "" })
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.is_in_event_list() { b"\n  ]" } else { b"]" })
    }
}
