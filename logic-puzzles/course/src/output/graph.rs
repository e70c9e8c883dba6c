//! Drawings in the DOT language, written as they are made.

use std::fmt::Display;
use std::io::{self, Write};

use casefile_io::dot_string;

const INDENT: &str = "  ";

#[derive(Clone, Copy)]
pub enum Look {
    /// Given or guessed.
    Start,
    Derived,
    /// What the drawing leads to.
    Result,
}

pub struct Graph<'a> {
    out: &'a mut dyn Write,
    /// How many braces are open.
    depth: usize,
    /// How many lines follow the caption. It gives each frame a name of its own.
    lines: usize,
}

impl<'a> Graph<'a> {
    pub fn open(out: &'a mut dyn Write, caption: &str) -> io::Result<Graph<'a>> {
        writeln!(out, "digraph {{\n{INDENT}label={};", dot_string(caption))?;
        Ok(Graph { out, depth: 1, lines: 0 })
    }

    /// Starts a frame, whose nodes must have ids of their own.
    pub fn open_frame(&mut self, caption: &str) -> io::Result<()> {
        self.line(&format!("subgraph cluster_{} {{", self.lines))?;
        self.depth += 1;
        self.caption(caption)
    }

    /// Ends the open frame, or else the graph.
    pub fn close(&mut self) -> io::Result<()> {
        self.depth -= 1;
        self.line("}")
    }

    /// Sets or replaces the caption of the open frame, or else of the graph.
    pub fn caption(&mut self, caption: &str) -> io::Result<()> {
        self.line(&format!("label={};", dot_string(caption)))
    }

    pub fn node(&mut self, id: impl Display, label: &str, look: Look) -> io::Result<()> {
        let look = match look {
            Look::Start => "shape=box",
            Look::Derived => "shape=ellipse",
            Look::Result => "shape=ellipse, peripheries=2",
        };
        self.line(&format!("{} [label={}, {look}];", quoted(id), dot_string(label)))
    }

    pub fn edge(&mut self, from: impl Display, to: impl Display, label: &str) -> io::Result<()> {
        self.line(&format!("{} -> {} [label={}];", quoted(from), quoted(to), dot_string(label)))
    }

    fn line(&mut self, text: &str) -> io::Result<()> {
        self.lines += 1;
        writeln!(self.out, "{}{text}", INDENT.repeat(self.depth))
    }
}

fn quoted(id: impl Display) -> String {
    dot_string(&id.to_string())
}
