//! Drawings in the DOT language.

use std::io::{self, Write};

use logic_puzzles::render::dot_string;

#[derive(Clone, Copy)]
pub enum Look {
    /// Given or guessed.
    Start,
    Derived,
    /// What the drawing leads to.
    Result,
}

#[derive(Default)]
pub struct Graph(Vec<String>);

impl Graph {
    pub fn node(&mut self, id: impl ToString, label: &str, look: Look) {
        let look = match look {
            Look::Start => "shape=box",
            Look::Derived => "shape=ellipse",
            Look::Result => "shape=ellipse, peripheries=2",
        };
        self.0.push(format!(
            "{} [label={}, {look}];",
            dot_string(&id.to_string()),
            dot_string(label)
        ));
    }

    pub fn edge(&mut self, from: impl ToString, to: impl ToString, label: &str) {
        let [from, to] = [from.to_string(), to.to_string()].map(|id| dot_string(&id));
        self.0.push(format!("{from} -> {to} [label={}];", dot_string(label)));
    }

    /// Adds `part`, whose nodes must have ids of their own, in a frame.
    pub fn frame(&mut self, caption: &str, part: Graph) {
        self.0.push(format!("subgraph cluster_{} {{", self.0.len()));
        self.0.push(format!("  label={};", dot_string(caption)));
        self.0.extend(part.0.iter().map(|line| format!("  {line}")));
        self.0.push("}".to_owned());
    }

    pub fn write(&self, out: &mut dyn Write, caption: &str) -> io::Result<()> {
        writeln!(out, "digraph {{\n  label={};", dot_string(caption))?;
        self.0.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        writeln!(out, "}}")
    }
}
